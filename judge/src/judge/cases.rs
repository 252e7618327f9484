//! One program on many cases at once, and the evidence about the first that fails.

use super::artifacts::Artifacts;
use super::case::{self, Attempt};
use super::rules::Rules;
use super::{CaseResult, Outcome};
use crate::build::{Flavour, Program};
use crate::cases::{Case, Check};
use crate::diagnose::{Evidence, Failure, SourceText};
use crate::model::{Note, Role, Verdict};
use crate::pool;
use crate::progress::Progress;
use anyhow::Result;
use stars_base::text;
use stars_run::{Files, Runner};
use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// How much of each case's standard error `--debug` has to show.
const STDERR_KEPT: usize = 2048;

/// A report shows this many bytes of the output, on this many of the cases whose answers are missing.
const BYTES_SHOWN: u64 = 4096;
const CASES_SHOWN: usize = 5;

/// Is told the name and the verdict of each checked case, and the file with what the program printed. That file is gone
/// once it returns.
pub type Observer<'a> = &'a (dyn Fn(&str, Verdict, &Path) + Sync);

/// A program under test, and where what it does is reported.
pub struct Contestant<'a> {
    /// The problem's name, for the progress bar.
    pub problem: &'a str,
    pub rules: &'a Rules,
    pub program: &'a Program,
    pub artifacts: &'a Artifacts,
    pub fail_fast: bool,
    pub observer: Observer<'a>,
}

#[derive(Default)]
pub struct CaseResults {
    /// In the order of the cases. `--fail-fast` leaves out those after the first failure.
    pub all: Vec<CaseResult>,
    /// The runs that got no verdict, since they kept within the limits and their answers are missing.
    pub unanswered: Vec<CaseResult>,
    /// The evidence about the first failure.
    pub evidence: Option<Arc<Evidence>>,
}

