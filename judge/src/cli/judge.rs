//! `stars-judge DIR FILE`

use super::watch::watch;
use super::{Solution, Subject, Watched};
use crate::judge::Judge;
use crate::model::{Event, Observer};
use crate::options::Options;
use crate::problem::Problem;
use crate::report::{Report, Status, terminal};
use crate::store::cache::Cache;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Command {
    /// The problem's folder: NAME.in with NAME.out, and an optional problem.toml
    #[arg(required_unless_present = "completions")]
    dir: Option<PathBuf>,
    /// A source file in Rust, C, C++, Java, Python or JavaScript
    #[arg(required_unless_present_any = ["command", "completions"])]
    file: Option<PathBuf>,
    /// Any other program, with its arguments
    #[arg(last = true, conflicts_with = "file")]
    command: Vec<OsString>,
    #[command(flatten)]
    args: JudgeArgs,
}

impl Command {
    pub fn run(&self, cache: &Cache) -> Result<Status> {
        let dir = self.dir.clone().unwrap_or_default();
        let watched = |watched: &mut Watched| {
            watched.problem(&dir);
            watched.command(&self.command);
            self.file.iter().for_each(|file| watched.source(file));
        };
        self.args.rounds(cache, watched, |report| {
            if let Err(error) = self.judge(&dir, cache, report) {
                report.fail(&Problem::id_of(&dir), &error);
            }
        })
    }

    fn judge(&self, dir: &Path, cache: &Cache, report: &mut Report) -> Result<()> {
        let mut invocation = vec!["stars-judge".into(), dir.into()];
        let solution = match &self.file {
            Some(file) => {
                invocation.push(file.into());
                Solution::Source(file.clone())
            }
            None => {
                invocation.push("--".into());
                invocation.extend_from_slice(&self.command);
                Solution::Command(self.command.clone())
            }
        };
        let subject = Subject::new(Problem::open(dir)?, cache, invocation);
        self.args
            .judge(&subject, solution, &|_| {}, report)
            .map(drop)
    }
}

/// The flags of judging.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct JudgeArgs {
    #[command(flatten)]
    options: Options,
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
        let watched = || {
            let mut watched = Watched::default();
            sources(&mut watched);
            watched
        };
        watch(&self.options, cache, watched, || {
            let mut report = Report::new(&self.options);
            round(&mut report);
            report.finish()
        })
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
        let cases = problem.cases()?;
        let judge = Judge::with(problem, self.options.settings(), &builder)?;
        let both = |event: Event| {
            observer(event);
            terminal::progress(event);
        };
        let judged = judge.run_observed(&solution.build(&builder)?, &cases, &both)?;
        report.add(judged, &subject.invocation)?;
        Ok(cases.into_iter().map(|case| case.name).collect())
    }
}
