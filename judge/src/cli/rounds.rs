//! One round of judging, or with `--watch` one after each change.

use super::Watched;
use super::watch::watch;
use crate::build::precompile_wanted;
use crate::flags::Flags;
use crate::report::{Report, Status, files};
use crate::store::cache::Cache;
use anyhow::Result;

/// Lets `round` fill a report, and finishes it. With `--watch`, does so again
/// whenever something changes that `sources` has named, until Ctrl-C.
pub fn rounds(
    flags: &Flags,
    cache: &Cache,
    sources: impl Fn(&mut Watched),
    round: impl Fn(&mut Report),
) -> Result<Status> {
    files::ensure_only_reports_are_replaced(
        flags.reports.csv.as_deref(),
        flags.reports.junit.as_deref(),
    )?;
    let judge = || {
        cache.release();
        let mut report = Report::new(flags);
        round(&mut report);
        let has_compile_error = report.has_compile_error();
        let status = report.finish();
        // The user is about to mend the source, and should not wait for anything.
        if has_compile_error {
            cache.take_wanted_headers();
        }
        status
    };
    if !flags.watch {
        let status = judge();
        precompile_wanted(cache);
        return status;
    }
    let look = || {
        let mut watched = Watched::new(flags, cache);
        sources(&mut watched);
        watched.seen
    };
    watch(cache, look, judge)
}
