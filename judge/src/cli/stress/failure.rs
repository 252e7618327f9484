//! What `stress` does with the failure that it found.

use super::StressArgs;
use crate::build::{Build, Flavour};
use crate::cases::Check;
use crate::cli::{Subject, present};
use crate::judge::Judge;
use crate::model::Verdict;
use crate::problem::Inventory;
use crate::report::{Report, Status, search};
use crate::tasks::stress::growth::{self, Growth};
use crate::tasks::stress::shrink::Smallest;
use crate::tasks::stress::{Found, Request, Saved, Search, Source};
use anyhow::Result;
use stars_shape::Shape;

/// Saves a failure, makes it smaller or measures its growth, and shows it as judging would.
pub fn explain(
    args: &StressArgs,
    subject: &Subject,
    search: &Search,
    found: Found,
    shape: Option<&Shape>,
    report: &mut Report,
) -> Result<()> {
    let mut smallest = Smallest::new(search, found)?;
    // A slow algorithm has no small failing input, so it is not shrunk.
    let studied = measure_growth(args, search, &smallest.found).and_then(|growth| {
        let is_fully_shrunk = growth.is_some() || smallest.shrink(shape)?;
        Ok((growth, is_fully_shrunk))
    });
    let Smallest { found, saved, .. } = &smallest;
    let (growth, is_fully_shrunk) = studied.inspect_err(|_| search::cut_short(saved))?;
    report.notice(
        &search::found(&found.source, saved, is_fully_shrunk),
        Status::Failed,
    )?;

    let mut settings = args.settings()?;
    let mut program = search.tester.solution.clone();
    if let Some(debug_build) = search.tester.debug_build
        && found.failure.needs_debug
    {
        settings.is_debug = true;
        program = debug_build.clone().flavoured(Flavour::Debug);
    }
    let judge = Judge::with(&subject.problem, settings, &subject.builder())?;
    let judged = judge.run(&Ok(program), std::slice::from_ref(saved.case()))?;
    present(subject, &judge, &judged, report)?;
    if judged.verdict() == Verdict::Accepted {
        return report.notice(search::passed_after_all(saved), Status::Failed);
    }
    if let Some(growth) = &growth {
        report.notice(&search::growth(growth), Status::Failed)?;
    }
    let is_generators = matches!(found.source, Source::Made(Request::Generator(_), _));
    if matches!(saved, Saved::New(_)) && !is_generators && search.tester.validators.is_empty() {
        report.notice(search::MAY_BREAK_A_PROMISE, Status::Failed)?;
    }
    Ok(())
}

/// Judges the problem's own cases, and shows the result if that is a failure. A search that found nothing must not end
/// in AC for a solution that fails its sample.
pub fn show_in_own_cases(
    subject: &Subject,
    judge: &Judge,
    build: &Build,
    inventory: &Inventory,
    report: &mut Report,
) -> Result<bool> {
    let needs_answers = judge.spec().decider.needs_answers();
    let mut cases = inventory.all_cases(needs_answers);
    cases.retain(|case| case.check != Check::MissingAnswer);
    if cases.is_empty() {
        return Ok(false);
    }
    let judged = judge.look_for_failure(build, &cases)?;
    if judged.verdict() == Verdict::Accepted {
        return Ok(false);
    }
    report.notice(search::OWN_CASE_FAILS, Status::Failed)?;
    present(subject, judge, &judged, report)?;
    Ok(true)
}

/// `None` unless the failure is a TLE on an input that can be made at other sizes.
fn measure_growth(args: &StressArgs, search: &Search, found: &Found) -> Result<Option<Growth>> {
    let (Source::Made(request, Some(size)), Verdict::TimeLimitExceeded) =
        (&found.source, found.failure.verdict)
    else {
        return Ok(None);
    };
    let greatest = match request {
        Request::Shape(shape, _) => shape
            .greatest_size(args.shape_size())?
            .map_or(0, |size| size.value),
        Request::Generator(_) => args.generator_size() as i128,
    };
    growth::measure(search, *request, size, greatest)
}
