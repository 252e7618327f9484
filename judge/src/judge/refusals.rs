//! The results that say more about this machine, or about the checker, than about the solution.

use super::{CaseResult, Context, Outcome, test_checker};
use crate::build::{Flavour, Program};
use crate::model::{Refusal, Verdict};
use anyhow::{Result, ensure};
use stars_base::units::MB;

/// A recursion that needs more stack than this is endless, whatever the memory limit.
const AMPLE_STACK: u64 = 512 * MB;

/// Fails if the verdict that `results` come to could be wrong.
pub fn ensure_verdicts_hold(
    context: &Context,
    program: &Program,
    results: &[CaseResult],
) -> Result<()> {
    ensure_runtime_works(context, program, results)?;
    if let Some(first) = results.iter().find(|result| result.verdict().is_failure()) {
        let case = first.case.name.clone();
        let is_slow = first.verdict() == Verdict::TimeLimitExceeded
            && !matches!(first.outcome, Outcome::Deadlock);
        ensure!(
            !(is_slow && program.stands_in_for_pypy),
            Refusal::NoPyPy(case)
        );
        let bytes = program.stack_ceiling();
        let is_cramped = bytes < context.limits(program, 0).memory.min(AMPLE_STACK)
            && program.flavour == Flavour::Judge;
        ensure!(
            !(is_cramped && first.outcome.may_lack_stack()),
            Refusal::SmallStack { case, bytes }
        );
    }
    // A checker that has refused an output does read outputs.
    let is_refused = |result: &CaseResult| {
        matches!(result.outcome, Outcome::Checked(..) | Outcome::Partial(..))
            && result.verdict().is_failure()
    };
    if results.iter().any(is_refused) {
        return Ok(());
    }
    let accepted = results
        .iter()
        .filter(|result| result.verdict() == Verdict::Accepted);
    test_checker(
        context,
        &Vec::from_iter(accepted.map(|result| &result.case)),
    )
}

/// A runtime that cannot start makes every case an RE. That is an error, and no verdict.
fn ensure_runtime_works(
    context: &Context,
    program: &Program,
    results: &[CaseResult],
) -> Result<()> {
    // A program that crashed on one of its own lines did start.
    let may_not_have_started =
        |case: &CaseResult| case.verdict() == Verdict::RuntimeError && !case.outcome.is_explained();
    match &program.source_map {
        Some(origin) if !results.is_empty() && results.iter().all(may_not_have_started) => {
            context.builder().ensure_runs(origin)
        }
        _ => Ok(()),
    }
}
