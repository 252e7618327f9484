//! One program on many cases at once, and the evidence about the first that fails.

use super::CaseResult;
use super::artifacts::Artifacts;
use super::case::{self, Attempt};
use super::rules::Rules;
use crate::build::{Flavour, Program};
use crate::cases::Case;
use crate::diagnose::{Evidence, Failure, SourceText};
use crate::model::{Event, Note, Observer, Verdict};
use crate::pool;
use crate::run::{Files, Runner};
use crate::text;
use anyhow::Result;
use std::mem::discriminant;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex, PoisonError};

/// How much of each case's standard error `--debug` has to show.
const STDERR_KEPT: usize = 2048;

/// A program under test, and where what it does is reported.
pub struct Contestant<'a> {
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
    /// The evidence about the first failure.
    pub evidence: Option<Arc<Evidence>>,
}

impl Contestant<'_> {
    pub fn judge(&self, cases: &[Case], jobs: usize) -> Result<CaseResults> {
        // The earliest failing case so far: its number, and the evidence about it.
        let first_failure: Mutex<Option<(usize, Evidence)>> = Mutex::default();
        let judge_one = |runner: &mut Runner, number: usize| {
            let mut attempt = case::judge(self.rules, runner, self.program, &cases[number])?;
            let verdict = attempt.outcome.verdict();
            (self.observer)(Event::Judged {
                case: &attempt.case.name,
                verdict,
                output: &attempt.output,
            });
            let has_failed = verdict != Verdict::Accepted;
            let mut first = first_failure.lock().unwrap_or_else(PoisonError::into_inner);
            if has_failed && first.as_ref().is_none_or(|(other, _)| number < *other) {
                *first = Some((number, self.evidence(&attempt)?));
                self.artifacts.keep_attempt(&attempt, self.program)?;
            } else {
                attempt.outcome.abridge();
            }
            drop(first);
            (self.observer)(Event::Advanced(1));
            let result = self.result(attempt);
            Ok(if has_failed && self.fail_fast {
                Break(result)
            } else {
                Continue(result)
            })
        };
        let all = pool::on_runners(jobs, cases.len(), judge_one)?;
        let first_failure = first_failure.into_inner().unwrap_or_default();
        Ok(CaseResults {
            all,
            evidence: first_failure.map(|(_, evidence)| evidence.into()),
        })
    }

    fn result(&self, attempt: Attempt) -> CaseResult {
        let is_debug = self.program.flavour == Flavour::Debug;
        CaseResult {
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
            case: &attempt.case,
            run: &attempt.run,
            output: &attempt.output,
            crash: attempt.outcome.crash().or(attempt.side_crash.as_ref()),
            compared: comparison.zip(attempt.outcome.mismatch()),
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

    /// Those of `cases` whose result is AC.
    pub fn accepted<'a>(&self, cases: &'a [Case]) -> Vec<&'a Case> {
        self.with_verdict(Verdict::Accepted, cases).collect()
    }

    /// The first of `cases` whose result is RE.
    pub fn first_crash(&self, cases: &[Case]) -> Option<Case> {
        self.with_verdict(Verdict::RuntimeError, cases)
            .next()
            .cloned()
    }

    fn with_verdict<'a>(
        &self,
        verdict: Verdict,
        cases: &'a [Case],
    ) -> impl Iterator<Item = &'a Case> {
        let pairs = cases.iter().zip(&self.all);
        pairs.filter_map(move |(case, result)| (result.verdict() == verdict).then_some(case))
    }
}
