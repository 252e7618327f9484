//! What the user should know about a solution that has been run, although its verdicts stand.

use super::Outcome;
use super::{CaseResult, Context, Judged, Purpose, made};
use crate::build::Program;
use crate::cases::{Check, reader};
use crate::compare::Mode;
use crate::diagnose::{case_lint, expects_picture};
use crate::model::{ExtremeSummary, Note, SolutionId, Verdict};
use anyhow::Result;
use stars_base::units::MB;
use std::collections::HashSet;

/// No system limits the stack to less than this by itself, so someone has set `ulimit -s`.
const LOW_ULIMIT: u64 = 32 * MB;

pub fn on_results(context: &Context, program: &Program, judged: &Judged) -> Result<()> {
    let add = |note| context.diagnostics.add_on(judged.id, note);
    let results = &judged.cases;
    let spec = &context.spec;
    program.notes.iter().cloned().for_each(add);
    if judged.evidence.is_some() {
        let crash = results.iter().find_map(|result| result.outcome.crash());
        program.notes_on_failure(crash).into_iter().for_each(add);
    }
    if results
        .iter()
        .any(|result| matches!(result.outcome, Outcome::CalledSystem))
    {
        add(Note::CallsSystem);
    }
    if let Some(result) = judged
        .first_failure()
        .filter(|result| result.case.debug_run.is_some() && result.outcome.crash().is_some())
    {
        add(Note::RanWithChecks(result.case.name.clone()));
    }
    // A system's own limit on the stack is only named after a crash that it may explain.
    let ceiling = program.stack_ceiling();
    let may_lack_stack = results.iter().any(|result| result.outcome.may_lack_stack());
    if ceiling < context.limits(program, 0).memory
        && (may_lack_stack || stars_run::stack_ceiling() < LOW_ULIMIT)
    {
        add(Note::SmallStack(ceiling));
    }
    if let Some(result) = results.iter().find(|result| result.may_be_output_limit) {
        add(Note::MayBeOutputLimit(result.case.name.clone()));
    }
    if results.iter().any(|result| result.reopened_output) {
        add(Note::ReopenedOutput);
    }
    if let Some(evidence) = &judged.evidence {
        let case = &evidence.case;
        for file in [&case.input]
            .into_iter()
            .chain(case.has_answer().then_some(&case.expected))
        {
            case_lint::find(file)?.into_iter().for_each(add);
        }
    }
    let has_empty_answer = |result: &&CaseResult| result.case.check == Check::EmptyAnswer;
    let empty_answers = results.iter().filter(has_empty_answer).count();
    if empty_answers > 0 && !context.problem.is_interactive() {
        add(Note::EmptyAnswers(empty_answers));
    }
    let is_accepted = |result: &&CaseResult| result.verdict() == Verdict::Accepted;
    let accepted = Vec::from_iter(
        results
            .iter()
            .filter(is_accepted)
            .map(|result| &result.case),
    );
    if let Some(comparisons) = spec
        .decider
        .comparisons()
        .filter(|_| spec.skips_padding && judged.evidence.is_none())
    {
        for case in &accepted {
            if comparisons.value.of(&case.name).mode == Mode::Lines && expects_picture(case)? {
                add(Note::PaddingUnchecked);
                break;
            }
        }
    }
    let groups = context.groups()?;
    let grouped: HashSet<_> = groups
        .iter()
        .flat_map(|group| &group.cases)
        .map(|(case, _)| case)
        .collect();
    let ungrouped = results
        .iter()
        .filter(|result| result.verdict().is_failure() && !grouped.contains(&result.case.name))
        .count();
    if ungrouped > 0 && !groups.is_empty() && judged.score.is_some() {
        add(Note::Ungrouped(ungrouped));
    }
    if results.len() < judged.case_count {
        add(Note::StoppedEarly);
    }
    // `verify` judges the reference on purpose, for its time.
    if context.purpose != Purpose::Verify && made::are_answered_by(context, program) {
        add(Note::OwnAnswers);
    }
    on_conditions(context);
    Ok(())
}

/// How far the extreme cases went, which are the last of `results`.
pub fn on_extremes(
    context: &Context,
    solution: SolutionId,
    summary: ExtremeSummary,
    results: &[CaseResult],
) {
    let add = |note| context.diagnostics.add_on(solution, note);
    if !summary.dropped.is_empty() {
        add(Note::DroppedMade(summary.dropped));
    }
    if let Some(failure) = results.iter().find(|result| result.verdict().is_failure()) {
        return add(Note::FailedOnExtreme(failure.case.name.clone()));
    }
    summary
        .size
        .into_iter()
        .for_each(|size| add(Note::WentUpTo(size)));
    if let Some(why) = summary.shortfall {
        let largest = results
            .iter()
            .map(|result| reader::size_hint(&result.case.input))
            .max();
        add(Note::NoExtremes(why, largest));
    }
}

/// Where the conditions of every run fall short of those that were asked for.
fn on_conditions(context: &Context) {
    let add = |note| context.diagnostics.add(note);
    if context
        .flags
        .rules
        .jobs
        .is_some_and(|asked| context.jobs() < asked.get())
    {
        add(Note::FewerJobs(context.jobs()));
    }
    if context.has_least_time() {
        add(Note::LeastTime(context.time_limit()));
    }
}
