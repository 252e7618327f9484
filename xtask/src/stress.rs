//! `cargo xtask stress`

use crate::workspace::Workspace;
use crate::{cargo, case, judge};
use anyhow::{Context, Result, ensure};
use stars_judge::internal::terminal::{count, say, show};
use stars_judge::internal::{Expected, Runner, Scratch};
use stars_judge::{Case, Judge, Options, Problem, Program, Report, Status, Verdict};
use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// How many more inputs are tried after a failure, in search of a shorter one.
const SHRINK_RUNS: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// A folder in cases/
    problem: String,
    /// A program that prints one input when called with SEED SIZE
    #[arg(long, value_name = "FILE")]
    generator: PathBuf,
    /// The program to test [default: the workspace's solution]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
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

/// One call of the generator. They order by the length of what it printed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Trial {
    length: u64,
    seed: usize,
    size: usize,
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    generator: Program,
    reference: Program,
    solution: &'a Program,
    /// Holds the files of each failing trial.
    failures: Scratch,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let id = &workspace.id(&args.problem)?;
    let (problem, options) = (workspace.problem(id)?, Options::default());
    // A folder that cannot take the new case is better found now than after the search.
    problem.case_files()?;
    let reference = args.reference.clone().or(problem.reference());
    let reference =
        reference.context("give --reference FILE, or name a reference in problem.toml")?;
    let reference = case::build_reference(workspace, id, &reference)?;
    let generator = Program::build(&args.generator, &workspace.cache).and_then(|build| Ok(build?));
    let generator = generator.context("cannot build the generator")?;
    let source = args.solution.clone().unwrap_or(workspace.solution(id));
    let build = cargo::build_file(workspace, id, &source)?;
    let judge = Judge::new(&problem, &options, &workspace.cache)?;

    let mut cases = Vec::new();
    if let Ok(solution) = &build {
        let failures = Scratch::new()?;
        let search = Search {
            judge: &judge,
            generator,
            reference,
            solution,
            failures,
        };
        let Some(trial) = search.run(args)? else {
            say(&format!(
                "No difference in {}.\n",
                count(args.runs.get() as u64, "run")
            ))?;
            return Ok(Status::Passed);
        };
        let (name, [input, expected]) = search.save(trial, workspace.cases(id), &problem)?;
        let Trial { seed, size, length } = trial;
        let (length, saved) = (count(length, "byte"), show(&input));
        say(&format!(
            "Seed {seed}, size {size} fails. Its input of {length} is saved as {saved}.\n\n"
        ))?;
        cases.push(Case::new(&name, &input, &expected));
    }
    let mut report = Report::new(&options);
    let judged = judge.run(&build, &cases)?;
    let is_flaky = judged.verdict() == Verdict::Accepted;
    report.add(judged, &judge::invocation(id, args.solution.as_deref()))?;
    if is_flaky {
        report.notice(
            "It passed this time: the failure comes and goes.\n",
            Status::Failed,
        )?;
    }
    report.finish()
}

/// The size for run `number` of `runs`: from 1 towards `largest`, never skipping one.
fn size_at(number: usize, runs: usize, largest: usize) -> usize {
    1 + (number as u128 * largest.min(runs) as u128 / runs as u128) as usize
}

impl Search<'_> {
    /// The shortest failing trial, if any fails. The number of jobs does not change which.
    fn run(&self, args: &Args) -> Result<Option<Trial>> {
        let runs = args.runs.get();
        let tried = stars_judge::internal::in_parallel(args.jobs, runs, |runner, number| {
            let trial = self.generate(
                runner,
                number + 1,
                size_at(number, runs, args.max_size.get()),
            )?;
            Ok(if self.fails(runner, trial)? {
                Break(Some(trial))
            } else {
                Continue(None)
            })
        })?;
        let Some(&Some(first)) = tried.last() else {
            return Ok(None);
        };
        let shortest = Mutex::new(first);
        let shortest = || shortest.lock().unwrap_or_else(PoisonError::into_inner);
        stars_judge::internal::in_parallel(args.jobs, SHRINK_RUNS, |runner, number| {
            let size = 1 + number * first.size / SHRINK_RUNS;
            let trial = self.generate(runner, first.seed + 1 + number, size)?;
            let is_shorter = trial < *shortest();
            if is_shorter && self.fails(runner, trial)? {
                let mut shortest = shortest();
                *shortest = trial.min(*shortest);
            }
            Ok(Continue(()))
        })?;
        Ok(Some(*shortest()))
    }

    fn generate(&self, runner: &mut Runner, seed: usize, size: usize) -> Result<Trial> {
        let (args, input) = (
            [seed, size].map(|n| n.to_string().into()),
            runner.file("input"),
        );
        let run = self.generator.capture(runner, &args, None, &input);
        run.with_context(|| format!("the generator failed with seed {seed}, size {size}"))?;
        let length = fs::metadata(input)?.len();
        ensure!(
            length > 0,
            "the generator printed nothing with seed {seed}, size {size}"
        );
        Ok(Trial { length, seed, size })
    }

    /// Judges the trial that `runner` has just generated, and keeps its files if it fails.
    fn fails(&self, runner: &mut Runner, trial: Trial) -> Result<bool> {
        let name = format!("seed {}, size {}", trial.seed, trial.size);
        let (input, expected) = (runner.file("input"), runner.file("expected"));
        let run = self.reference.capture(runner, &[], Some(&input), &expected);
        run.with_context(|| format!("the reference failed on {name}"))?;
        let case = Case::new(&name, &input, &expected);
        if self.judge.verdict(runner, self.solution, &case)? == Verdict::Accepted {
            return Ok(false);
        }
        let [kept_input, kept_expected] = self.files(trial);
        fs::rename(input, kept_input)?;
        fs::rename(expected, kept_expected)?;
        Ok(true)
    }

    fn files(&self, trial: Trial) -> [PathBuf; 2] {
        ["in", "out"].map(|end| {
            self.failures
                .path()
                .join(format!("{}-{}.{end}", trial.seed, trial.size))
        })
    }

    /// Adds the trial as a case under a free name, unless an earlier search already did.
    fn save(
        &self,
        trial: Trial,
        dir: PathBuf,
        problem: &Problem,
    ) -> Result<(String, [PathBuf; 2])> {
        let [input, expected] = self.files(trial);
        let same =
            |a: &PathBuf, b: &PathBuf| fs::read(a).is_ok_and(|a| fs::read(b).is_ok_and(|b| a == b));
        let mut name = format!("stress-{}", trial.seed);
        let mut copy = 1;
        while let Some(old) = case::find(problem, &name)? {
            match old.expected {
                Expected::Present(old_expected)
                    if same(&old.input, &input) && same(&old_expected, &expected) =>
                {
                    return Ok((name, [old.input, old_expected]));
                }
                _ => copy += 1,
            }
            name = format!("stress-{}-{copy}", trial.seed);
        }
        let files = case::save(&dir, &name, [&input, &expected], &[])?;
        Ok((name, files))
    }
}
