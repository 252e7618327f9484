//! `stars-judge [DIR] FILE`

use super::build::BuildArgs;
use super::watch::watch;
use super::{Solution, Subject, Watched, folder, invocation};
use crate::build::precompile_wanted;
use crate::compare::Leniency;
use crate::judge::{Judge, Settings};
use crate::model::{Event, Observer};
use crate::options::Options;
use crate::problem::{Problem, cph};
use crate::report::{Report, Status, terminal};
use crate::store::cache::Cache;
use crate::units::Tolerance;
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Command {
    /// The problem: a folder with NAME.in and NAME.out, a Kattis or Polygon package, or a zip of either
    /// [default: FILE's cases in CPH, or the folder with its name beside it, or its own folder]
    dir: Option<PathBuf>,
    /// A source file in C, C++, Python, Java, Kotlin, JavaScript, Go or Rust
    file: Option<PathBuf>,
    /// Any other program, with its arguments
    #[arg(last = true, conflicts_with = "file")]
    command: Vec<OsString>,
    #[command(flatten)]
    args: JudgeArgs,
}

impl Command {
    pub fn run(mut self, cache: &Cache) -> Result<Status> {
        if self.file.is_none() && self.command.is_empty() {
            self.file = Some(lone_file(self.dir.take())?);
        }
        let watched = |watched: &mut Watched| {
            self.folder().iter().for_each(|dir| watched.problem(dir));
            self.file.iter().for_each(|file| watched.source(file));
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

    fn folder(&self) -> Result<PathBuf> {
        let cphs = self
            .file
            .as_deref()
            .filter(|_| self.dir.is_none())
            .and_then(cph::file_of);
        cphs.map_or_else(|| folder(self.dir.as_deref(), self.file.as_deref()), Ok)
    }

    fn judge(&self, dir: &Path, cache: &Cache, report: &mut Report) -> Result<()> {
        let (solution, words) = match &self.file {
            Some(file) => (Solution::Source(file.clone()), vec![file.into()]),
            None => (
                Solution::Command(self.command.clone()),
                [&["--".into()], &self.command[..]].concat(),
            ),
        };
        let subject = Subject::new(
            Problem::open_any(dir, cache)?,
            cache,
            invocation(self.dir.as_deref(), &words),
        );
        self.args
            .judge(&subject, solution, &|_| {}, report)
            .map(drop)
    }
}

/// A path on its own is the FILE.
fn lone_file(path: Option<PathBuf>) -> Result<PathBuf> {
    let path = path.context("name the FILE to judge, or give -- COMMAND")?;
    let shown = path.display();
    ensure!(
        !path.is_dir(),
        "{shown} is a folder, so it is DIR: name the FILE to judge after it"
    );
    Ok(path)
}

/// The flags of judging.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct JudgeArgs {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    build: BuildArgs,
    /// Compare words, and numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "E", allow_negative_numbers = true)]
    tolerance: Option<Tolerance>,
    /// Compare words in any letter case
    #[arg(long)]
    ignore_case: bool,
    /// Let this program decide, in problem.toml's protocol or else testlib's
    #[arg(long, value_name = "FILE", conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    checker: Option<PathBuf>,
}

impl JudgeArgs {
    /// Lets `round` fill a report, and finishes it. With `--watch`, does so again
    /// whenever something changes that `sources` has named, until Ctrl-C.
    pub fn rounds(
        &self,
        cache: &Cache,
        sources: impl Fn(&mut Watched),
        round: impl Fn(&mut Report),
    ) -> Result<Status> {
        let judge = || {
            cache.release();
            let mut report = Report::new(&self.options);
            round(&mut report);
            let status = report.finish();
            precompile_wanted(cache, &terminal::progress);
            status
        };
        if !self.options.watch {
            return judge();
        }
        let look = || {
            let mut watched = Watched::new(self.options.junit.as_slice());
            sources(&mut watched);
            self.checker.iter().for_each(|file| watched.source(file));
            watched.stamps()
        };
        watch(look, judge)
    }

    /// Whether `--debug` was given. A [`Solution::Built`] should then have been built with checks.
    pub fn is_debug(&self) -> bool {
        self.build.debug
    }

    fn settings(&self) -> Settings {
        Settings {
            leniency: Leniency {
                tolerance: self.tolerance,
                ignore_case: self.ignore_case,
                exact_spaces: false,
            },
            checker: self.checker.clone(),
            language: self.build.language.clone(),
            is_debug: self.build.debug,
            site: self.build.site,
            ..self.options.settings()
        }
    }

    /// Judges `solution` into `report`. Returns the names of all the problem's cases, picked or not.
    pub fn judge(
        &self,
        subject: &Subject,
        solution: Solution,
        observer: Observer,
        report: &mut Report,
    ) -> Result<Vec<String>> {
        let (problem, builder) = (&subject.problem, subject.builder());
        let survey = problem.survey(self.options.junit.as_slice())?;
        let judge = Judge::with(problem, self.settings(), &builder)?;
        let both = |event: Event| {
            observer(event);
            terminal::progress(event);
        };
        let build = solution.build(&self.build.apply(builder)?)?;
        let mut judged = judge.run_folder(&build, &survey, &both)?;
        report.show_verdicts(&judged)?;
        judge.explain(&mut judged, &build, &terminal::progress);
        report.add_shown(judged, &subject.invocation)?;
        Ok(survey.cases.into_iter().map(|case| case.name).collect())
    }
}
