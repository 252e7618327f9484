//! Making sure that verdicts came from the solution, and not from a broken runtime or a lack of answers.

use super::{CaseResult, Judged};
use crate::build::{Builder, Program};
use crate::model::Verdict;
use crate::store::cache::Cache;
use anyhow::{Result, ensure};
use stars_base::text::count;

/// A runtime that cannot start makes every case an RE. That is an error, and no verdict.
pub fn ensure_runtime_works(
    cache: &Cache,
    program: &Program,
    results: &[CaseResult],
) -> Result<()> {
    // A program that crashed on one of its own lines did start.
    let may_not_have_started =
        |case: &CaseResult| case.verdict() == Verdict::RuntimeError && !case.outcome.has_line();
    match &program.source_map {
        Some(origin) if results.iter().all(may_not_have_started) => {
            Builder::new(cache).ensure_runs(origin)
        }
        _ => Ok(()),
    }
}

/// A package without a reference may have no answer at all. Any program that ends in time would then pass.
pub fn ensure_an_output_was_checked(judged: &Judged) -> Result<()> {
    let results = &judged.cases;
    let only_ran = |case: &CaseResult| !case.is_checked() && case.verdict() == Verdict::Accepted;
    ensure!(
        !judged.spec.lacks_reference || results.is_empty() || !results.iter().all(only_ran),
        "the program kept within the limits on {}, but none of its outputs could be checked, since the package has no \
         reference: add a sample with its answer, or name a solution that you trust with `reference` in problem.toml",
        count(results.len() as u64, "input")
    );
    Ok(())
}
