//! Making sure that verdicts came from the solution, and not from a broken runtime.

use super::CaseResult;
use crate::build::{Builder, Program};
use crate::model::Verdict;
use crate::store::cache::Cache;
use anyhow::Result;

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
