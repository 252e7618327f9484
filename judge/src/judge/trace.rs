//! Following the calls of a solution's own functions on one case.

use super::{CaseResult, Context, Judged, Outcome, judge_build, judge_case};
use crate::build::{Program, RECORD};
use crate::cases::reader;
use crate::diagnose::Cause;
use crate::diagnose::calls::{CallTree, Traced, TracedFailure};
use crate::language::Family;
use crate::model::Verdict;
use crate::progress::Progress;
use anyhow::{Context as _, Result, ensure};
use stars_base::{scratch::Scratch, text, units::MB};
use stars_run::{Ending, Runner};
use std::fs::File;
use std::io::Read;
use std::time::Duration;

/// The traced run's CPU time. Recording the most calls that a tracer may takes about half of it.
const TIME: Duration = Duration::from_secs(10);

/// A trace shows no more of the output than this.
const MOST_OUTPUT: u64 = 4 * MB;

/// Traces `program` on the smallest of the picked cases that it fails, or else on the smallest. It goes `depth` calls deep.
pub fn trace(context: &mut Context, program: &Program, depth: usize) -> Result<Traced> {
    // The extreme cases come last in any event, and go from the least to the greatest.
    let (extremes, others): (Vec<_>, Vec<_>) = context
        .cases()?
        .into_iter()
        .partition(|case| case.is_extreme());
    let mut cases = context.made(&others)?;
    cases.sort_by_key(|case| reader::size_hint(&case.input));
    // They need no more making, and a plan would put them after the others again.
    cases.iter_mut().for_each(|case| case.plan = None);
    context.flags.rules.fail_fast = true;
    let context = &*context;
    let judged = judge_build(
        context,
        &Ok(program.clone()),
        &[cases, extremes].concat(),
        context.jobs(),
        None,
    )?;
    let result = judged
        .first_failure()
        .or(judged.cases.first())
        .context("no case could be made")?;

    let scratch = Scratch::new()?;
    let traced = context.builder().with_tracer(program, scratch.path())?;
    let _tracing = Progress::start(&format!("tracing {}", result.case.name), 0);
    let mut runner = Runner::new()?;
    let attempt = judge_case(
        context,
        &mut runner,
        &traced,
        &context.unchecked(&result.case),
        Some(TIME),
    )?;
    let record = runner.last_working_folder().join(RECORD);
    // gdb ends with 0 whatever becomes of the program.
    let is_python = program
        .language
        .is_some_and(|language| language.family == Family::Python);
    let has_gdb_failed =
        !is_python && !matches!(attempt.run.ending, Ending::Exited(0) | Ending::Exceeded(_));
    ensure!(
        record.exists() && !has_gdb_failed,
        "the tracer failed:\n{}",
        attempt.run.stderr
    );
    let mut output = Vec::new();
    File::open(&attempt.output)?
        .take(MOST_OUTPUT)
        .read_to_end(&mut output)?;
    Ok(Traced {
        case: result.case.name.clone(),
        verdict: result.verdict(),
        tree: CallTree::read(
            &text::head(&record, 256 * MB),
            &output,
            depth,
            failure(&judged, result),
        ),
        is_incomplete: matches!(attempt.run.ending, Ending::Exceeded(_))
            || attempt.run.output_size > MOST_OUTPUT,
    })
}

fn failure(judged: &Judged, result: &CaseResult) -> Option<TracedFailure> {
    // The evidence has the place of wrong spaces too, which may only stop the comparison on a later line.
    let evidence = judged.evidence.as_ref()?;
    match (&evidence.windows, &result.outcome) {
        (Some([_, actual]), Outcome::Compared(_)) if evidence.cause != Some(Cause::CutShort) => {
            Some(TracedFailure::Output(actual.centre))
        }
        _ => (result.verdict() == Verdict::RuntimeError).then_some(TracedFailure::Crash),
    }
}
