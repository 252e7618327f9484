//! The doubts that a solution's results leave open.

use super::{CaseResult, Context, Outcome, Purpose, time_limit};
use crate::model::{Doubt, Verdict};
use stars_base::units::MB;
use stars_run::{Limits, Usage};

/// No program fills more bytes of memory than this in a second.
const FASTEST_GROWTH: f64 = 2048.0 * MB as f64;

/// The doubts about `results`, which ran under `limits`, and then those about the problem.
pub fn of_results(context: &Context, results: &[CaseResult], limits: Limits) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let only_ran = || {
        results
            .iter()
            .filter(|result| result.verdict() == Verdict::Ran)
            .map(|result| &result.case)
    };
    let unanswered = Vec::from_iter(only_ran().filter(|case| case.lacks_answer()));
    if let Some(first) = unanswered.first() {
        doubts.push(Doubt::Unanswered {
            inputs: unanswered.len(),
            input: context.problem.shown(&first.input),
            pattern: glob::Pattern::escape(&first.name),
            wanted: context.problem.shown(&first.expected),
        });
    }
    let planned = only_ran()
        .filter(|case| case.plan.is_some() && !case.is_checked() && !case.is_extreme())
        .count();
    if planned > 0 {
        doubts.push(Doubt::NoReference(planned));
    }
    let is_slow = |result: &&CaseResult| {
        matches!(result.outcome, Outcome::GivenUp) || result.usage.cpu > Some(time_limit::LEAST)
    };
    if let Some(slow) = results
        .iter()
        .find(is_slow)
        .filter(|_| context.lacks_time())
    {
        doubts.push(Doubt::NoTimeLimit(
            slow.case.name.clone(),
            time_limit::LEAST,
        ));
    }
    doubts.extend(results.iter().find_map(|result| {
        Some(Doubt::NoChecks(
            result.case.name.clone(),
            result.lacks_checks?,
        ))
    }));
    let is_unmeasured = |result: &&CaseResult| {
        !result.verdict().is_failure() && may_hide_excess(result.usage, limits)
    };
    doubts.extend(
        results
            .iter()
            .find(is_unmeasured)
            .map(|result| Doubt::Unmeasured(result.case.name.clone())),
    );
    if context.purpose == Purpose::Verify
        && doubts.is_empty()
        && only_ran().count() == results.len()
    {
        doubts.push(Doubt::NothingChecked);
    }
    doubts.extend_from_slice(context.doubts());
    doubts
}

/// Whether a figure is missing from a run that lasted long enough to break its limit.
fn may_hide_excess(usage: Usage, limits: Limits) -> bool {
    let most_memory = usage.wall.as_secs_f64() * FASTEST_GROWTH;
    usage.cpu.is_none() && usage.wall > limits.cpu
        || usage.memory.is_none() && most_memory > limits.memory as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn a_missing_figure_only_matters_if_the_run_had_time_to_break_its_limit() {
        let limits = Limits::for_solution(Duration::from_secs(1), 256 * MB, MB);
        let hides = |milliseconds, cpu, memory| {
            let wall = Duration::from_millis(milliseconds);
            may_hide_excess(Usage { wall, cpu, memory }, limits)
        };
        let (cpu, memory) = (Some(Duration::ZERO), Some(MB));
        assert_eq!(
            [hides(120, None, None), hides(130, cpu, None)],
            [false, true]
        );
        assert_eq!(
            [hides(990, None, memory), hides(1010, None, memory)],
            [false, true]
        );
        assert!(!hides(9000, cpu, memory));
    }
}
