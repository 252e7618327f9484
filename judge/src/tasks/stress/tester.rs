//! The runs that one input can get: the reference's, the solution's and that of its debug build.

use super::Search;
use crate::cases::{Case, Check};
use crate::judge::judge_case;
use crate::judge::{
    Attempt, BRUTE_TIME, DebugRun, answer_fairly, is_too_slow, references_disagree, run_debug_build,
};
use crate::model::{CrashKind, Dropped, Fault, Verdict};
use anyhow::Result;
use stars_run::Runner;
use std::path::Path;
use std::time::Duration;

/// A generated input only fails by taking this many times the time limit. It may be harder than any real test, and
/// accepted programs do run a little over on such inputs.
const OVERTIME: u32 = 2;

/// How the solution failed.
#[derive(Clone, Copy, PartialEq)]
pub struct Failure {
    pub verdict: Verdict,
    /// Whether only the debug build fails.
    pub needs_debug: bool,
    /// Whether it used too much of something, and so a slightly smaller input might fail only sometimes.
    pub is_gradual: bool,
}

impl Failure {
    /// `needs_debug` says whether `attempt` was the debug build's, after the judged one passed.
    pub fn of(attempt: &Attempt, needs_debug: bool) -> Self {
        let verdict = attempt.outcome.verdict();
        let is_too_much = matches!(
            verdict,
            Verdict::TimeLimitExceeded
                | Verdict::MemoryLimitExceeded
                | Verdict::OutputLimitExceeded
        );
        let crash = attempt.outcome.crash().and_then(|crash| crash.kind);
        Self {
            verdict,
            needs_debug,
            is_gradual: is_too_much || crash == Some(CrashKind::StackOverflow),
        }
    }
}

/// Why the reference gave no answer.
pub struct NoAnswer {
    pub error: anyhow::Error,
    /// Whether it ran out of time or memory. Otherwise it crashed.
    pub is_too_slow: bool,
}

impl Search<'_> {
    pub fn time_limit(&self) -> Duration {
        self.context.limits(self.solution, 0).cpu
    }

    /// The case of `input` without an answer. An interactor needs none, and otherwise only the limits are judged.
    pub fn unanswered(&self, name: &str, input: &Path) -> Case {
        Case {
            check: if self.context.problem.is_interactive() {
                Check::EmptyAnswer
            } else {
                Check::Limits
            },
            ..Case::new(name, input, &input.with_extension("out"))
        }
    }

    /// Gives an unanswered `case` the answer of the reference, if there is one.
    pub fn answer(&self, runner: &mut Runner, case: &mut Case) -> Result<Option<NoAnswer>> {
        let Some(reference) = &self.tools.reference else {
            return Ok(None);
        };
        let time = BRUTE_TIME.max(self.context.spec.time.value);
        let Err(error) = reference.answer_within(runner, &case.input, &case.expected, time) else {
            case.check = Check::Answer;
            return Ok(None);
        };
        match error.downcast_ref() {
            Some(Fault::Tool { .. }) => Ok(Some(NoAnswer {
                is_too_slow: is_too_slow(&error),
                error,
            })),
            _ => Err(error),
        }
    }

    pub fn has_packages_reference(&self) -> bool {
        self.tools
            .reference
            .iter()
            .any(|reference| self.context.spec.references.contains(&reference.source))
    }

    /// Whether the answer of `case` is that of a package's reference, and another of those fails it.
    pub fn is_disputed(&self, case: &Case) -> Result<bool> {
        Ok(self.has_packages_reference() && references_disagree(self.context, case)?)
    }

    /// Like `answer`, for an input that only a validator vouches for. If the reference fails on it, or needs over half of its
    /// time, it is no fair test.
    pub fn answer_fairly(&self, runner: &mut Runner, case: &mut Case) -> Result<Option<Dropped>> {
        let Some(reference) = &self.tools.reference else {
            return Ok(None);
        };
        let dropped = answer_fairly(
            self.context,
            &reference.program,
            runner,
            &case.input,
            &case.expected,
        )?;
        case.check = Check::Answer;
        Ok(dropped)
    }

    pub fn run_solution(&self, runner: &mut Runner, case: &Case) -> Result<Attempt> {
        judge_case(
            self.context,
            runner,
            self.solution,
            case,
            Some(OVERTIME * self.time_limit()),
        )
    }

    pub fn run_debug_build(&self, runner: &mut Runner, case: &Case) -> Result<DebugRun> {
        match &self.debug_build {
            Some(program) => run_debug_build(self.context, runner, [self.solution, program], case),
            None => Ok(DebugRun::Passed),
        }
    }

    /// The run of the unanswered `case`, if that fails just as another did. It gets an answer if the other `had_answer`.
    pub fn fails_alike(
        &self,
        runner: &mut Runner,
        case: &mut Case,
        failure: Failure,
        had_answer: bool,
    ) -> Result<Option<Attempt>> {
        if had_answer && self.answer(runner, case)?.is_some() {
            return Ok(None);
        }
        if !failure.needs_debug {
            let attempt = self.run_solution(runner, case)?;
            return Ok((Failure::of(&attempt, false) == failure).then_some(attempt));
        }
        Ok(match self.run_debug_build(runner, case)? {
            DebugRun::Failed(attempt) => Some(*attempt),
            DebugRun::Passed | DebugRun::Stopped(_) => None,
        })
    }
}
