//! From cases and a program to verdicts.

mod checker;
pub mod pool;
mod results;

pub use results::{CaseResult, Judged, Outcome};

use crate::build::Build;
use crate::build::Program;
use crate::cases::{self, Case, reader};
use crate::compare::{Comparison, Mismatch, Mode};
use crate::evidence::Evidence;
use crate::model::{Ending, Limit, Limits, Verdict};
use crate::options::Options;
use crate::problem::Problem;
use crate::run::{Run, Runner};
use crate::store::cache::{self, Cache};
use crate::units::{Bytes, MB, Seconds, Size, Time};
use anyhow::Result;
use checker::Checker;
use pool::in_parallel;
use std::fs::{self, File};
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const OUTPUT_FILE: &str = ".output";

/// A problem's limits and comparison, ready to be applied to any program.
#[derive(Debug)]
pub struct Judge<'a> {
    problem: &'a Problem,
    options: &'a Options,
    check: Check,
    kept_output: PathBuf,
}

#[derive(Debug)]
enum Check {
    Compare(Comparison),
    Checker(Checker),
}

impl<'a> Judge<'a> {
    /// Settles the rules, with `options` over `problem.toml`, and builds any checker.
    pub fn new(problem: &'a Problem, options: &'a Options, cache: &Cache) -> Result<Self> {
        let config = &problem.config;
        let check = match problem.checker().filter(|_| options.compare.is_none()) {
            Some(source) => {
                let protocol = config
                    .checker_protocol
                    .as_ref()
                    .map(|given| *given.get_ref());
                Check::Checker(Checker::build(source, protocol.unwrap_or_default(), cache)?)
            }
            None => {
                let tolerance = config.tolerance.as_ref().map(|given| *given.get_ref());
                let implied = tolerance.map_or(Mode::Boj, |_| Mode::Tokens);
                let mode = options.compare.or(config.compare).unwrap_or(implied);
                let tolerance = tolerance.filter(|_| mode == Mode::Tokens);
                Check::Compare(Comparison { mode, tolerance })
            }
        };
        let kept_output = cache.output(&Problem::id_of(&problem.dir), &problem.dir);
        Ok(Self {
            problem,
            options,
            check,
            kept_output,
        })
    }

    /// Judges `build` on those of `cases` that `--case` picks.
    pub fn run(&self, build: &Build, cases: &[Case]) -> Result<Judged> {
        self.run_inspecting(build, cases, &|_, _, _| Ok(()))
    }

    /// The same, and `inspect` sees each case, its verdict and the file that
    /// holds its output, on the thread that ran it. The file is gone afterwards.
    #[doc(hidden)]
    pub fn run_inspecting(
        &self,
        build: &Build,
        cases: &[Case],
        inspect: &(dyn Fn(&Case, Verdict, &Path) -> Result<()> + Sync),
    ) -> Result<Judged> {
        let id = Problem::id_of(&self.problem.dir);
        let cases = cases::select(cases, &self.options.case);
        let _ = fs::remove_file(&self.kept_output);
        let (results, notes) = match build {
            Ok(program) => (self.run_all(&id, program, &cases, inspect)?, &program.notes),
            Err(error) => {
                cache::keep(&self.kept_output, |file| fs::write(file, &error.message))?;
                (Vec::new(), &error.notes)
            }
        };
        Ok(Judged {
            id,
            title: self.problem.config.title.clone(),
            rules: self.rules(build.as_ref().ok()),
            notes: notes.clone(),
            compile_error: build.as_ref().err().cloned(),
            cases: results,
            kept: self.kept_output.clone(),
        })
    }

    /// The bare verdict on one case.
    #[doc(hidden)]
    pub fn verdict(&self, runner: &mut Runner, program: &Program, case: &Case) -> Result<Verdict> {
        Ok(self.run_one(runner, program, case)?.0.verdict())
    }

