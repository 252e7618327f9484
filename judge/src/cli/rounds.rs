//! One round of judging, or with `--watch` one after each change.
//!
//! It looks at the files every so often, instead of asking the system for events. That
//! follows links, survives a folder being replaced, and works on any file system.

use super::watched::{Snapshot, Watched};
use crate::build::{Background, precompile_wanted};
use crate::flags::Flags;
use crate::report::{Report, Status, terminal, verbs};
use crate::store::{cache::Cache, stamp::Stamps};
use anyhow::Result;
use std::thread;
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(50);

/// After each look, the watcher rests at least this many times as long as the look took.
const REST_FACTOR: u32 = 20;

/// Lets `round` fill a report, and finishes it. With `--watch`, does so again
/// whenever something changes that `sources` has named, until Ctrl-C.
pub fn rounds(
    flags: &Flags,
    cache: &Cache,
    sources: impl Fn(&mut Watched),
    round: impl Fn(&mut Report),
) -> Result<Status> {
    let judge = || {
        cache.release();
        let mut report = Report::new(flags, cache);
        report.files.ensure_replaceable()?;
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

/// Calls `round`, whatever it returned before, until Ctrl-C. Between rounds it waits for a change in what `look` sees,
/// or in what the round's builds in `cache` depended on.
fn watch(cache: &Cache, look: impl Fn() -> Snapshot, round: impl Fn() -> Result<Status>) -> ! {
    let idle = Background::default();
    loop {
        // The files are looked at before each round, so that a change during the round is not missed.
        let before = look();
        if let Err(error) = round() {
            terminal::error(&error);
        }
        verbs::watching();
        idle.precompile_wanted(cache);
        let inputs = cache.take_inputs();
        wait_for_change(&(before, inputs.clone()), || (look(), inputs.again()));
    }
}

/// Waits until the files differ from `judged` and have settled, since a save takes several steps.
fn wait_for_change(judged: &(Snapshot, Stamps), look: impl Fn() -> (Snapshot, Stamps)) {
    let mut last = None;
    loop {
        let started = Instant::now();
        let now = look();
        if now == *judged {
            last = None;
            thread::sleep(PERIOD.max(REST_FACTOR * started.elapsed()));
        } else if last.as_ref() == Some(&now) {
            return;
        } else {
            last = Some(now);
            thread::sleep(PERIOD);
        }
    }
}
