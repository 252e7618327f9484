//! `stars-judge [DIR] FILE...`

use super::{Watched, present, rounds, target, with_report};
use crate::cases::are_samples;
use crate::flags::Flags;
use crate::judge::{Context, Observer, Purpose, Solution, judge_class, judge_in_stages};
use crate::language::Language;
use crate::problem::lone_source;
use crate::report::{Report, Status};
use crate::store::cache::Cache;
use anyhow::{Context as _, Result, ensure};
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct JudgeCommand {
    /// The problem: a folder with NAME.in and NAME.out, a Kattis or Polygon package, or a zip of either
    /// [default: the folder with FILE's name beside it, or else FILE's own, and any cases that CPH has for it]
    dir: Option<PathBuf>,
    /// Sources in C, C++, Python, Java, Kotlin, JavaScript, Go, C# or Rust. Several get a row each [default: this folder's only one]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A command to judge in place of a source file, with its arguments
    #[arg(last = true, conflicts_with = "files")]
    command: Vec<OsString>,
    #[command(flatten)]
    flags: Flags,
}

impl JudgeCommand {
    pub fn run(mut self, cache: &Cache) -> Result<Status> {
        if self.command.is_empty() {
            self.sort_out_paths()?;
        }
        let mut target = target(self.dir, &self.files);
        let mut solutions = Vec::from_iter(self.files.iter().cloned().map(Solution::Source));
        if solutions.is_empty() {
            solutions.push(Solution::Command(self.command.clone()));
            target.judge_command.pop();
            target
                .judge_command
                .extend([&["--".into()], &self.command[..]].concat());
        }
        let watched = |watched: &mut Watched| {
            watched.problem(&target);
            self.files.iter().for_each(|file| watched.path(file));
            watched.command(&self.command);
        };
        rounds(&self.flags, cache, watched, |report| {
            with_report(&target, cache, report, |context, report| {
                let rows = self
                    .files
                    .iter()
                    .map(|file| (context.problem.id(), file.clone()));
                report.files.ensure_no_row_is_lost(&Vec::from_iter(rows))?;
                judge(context, &solutions, None, report)
            });
        })
    }

    /// DIR may be left out, so the first path is a FILE if it is the only one, or is a source.
    fn sort_out_paths(&mut self) -> Result<()> {
        if cfg!(windows) {
            let mut paths = self
                .dir
                .take()
                .into_iter()
                .chain(self.files.clone())
                .flat_map(expand);
            (self.dir, self.files) = (paths.next(), paths.collect());
        }
        if self.dir.is_none() {
            self.dir = lone_source()?;
        }
        let first = self
            .dir
            .as_ref()
            .context("name the FILE to judge, or give -- COMMAND")?;
        ensure!(
            !self.files.is_empty() || !first.is_dir(),
            "{} is a folder, so it is DIR: name the FILE to judge after it",
            first.display()
        );
        if self.files.is_empty() || !first.is_dir() && Language::of(first).is_ok() {
            self.files.splice(..0, self.dir.take());
        }
        let mut seen = HashSet::new();
        self.files.retain(|file| seen.insert(file.clone()));
        Ok(())
    }
}

/// Judges `solutions` into `report`. One gets a line for each case, and several get a line each.
pub fn judge(
    context: &mut Context,
    solutions: &[Solution],
    observer: Observer,
    report: &mut Report,
) -> Result<()> {
    let cases = context.cases()?;
    let [solution] = solutions else {
        context.purpose = Purpose::Class;
        report.outlast_interrupt();
        return report.add_class(context, judge_class(context, solutions, &cases)?);
    };
    let build = solution.build(context)?;
    let judged = judge_in_stages(
        context,
        &build,
        &cases,
        context.jobs(),
        observer,
        &mut |so_far| report.preview(context, so_far),
    )?;
    present(context, &judged, &context.target.judge_command, report)?;
    if context.flags.case.is_empty()
        && are_samples(&cases)
        && let Some(mut command) = context.target.stress_command.clone()
    {
        if !context.can_make_inputs() {
            command.extend(["--shape".into(), "SHAPE".into()]);
        }
        report.suggest_stress(&command);
    }
    Ok(())
}

/// Expands a pattern such as `class/*.py`, which the shells of Windows leave to the program.
fn expand(path: PathBuf) -> Vec<PathBuf> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?']));
    // On Windows a bracket is part of a name, and no wildcard.
    let found = pattern.and_then(|text| glob::glob(&text.replace('[', "[[]")).ok());
    let found = Vec::from_iter(found.into_iter().flatten().flatten());
    if found.is_empty() { vec![path] } else { found }
}
