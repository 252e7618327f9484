//! Many cases at once, and the evidence about the first that fails.

use super::case::Attempt;
use super::{CaseResult, Judge, Kept, case, pool};
use crate::build::{Flavour, Program};
use crate::cases::Case;
use crate::evidence::{Code, Evidence, Failure};
use crate::model::{Activity, Event, Observer, Verdict, Work};
use crate::run::{Files, Runner};
use crate::text;
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, PoisonError};

/// How much of each case's standard error `--debug` has to show.
const STDERR_KEPT: usize = 2048;

/// The earliest failing case so far: its number, and the evidence about it.
type FirstFailure = Mutex<Option<(usize, Evidence)>>;

impl Judge<'_> {
    pub(super) fn judge_all(
        &self,
        kept: &Kept,
        program: &Program,
        cases: &[&Case],
        observer: Observer,
    ) -> Result<Vec<CaseResult>> {
        let id = self.problem.id();
        let judging = Activity::start(observer, Work::Judging(&id), cases.len() as u64);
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
            let mut first = first_failure.lock().unwrap_or_else(PoisonError::into_inner);
            if failed && first.as_ref().is_none_or(|(other, _)| number < *other) {
                *first = Some((number, self.evidence(program, &attempt)?));
                kept.attempt(&attempt, program)?;
            } else {
                attempt.outcome.abridge();
            }
            drop(first);
            judging.advance(1);
            let result = CaseResult {
                name: case.name.clone(),
                outcome: attempt.outcome,
                usage: attempt.run.usage,
                notes: attempt.notes,
                evidence: None,
                second_look: None,
                stderr: (program.flavour == Flavour::Debug)
                    .then(|| text::tail(&attempt.run.stderr, STDERR_KEPT).into()),
            };
            let is_last = failed && self.settings.fail_fast;
            Ok(if is_last {
                Break(result)
            } else {
                Continue(result)
            })
        };
        let mut results = pool::in_parallel(self.settings.jobs, cases.len(), judge_one)?;
        if let Ok(Some((number, evidence))) = first_failure.into_inner() {
            results[number].evidence = Some(Box::new(evidence));
        }
        Ok(results)
    }

    fn evidence(&self, program: &Program, attempt: &Attempt) -> Result<Evidence> {
        let case = &attempt.case;
        // Prompts and files mean something else beside an interactor, or where the problem asks for files.
        let files = self.rules.spec.files();
        let has_plain_streams = self.rules.interactor.is_none() && files == Files::default();
        let code = program.source().map(|source| Code {
            family: source.language.family,
            text: &source.text,
        });
        let evidence = Evidence::gather(&Failure {
            is_debug: program.flavour == Flavour::Debug,
            case,
            run: &attempt.run,
            output: &attempt.output,
            crash: attempt.outcome.crash().or(attempt.side_crash.as_ref()),
            compared: self
                .rules
                .spec
                .decider
                .comparisons()
                .map(|all| all.value.of(&case.name))
                .zip(attempt.outcome.mismatch()),
            code,
            has_plain_streams,
            files: &files,
            transcript: attempt.transcript.as_ref(),
            calls_freopen: program.binary.calls_freopen,
        })?;
        Ok(Evidence {
            side_crash: attempt.side_crash.clone(),
            ..evidence
        })
    }
}
