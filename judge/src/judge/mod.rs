//! From cases and a program to verdicts.

mod case;
mod checker;
pub mod pool;
mod protocol;
mod results;
mod rules;
mod settings;

pub use results::{CaseResult, Judged, Outcome};
pub use rules::default_limits;
pub use settings::Settings;

use crate::build::{Build, Builder, Program};
use crate::cases::{self, Case};
use crate::evidence::Evidence;
use crate::model::{Activity, Event, Fault, Note, Observer, Verdict, Work};
use crate::problem::Problem;
use crate::run::Runner;
use crate::store::cache::Cache;
use anyhow::{Result, ensure};
use case::Attempt;
use rules::{Check, Rules};
use std::fs;
use std::mem::discriminant;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// A problem's limits and comparison, ready to be applied to any program.
#[derive(Debug)]
pub struct Judge<'a> {
    problem: &'a Problem,
    settings: Settings,
    rules: Rules,
    cache: Cache,
    kept_output: PathBuf,
}

/// The earliest failing case so far: its number, and the evidence about it.
type FirstFailure = Mutex<Option<(usize, Evidence)>>;

impl<'a> Judge<'a> {
    /// Settles the rules, with `settings` over `problem.toml`, and builds any checker.
    pub fn with(problem: &'a Problem, settings: Settings, builder: &Builder) -> Result<Self> {
        Ok(Self {
            problem,
            rules: Rules::settle(problem, &settings, builder)?,
            settings,
            cache: builder.cache.clone(),
            kept_output: builder.cache.output(&problem.id(), &problem.dir),
        })
    }

    /// Judges `build` on those of `cases` that the settings pick. It is an error if they pick none.
    pub fn run(&self, build: &Build, cases: &[Case]) -> Result<Judged> {
        self.run_observed(build, cases, &|_| {})
    }

    /// The same, and `observer` is told of each case as it is judged.
    pub fn run_observed(
        &self,
        build: &Build,
        cases: &[Case],
        observer: Observer,
    ) -> Result<Judged> {
        let id = self.problem.id();
        let _ = fs::remove_file(&self.kept_output);
        let (results, notes, language) = match build {
            Ok(program) => {
                let results = self.judge_all(&id, program, &self.pick(cases)?, observer)?;
                // A runtime that cannot start fails every case, and that is no verdict.
                if let Some(source) = &program.source
                    && results
                        .iter()
                        .all(|case| case.verdict() == Verdict::RuntimeError)
                {
                    Builder::new(&self.cache).ensure_runs(source.language)?;
                }
                (results, &program.notes, program.language)
            }
            Err(error) => {
                self.cache
                    .keep(&self.kept_output, |file| fs::write(file, &error.message))?;
                (Vec::new(), &error.notes, None)
            }
        };
        let (mut notes, limits) = (notes.clone(), self.rules.limits(language, 0));
        if build.is_ok() {
            notes.extend(self.rules.notes(&limits));
        }
        // What many cases have in common is said once, of the first.
        for note in results.iter().flat_map(|result| &result.notes) {
            if !notes
                .iter()
                .any(|said| discriminant(said) == discriminant(note))
            {
                notes.push(note.clone());
            }
        }
        Ok(Judged {
            id,
            title: self.problem.config.title.clone(),
            language,
            limits,
            comparison: self.rules.comparison(),
            settings: self.settings.clone(),
            notes,
            compile_error: build.as_ref().err().cloned(),
            cases: results,
            kept: self.kept_output.clone(),
        })
    }

    /// The bare verdict on one case.
    pub(crate) fn verdict(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Result<Verdict> {
        Ok(case::judge(&self.rules, runner, program, case)?
            .outcome
            .verdict())
    }

    pub(crate) fn has_checker(&self) -> bool {
        matches!(self.rules.check, Check::Checker(_))
    }

    /// Makes sure that accepting `cases` meant something, and says so if it may not have.
    pub(crate) fn audit(&self, cases: &[&Case]) -> Result<Option<Note>> {
        match &self.rules.check {
            Check::Checker(checker) => checker.audit(cases),
            Check::Compare(_) => Ok(None),
        }
    }

    fn pick<'c>(&self, cases: &'c [Case]) -> Result<Vec<&'c Case>> {
        ensure!(!cases.is_empty(), "there are no cases to judge");
        let patterns = &self.settings.patterns;
        let names = Vec::from_iter(cases.iter().map(Case::name));
        let pairs = cases.iter().zip(cases::select(&names, patterns));
        let picked =
            Vec::from_iter(pairs.filter_map(|(case, is_picked)| is_picked.then_some(case)));
        ensure!(!picked.is_empty(), Fault::NoCaseMatches(patterns.clone()));
        Ok(picked)
    }

    fn judge_all(
        &self,
        id: &str,
        program: &Program,
        cases: &[&Case],
        observer: Observer,
    ) -> Result<Vec<CaseResult>> {
        let judging = Activity::start(observer, Work::Judging(id), cases.len() as u64);
        let first_failure = FirstFailure::default();
        let judge_one = |runner: &mut Runner, number: usize| {
            let case = cases[number];
            let mut attempt = case::judge(&self.rules, runner, program, case)?;
            let verdict = attempt.outcome.verdict();
            observer(Event::Judged {
                case: &case.name,
                verdict,
                output: &attempt.output,
            });
            let failed = verdict != Verdict::Accepted;
            if !(failed && self.keep_if_first(&first_failure, number, case, &attempt)?) {
                attempt.outcome.abridge();
            }
            judging.advance(1);
            let result = CaseResult {
                name: case.name.clone(),
                outcome: attempt.outcome,
                usage: attempt.run.usage,
                notes: attempt.notes,
                evidence: None,
            };
            let is_last = failed && self.settings.fail_fast;
            Ok(if is_last {
                Break(result)
            } else {
                Continue(result)
            })
        };
        let mut results = pool::in_parallel(self.settings.jobs, cases.len(), judge_one)?;
        drop(judging);
        let accepted = cases
            .iter()
            .zip(&results)
            .filter(|(_, result)| result.verdict() == Verdict::Accepted);
        let doubt = self.audit(&Vec::from_iter(accepted.map(|(case, _)| *case)))?;
        results[0].notes.extend(doubt);
        if let Ok(Some((number, evidence))) = first_failure.into_inner() {
            results[number].evidence = Some(Box::new(evidence));
        }
        Ok(results)
    }

    /// Keeps a failure's evidence and output unless an earlier case has failed, and says whether it did.
    fn keep_if_first(
        &self,
        first: &FirstFailure,
        number: usize,
        case: &Case,
        attempt: &Attempt,
    ) -> Result<bool> {
        let mut first = first.lock().unwrap_or_else(PoisonError::into_inner);
        if first.as_ref().is_some_and(|(other, _)| *other < number) {
            return Ok(false);
        }
        let Attempt {
            outcome,
            run,
            output,
            ..
        } = attempt;
        let compared = self.rules.comparison().zip(outcome.mismatch());
        *first = Some((number, Evidence::gather(case, run, compared, output)?));
        self.cache.keep(&self.kept_output, |file| {
            fs::rename(output, file).or_else(|_| fs::copy(output, file).map(drop))
        })?;
        Ok(true)
    }
}