    fn run_all(
        &self,
        label: &str,
        program: &Program,
        cases: &[&Case],
        inspect: &(dyn Fn(&Case, Verdict, &Path) -> Result<()> + Sync),
    ) -> Result<Vec<CaseResult>> {
        let first_failure: Mutex<Option<(usize, Evidence)>> = Mutex::new(None);
        let mut results = in_parallel(self.options, label, cases.len(), |runner, number| {
            let (case, output) = (cases[number], runner.file(OUTPUT_FILE));
            let (mut outcome, run) = self.run_one(runner, program, case)?;
            let failed = outcome.verdict() != Verdict::Accepted;
            inspect(case, outcome.verdict(), &output)?;
            let mut is_detailed = false;
            if failed {
                let mut first = first_failure.lock().unwrap_or_else(PoisonError::into_inner);
                is_detailed = first.as_ref().is_none_or(|(other, _)| number < *other);
                if is_detailed {
                    let compared = self.comparison().zip(outcome.mismatch());
                    *first = Some((number, Evidence::gather(case, &run, compared, &output)?));
                    cache::keep(&self.kept_output, |file| {
                        fs::rename(&output, file).or_else(|_| fs::copy(&output, file).map(drop))
                    })?;
                }
            }
            if let (Outcome::Checked(_, message), false) = (&mut outcome, is_detailed) {
                *message = format!("{message:.200}");
            }
            let result = CaseResult {
                name: case.name.clone(),
                outcome,
                usage: run.usage,
                evidence: None,
            };
            Ok(match failed && self.options.fail_fast {
                true => ControlFlow::Break(result),
                false => ControlFlow::Continue(result),
            })
        })?;
        if let Ok(Some((number, evidence))) = first_failure.into_inner() {
            results[number].evidence = Some(Box::new(evidence));
        }
        Ok(results)
    }

    fn run_one(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Result<(Outcome, Run)> {
        let output = runner.file(OUTPUT_FILE);
        let mut limits = self.limits(Some(program), reader::size_hint(&case.expected));
        loop {
            let input = runner.stage(&case.input, ".input")?;
            let run = runner.run(program, &[], Some(&input), &output, limits)?;
            let outcome = match (&self.check, run.ending) {
                (Check::Compare(comparison), Ending::Exited(0)) => {
                    Outcome::Compared(compare(*comparison, &case.expected, &output)?)
                }
                (Check::Checker(checker), Ending::Exited(0)) => {
                    let (verdict, message) = checker.check(runner, case, &output, limits.cpu)?;
                    Outcome::Checked(verdict, message)
                }
                (_, ending) => {
                    // A broken case is the judge's failure, whatever the program did.
                    let size = io::copy(&mut reader::Raw::open(&case.expected)?, &mut io::sink())?;
                    let due = self.limits(Some(program), size);
                    if ending == Ending::Exceeded(Limit::Output) && due.output > limits.output {
                        limits = due;
                        continue;
                    }
                    Outcome::Stopped(ending, limits)
                }
            };
            return Ok((outcome, run));
        }
    }

    fn limits(&self, program: Option<&Program>, expected_size: u64) -> Limits {
        let (config, options) = (&self.problem.config, self.options);
        let time = options
            .time
            .or(config.time)
            .map_or(Duration::from_secs(2), Time::get);
        let memory = options.memory.or(config.memory).map_or(256 * MB, Size::get);
        let output = config
            .output
            .map_or((2 * expected_size).max(64 * MB), Size::get);
        let language = program.and_then(|program| program.language);
        let (time, memory) = match language.filter(|_| config.allowance != Some(false)) {
            Some(language) => (language.allow_time(time), language.allow_memory(memory)),
            None => (time, memory),
        };
        Limits::for_solution(time, memory, output)
    }

    fn comparison(&self) -> Option<Comparison> {
        match self.check {
            Check::Compare(comparison) => Some(comparison),
            Check::Checker(_) => None,
        }
    }

    fn rules(&self, program: Option<&Program>) -> String {
        let limits = self.limits(program, 0);
        let language = program.and_then(|program| program.language);
        let language = language.map_or(String::new(), |language| format!("{}: ", language.name));
        let check = match self.comparison() {
            Some(Comparison {
                mode,
                tolerance: Some(within),
            }) => format!("{mode} within {within:e}"),
            Some(Comparison { mode, .. }) => mode.to_string(),
            None => "checker".into(),
        };
        format!(
            "{language}{}, {}, {check}",
            Seconds(limits.cpu),
            Bytes(limits.memory)
        )
    }
}

fn compare(comparison: Comparison, expected: &Path, actual: &Path) -> io::Result<Option<Mismatch>> {
    let mut clean = reader::open(expected)?;
    let mismatch = comparison.run(&mut clean, File::open(actual)?)?;
    // A damaged gzip file only shows at its end.
    io::copy(&mut clean, &mut io::sink())?;
    // An output that is the file byte for byte is right, however the file was saved.
    if mismatch.is_some() && comparison.mode == Mode::Exact {
        let as_saved = comparison.run(&mut reader::Raw::open(expected)?, File::open(actual)?)?;
        return Ok(as_saved.and(mismatch));
    }
    Ok(mismatch)
}
