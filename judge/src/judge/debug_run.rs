//! Running a case in a debug build, whose checks find overflows and bad indexes that the judged build lets pass.

use super::case::Attempt;
use super::{Context, judge_case};
use crate::build::{Flavour, Program};
use crate::cases::Case;
use crate::model::{CrashKind, Verdict};
use anyhow::Result;
use stars_run::Runner;
use std::time::Duration;

/// The debug build gets at least this long, even where the time limit is tiny.
const LEAST_DEBUG_TIME: Duration = Duration::from_secs(3);

/// What came of running the debug build.
pub enum DebugRun {
    Passed,
    Failed(Box<Attempt>),
    /// It proved nothing, for this reason.
    Stopped(&'static str),
}

/// Only an error that the checks report is a failure. They make a program slower, and its stack frames larger.
/// `judged` is the solution's build for verdicts.
pub fn run_debug_build(
    context: &Context,
    runner: &mut Runner,
    [judged, debug_build]: [&Program; 2],
    case: &Case,
) -> Result<DebugRun> {
    let unchecked = context.unchecked(case);
    let time = LEAST_DEBUG_TIME.max(context.limits(judged, 0).cpu);
    let mut attempt = judge_case(context, runner, debug_build, &unchecked, Some(time))?;
    Ok(match (attempt.outcome.verdict(), attempt.outcome.crash()) {
        (Verdict::Accepted | Verdict::Ran, _) => DebugRun::Passed,
        (Verdict::TimeLimitExceeded, _) => DebugRun::Stopped("was too slow"),
        (Verdict::MemoryLimitExceeded, _) => DebugRun::Stopped("ran out of memory"),
        (_, Some(crash)) if crash.kind == Some(CrashKind::StackOverflow) => {
            DebugRun::Stopped("ran out of stack")
        }
        (_, None) => DebugRun::Stopped("failed without saying why"),
        (_, Some(_)) => {
            if case.has_answer() {
                attempt.case = case.clone();
            }
            DebugRun::Failed(attempt.into())
        }
    })
}

/// The debug builds of one solution that its cases ask for with `NAME.checks`: with the quick checks, and with all.
pub struct DebugBuilds<'a> {
    judged: &'a Program,
    builds: [Option<Program>; 2],
}

impl<'a> DebugBuilds<'a> {
    pub fn for_cases(context: &Context, judged: &'a Program, cases: &[Case]) -> Result<Self> {
        let mut builds = [None, None];
        for (build, flavour) in builds.iter_mut().zip([Flavour::Search, Flavour::Trace]) {
            let mut marks = cases.iter().flat_map(|case| &case.debug_run);
            if marks.any(|mark| mark.has_all_checks == (flavour == Flavour::Trace)) {
                *build = context
                    .builder()
                    .with_checks(judged, flavour)?
                    .and_then(Result::ok);
            }
        }
        Ok(Self { judged, builds })
    }

    /// Runs `case` with its checks, if it asks for any and the solution's language has them.
    pub fn run(&self, context: &Context, runner: &mut Runner, case: &Case) -> Result<DebugRun> {
        let has_checks = self.judged.flavour == Flavour::Judge
            && self
                .judged
                .language
                .is_some_and(|language| !language.debug.is_empty());
        let Some(mark) = case.debug_run.as_ref().filter(|_| has_checks) else {
            return Ok(DebugRun::Passed);
        };
        match &self.builds[usize::from(mark.has_all_checks)] {
            None => Ok(DebugRun::Stopped("could not be built")),
            Some(build) => run_debug_build(context, runner, [self.judged, build], case),
        }
    }
}
