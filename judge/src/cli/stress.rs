//! `stars-judge stress`

use super::{Solution, Subject, folder, invocation, present};
use crate::build::Build;
use crate::judge::Judge;
use crate::model::Verdict;
use crate::options::Options;
use crate::pool;
use crate::problem::{Problem, Spec, cph};
use crate::report::{Report, Status, terminal, verbs};
use crate::settings::Settings;
use crate::store::Scratch;
use crate::store::cache::Cache;
use crate::tasks::stress::{self, Saved, Search};
use crate::tasks::{CaseMaker, ensure_independent};
use anyhow::{Context, Result, ensure};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Command {
    /// The problem's folder [default: the folder with FILE's name beside it, or else FILE's own]
    dir: Option<PathBuf>,
    /// The solution to test
    file: PathBuf,
    #[command(flatten)]
    args: StressArgs,
}

impl Command {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let found = folder(self.dir.as_deref(), Some(&self.file))?;
        // Without DIR, judging leaves the new case out if CPH has several problems in this folder.
        let dir = self
            .dir
            .as_deref()
            .or(cph::file_of(&self.file).and(Some(&found)));
        let problem = Problem::open(&found)?;
        let subject = Subject::new(problem, cache, invocation(dir, &[(&self.file).into()]));
        self.args.run(&subject, Solution::Source(self.file))
    }
}

/// The flags of a search for a failing input.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct StressArgs {
    /// A program that prints one input when called with SEED SIZE [default: problem.toml's, or gen.*]
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A solution whose answers are trusted [default: problem.toml's, or brute.*]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "300")]
    runs: NonZeroUsize,
    /// The largest SIZE that the generator is asked for
    #[arg(long, value_name = "N", default_value = "100")]
    max_size: NonZeroUsize,
    /// How many inputs are tried at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl StressArgs {
    /// Searches for an input on which `solution` fails, saves it as a case, and reports on it.
    pub fn run(&self, subject: &Subject, solution: Solution) -> Result<Status> {
        let problem = &subject.problem;
        let builder = subject.builder();
        ensure!(
            !problem.is_interactive(),
            "stress compares with a reference's output, and an interactive problem has none: \
             write your generator's inputs into the folder as NAME.in, and judge"
        );
        // If the folder is broken, the new case could not be saved. Find that out before the search.
        problem.case_files()?;
        let mut settings = Settings::default();
        settings.flags.reference.clone_from(&self.reference);
        settings.flags.generator.clone_from(&self.generator);
        let judge = Judge::with(problem, settings, &builder)?;
        let reference = reference(subject, judge.spec(), &solution)?;
        let generator = generator(subject, judge.spec())?;
        let build = solution.build(&builder.for_problem(judge.spec()))?;
        verbs::notes(pool::fewer_jobs(self.jobs).as_slice());
        let Ok(program) = &build else {
            return report(subject, &judge, &build, None);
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
            verbs::notes(search.test_checker(self.max_size.get())?.as_slice());
            verbs::no_difference(self.runs.get())?;
            return Ok(Status::Passed);
        };
        let saved = stress::save(problem, &search.case(trial), &terminal::progress)?;
        verbs::found(trial, &saved)?;
        report(subject, &judge, &build, Some(&saved))
    }
}

fn reference(subject: &Subject, spec: &Spec, solution: &Solution) -> Result<CaseMaker> {
    let source = subject.find_tool(&spec.reference, "brute")?.context(
        "there is no reference: put one such as brute.py beside the cases, or \
         give --reference FILE",
    )?;
    if let Solution::Source(solution) = solution {
        ensure_independent(&source, solution)?;
    }
    subject.build_reference(&source)
}

fn generator(subject: &Subject, spec: &Spec) -> Result<CaseMaker> {
    let source = subject.find_tool(&spec.generator, "gen")?.context(
        "there is no generator: put one such as gen.py beside the cases, or give --generator FILE",
    )?;
    CaseMaker::build("generator", &source, &subject.builder())
}

/// Shows a failure as judging would.
fn report(
    subject: &Subject,
    judge: &Judge,
    build: &Build,
    saved: Option<&Saved>,
) -> Result<Status> {
    let options = Options::default();
    let mut report = Report::new(&options);
    let judged = judge.run(build, saved.map(Saved::case).cloned().as_slice())?;
    present(subject, judge, &judged, &mut report)?;
    if judged.verdict() == Verdict::Accepted {
        report.notice(verbs::passed_after_all(saved), Status::Failed)?;
    }
    report.finish()
}
