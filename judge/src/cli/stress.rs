//! `stars-judge stress`

use super::{Solution, Subject};
use crate::build::Build;
use crate::cases::Case;
use crate::judge::{Judge, Settings};
use crate::model::Verdict;
use crate::options::Options;
use crate::report::{Report, Status, terminal, verbs};
use crate::store::Scratch;
use crate::tasks::Tool;
use crate::tasks::stress::{self, Search};
use anyhow::{Context, Result};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// The flags of a search for a failing input.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct StressArgs {
    /// A program that prints one input when called with SEED SIZE
    #[arg(long, value_name = "FILE")]
    generator: PathBuf,
    /// The program to trust [default: problem.toml's reference]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "300")]
    runs: NonZeroUsize,
    /// The SIZE that the last runs reach
    #[arg(long, value_name = "N", default_value = "100")]
    max_size: NonZeroUsize,
    /// How many inputs are tried at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl StressArgs {
    /// Searches for an input on which `solution` fails, saves it as a case, and reports on it.
    pub fn run(&self, subject: &Subject, solution: Solution) -> Result<Status> {
        let (problem, builder) = (&subject.problem, subject.builder());
        // A folder that cannot take the new case is better found now than after the search.
        problem.case_files()?;
        let reference = self.reference.clone().or(problem.reference());
        let reference =
            reference.context("give --reference FILE, or name a reference in problem.toml")?;
        let reference = subject.build_reference(&reference)?;
        let generator = Tool::build("generator", &self.generator, &builder)?;
        let build = solution.build(&builder)?;
        let judge = Judge::with(problem, Settings::default(), &builder)?;
        let Ok(program) = &build else {
            return report(subject, &judge, &build, &[]);
        };
        let search = Search {
            judge: &judge,
            generator,
            reference,
            solution: program,
            jobs: self.jobs,
            observer: &terminal::progress,
            failures: Scratch::new()?,
        };
        let Some(trial) = search.run(self.runs.get(), self.max_size.get())? else {
            verbs::no_difference(self.runs.get())?;
            return Ok(Status::Passed);
        };
        let case = stress::keep(problem, &search.case(trial))?;
        verbs::found(trial, &case)?;
        report(subject, &judge, &build, &[case])
    }
}

/// Shows a failure as judging would.
fn report(subject: &Subject, judge: &Judge, build: &Build, cases: &[Case]) -> Result<Status> {
    let options = Options::default();
    let mut report = Report::new(&options);
    let judged = judge.run(build, cases)?;
    let is_flaky = judged.verdict() == Verdict::Accepted;
    report.add(judged, &subject.invocation)?;
    if is_flaky {
        report.notice(verbs::FLAKY, Status::Failed)?;
    }
    report.finish()
}