impl Contestant<'_> {
    /// Adds to `results`, which are those of any earlier cases.
    pub fn judge(&self, cases: &[Case], jobs: usize, results: &mut CaseResults) -> Result<()> {
        let judging = Progress::start(self.problem, cases.len());
        let has_failed_before = results.evidence.is_some();
        // The earliest failing case so far: its number, and the evidence about it.
        let first_failure: Mutex<Option<(usize, Evidence)>> = Mutex::default();
        let lacking = cases
            .iter()
            .filter(|case| case.check == Check::MissingAnswer);
        let shown: Vec<_> = lacking.take(CASES_SHOWN).map(Case::name).collect();
        let judge_one = |runner: &mut Runner, number: usize| {
            let mut attempt = case::judge(self.rules, runner, self.program, &cases[number])?;
            let verdict = attempt.outcome.verdict();
            // An observer may keep what was printed, and a made case lives only in the cache.
            if attempt.case.is_checked() && attempt.case.plan.is_none() {
                (self.observer)(&attempt.case.name, verdict, &attempt.output);
            }
            let is_shown = shown.contains(&attempt.case.name());
            let printed = is_shown.then(|| text::head(&attempt.output, BYTES_SHOWN));
            let has_failed = verdict != Verdict::Accepted;
            let mut first = first_failure.lock().unwrap_or_else(PoisonError::into_inner);
            let is_first = first.as_ref().is_none_or(|(other, _)| number < *other);
            if has_failed && is_first && !has_failed_before {
                *first = Some((number, self.evidence(&attempt)?));
                self.artifacts.keep_attempt(&attempt, self.program)?;
            } else {
                attempt.outcome.abridge();
            }
            drop(first);
            judging.advance();
            let result = self.result(attempt, printed);
            Ok(if has_failed && self.fail_fast {
                Break(result)
            } else {
                Continue(result)
            })
        };
        for (case, result) in cases
            .iter()
            .zip(pool::on_runners(jobs, cases.len(), judge_one)?)
        {
            if case.check == Check::MissingAnswer && result.verdict() == Verdict::Accepted {
                results.unanswered.push(result);
            } else {
                results.all.push(result);
            }
        }
        if let Some((_, evidence)) = first_failure.into_inner().unwrap_or_default() {
            results.evidence = Some(evidence.into());
        }
        Ok(())
    }

    /// Whether `--fail-fast` says to judge no more cases after these `results`.
    pub fn is_out(&self, results: &CaseResults) -> bool {
        self.fail_fast && results.evidence.is_some()
    }

    fn result(&self, attempt: Attempt, printed: Option<String>) -> CaseResult {
        let is_debug = self.program.flavour == Flavour::Debug;
        CaseResult {
            is_checked: attempt.case.is_checked()
                || matches!(attempt.outcome, Outcome::Checked(..)),
            printed,
            plan: attempt.case.plan,
            name: attempt.case.name,
            outcome: attempt.outcome,
            usage: attempt.run.usage,
            notes: attempt.notes,
            stderr: is_debug.then(|| text::tail(&attempt.run.stderr, STDERR_KEPT).into()),
        }
    }

    fn evidence(&self, attempt: &Attempt) -> Result<Evidence> {
        let spec = &self.rules.spec;
        let files = spec.files();
        let comparisons = spec.decider.comparisons();
        let comparison = comparisons.map(|all| all.value.of(&attempt.case.name));
        let code = self.program.source().map(|source| SourceText {
            family: source.language.family,
            text: &source.text,
        });
        let evidence = Evidence::gather(&Failure {
            is_debug: self.program.flavour == Flavour::Debug,
            shape: spec.shape.as_deref(),
            case: &attempt.case,
            run: &attempt.run,
            output: &attempt.output,
            crash: attempt.outcome.crash().or(attempt.side_crash.as_ref()),
            compared: comparison.zip(attempt.outcome.mismatch()),
            is_refused_by_checker: matches!(attempt.outcome, Outcome::Checked(Role::Checker, ..)),
            code,
            // Prompts and files mean something else beside an interactor, or where the problem asks for files.
            has_plain_streams: self.rules.interactor.is_none() && files == Files::default(),
            files: &files,
            transcript: attempt.transcript.as_ref(),
            calls_freopen: self.program.binary.calls_freopen,
        })?;
        Ok(Evidence {
            side_crash: attempt.side_crash.clone(),
            ..evidence
        })
    }
}

impl CaseResults {
    /// The notes on the cases. A kind of note that many cases have is given once, for the first.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes: Vec<Note> = Vec::new();
        for note in self.all.iter().flat_map(|result| &result.notes) {
            if notes
                .iter()
                .all(|said| discriminant(said) != discriminant(note))
            {
                notes.push(note.clone());
            }
        }
        if let Some(evidence) = &self.evidence {
            notes.extend_from_slice(&evidence.notes);
        }
        notes
    }

    /// Those of `cases` whose output was checked and accepted.
    pub fn accepted<'a>(&self, cases: &'a [Case]) -> Vec<&'a Case> {
        let mut accepted = self.with_verdict(Verdict::Accepted, cases);
        accepted.retain(|case| case.is_checked());
        accepted
    }

    /// The first of `cases` whose result is RE.
    pub fn first_crash(&self, cases: &[Case]) -> Option<Case> {
        let crashed = self.with_verdict(Verdict::RuntimeError, cases);
        crashed.first().copied().cloned()
    }

    /// The first of `cases` that has no verdict, and whose answer is missing.
    pub fn first_without_answer(&self, cases: &[Case]) -> Option<Case> {
        let judged: HashSet<_> = self.all.iter().map(CaseResult::name).collect();
        let mut lacking = cases
            .iter()
            .filter(|case| case.check == Check::MissingAnswer);
        lacking.find(|case| !judged.contains(case.name())).cloned()
    }

    fn with_verdict<'a>(&self, verdict: Verdict, cases: &'a [Case]) -> Vec<&'a Case> {
        let results = self.all.iter().filter(|result| result.verdict() == verdict);
        let names: HashSet<_> = results.map(CaseResult::name).collect();
        cases
            .iter()
            .filter(|case| names.contains(case.name()))
            .collect()
    }
}
