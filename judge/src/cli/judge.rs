//! `stars-judge [DIR] FILE...`

use super::{JudgeArgs, Solution, Subject, Watched, folder, invocation, problem_of};
use crate::language::Language;
use crate::problem::{Problem, cph, implied_folder, implied_problem, lone_source};
use crate::report::{Report, Status};
use crate::store::cache::Cache;
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Command {
    /// The problem: a folder with NAME.in and NAME.out, a Kattis or Polygon package, or a zip of either
    /// [default: the folder with FILE's name beside it, or else FILE's own, and any cases that CPH has for it]
    dir: Option<PathBuf>,
    /// Sources in C, C++, Python, Java, Kotlin, JavaScript, Go or Rust. Several get a row each [default: this folder's only one]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A command to judge in place of a source file, with its arguments
    #[arg(last = true, conflicts_with = "files")]
    command: Vec<OsString>,
    #[command(flatten)]
    args: JudgeArgs,
}

impl Command {
    pub fn run(mut self, cache: &Cache) -> Result<Status> {
        if self.command.is_empty() {
            self.sort_out_paths()?;
        }
        let watched = |watched: &mut Watched| {
            self.folder().iter().for_each(|dir| watched.problem(dir));
            // A source in CPH is judged on its folder's cases too.
            if let Some(file) = self.implying_file()
                && cph::file_of(file).is_some()
                && let Ok(dir) = implied_folder(Some(file))
            {
                watched.problem(&dir);
            }
            self.files.iter().for_each(|file| watched.source(file));
            watched.command(&self.command);
        };
        self.args
            .rounds(cache, watched, |report| match self.folder() {
                Ok(dir) => {
                    if let Err(error) = self.judge(&dir, cache, report) {
                        report.fail(&Problem::id_of(&dir), &error);
                    }
                }
                Err(error) => report.fail("", &error),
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

    /// The FILE that decides which cases are judged, if there is no DIR.
    fn implying_file(&self) -> Option<&Path> {
        let first = self.files.first().filter(|_| self.dir.is_none());
        first.map(PathBuf::as_path)
    }

    fn folder(&self) -> Result<PathBuf> {
        let Some(first) = self.implying_file() else {
            return folder(self.dir.as_deref(), None);
        };
        let found = problem_of(first)?;
        for other in self.files[1..].iter().filter(|other| other.exists()) {
            ensure!(
                problem_of(other)? == found,
                "{} and {} have different cases: name one folder of them, as DIR",
                first.display(),
                other.display()
            );
        }
        Ok(found)
    }

    fn judge(&self, dir: &Path, cache: &Cache, report: &mut Report) -> Result<()> {
        let problem = match self.implying_file() {
            Some(file) => implied_problem(file, cache)?,
            None => Problem::open_any(dir, cache)?,
        };
        let (solution, words) = match &self.files[..] {
            [] => (
                Solution::Command(self.command.clone()),
                [&["--".into()], &self.command[..]].concat(),
            ),
            [file] => (Solution::Source(file.clone()), vec![file.into()]),
            files => {
                let solutions = files.iter().cloned().map(Solution::Source).collect();
                return self.args.judge_all(
                    &Subject::new(problem, cache, Vec::new()),
                    solutions,
                    report,
                );
            }
        };
        let judging = invocation(self.dir.as_deref(), &words);
        let mut subject = Subject::new(problem, cache, judging.clone());
        // `stress` takes only a source file, and saves only into a folder.
        if self.command.is_empty() && self.dir.as_ref().is_none_or(|dir| dir.is_dir()) {
            let mut stress = judging;
            stress.insert(1, "stress".into());
            subject = subject.stressed_by(stress);
        }
        self.args
            .judge(&subject, solution, &|_, _, _| {}, report)
            .map(drop)
    }
}

/// Expands a pattern such as `class/*.py`, which the shells of Windows leave to the program.
fn expand(path: PathBuf) -> Vec<PathBuf> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?']));
    // On Windows a bracket is part of a name, and no wildcard.
    let found = pattern.and_then(|text| glob::glob(&text.replace('[', "[[]")).ok());
    let found = Vec::from_iter(found.into_iter().flatten().flatten());
    if found.is_empty() { vec![path] } else { found }
}
