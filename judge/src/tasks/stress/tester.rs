//! The runs that one input can get: the reference's, the solution's and that of its debug build.

use super::Search;
use crate::cases::{Case, Check};
use crate::judge::judge_case;
use crate::model::{CrashKind, Fault, Verdict};
use anyhow::Result;
use stars_run::{Ending, Runner};
use std::path::Path;
use std::time::Duration;

/// A generated input only fails by taking this many times the time limit. It may be harder than any real test, and
/// accepted programs do run a little over on such inputs.
const OVERTIME: u32 = 2;

/// The reference gets this long for an input.
const REFERENCE_TIME: Duration = Duration::from_secs(4);

/// The debug build gets at least this long, even where the time limit is tiny.
const LEAST_DEBUG_TIME: Duration = Duration::from_secs(3);

/// How the solution failed.
#[derive(Clone, Copy, PartialEq)]
pub struct Failure {
    pub verdict: Verdict,
    /// Whether only the debug build fails.
    pub needs_debug: bool,
    /// Whether it used too much of something, and so a slightly smaller input might fail only sometimes.
    pub is_gradual: bool,
}

/// What came of running the debug build.
pub enum DebugRun {
    Passed,
    Failed(Failure),
    /// It proved nothing, for this reason.
    Stopped(&'static str),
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
        let time = REFERENCE_TIME.max(self.context.spec.time.value);
        let Err(error) = reference.answer_within(runner, &case.input, &case.expected, time) else {
            case.check = Check::Answer;
            return Ok(None);
        };
        match error.downcast_ref() {
            Some(Fault::Tool { ending, .. }) => Ok(Some(NoAnswer {
                is_too_slow: matches!(ending, Ending::Exceeded(_)),
                error,
            })),
            _ => Err(error),
        }
    }

    /// Judges the solution on `case`, and returns its CPU time too.
    pub fn run_solution(
        &self,
        runner: &mut Runner,
        case: &Case,
    ) -> Result<(Option<Failure>, Duration)> {
        let time = OVERTIME * self.time_limit();
        let attempt = judge_case(self.context, runner, self.solution, case, Some(time))?;
        let (outcome, usage) = (attempt.outcome, attempt.run.usage);
        let verdict = outcome.verdict();
        let is_too_much = matches!(
            verdict,
            Verdict::TimeLimitExceeded
                | Verdict::MemoryLimitExceeded
                | Verdict::OutputLimitExceeded
        );
        let crash = outcome.crash().and_then(|crash| crash.kind);
        let failure = verdict.is_failure().then_some(Failure {
            verdict,
            needs_debug: false,
            is_gradual: is_too_much || crash == Some(CrashKind::StackOverflow),
        });
        Ok((failure, usage.cpu.unwrap_or(usage.wall)))
    }

    /// Only an error that the checks report is a failure. They make a program slower, and its stack frames larger.
    pub fn run_debug_build(&self, runner: &mut Runner, case: &Case) -> Result<DebugRun> {
        let Some(program) = &self.debug_build else {
            return Ok(DebugRun::Passed);
        };
        let case = self.unanswered(&case.name, &case.input);
        let time = LEAST_DEBUG_TIME.max(self.time_limit());
        let outcome = judge_case(self.context, runner, program, &case, Some(time))?.outcome;
        Ok(match (outcome.verdict(), outcome.crash()) {
            (Verdict::Accepted | Verdict::Ran, _) => DebugRun::Passed,
            (Verdict::TimeLimitExceeded, _) => DebugRun::Stopped("was too slow"),
            (Verdict::MemoryLimitExceeded, _) => DebugRun::Stopped("ran out of memory"),
            (_, Some(crash)) if crash.kind == Some(CrashKind::StackOverflow) => {
                DebugRun::Stopped("ran out of stack")
            }
            (verdict, Some(_)) => DebugRun::Failed(Failure {
                verdict,
                needs_debug: true,
                is_gradual: false,
            }),
            (_, None) => DebugRun::Stopped("failed without saying why"),
        })
    }

    /// Whether the unanswered `case` fails just as another did. It gets an answer if the other `had_answer`.
    pub fn fails_alike(
        &self,
        runner: &mut Runner,
        case: &mut Case,
        failure: Failure,
        had_answer: bool,
    ) -> Result<bool> {
        if had_answer && self.answer(runner, case)?.is_some() {
            return Ok(false);
        }
        if failure.needs_debug {
            return Ok(matches!(
                self.run_debug_build(runner, case)?,
                DebugRun::Failed(_)
            ));
        }
        Ok(self.run_solution(runner, case)?.0 == Some(failure))
    }
}
