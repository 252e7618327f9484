//! `--watch`: doing a round of judging again whenever its files change.
//!
//! It looks at the files every so often, instead of asking the system for events. That
//! follows links, survives a folder being replaced, and works on any file system.

use super::watched::Snapshot;
use crate::build::Background;
use crate::report::{Status, terminal, verbs};
use crate::store::cache::Cache;
use crate::store::stamp::Stamps;
use anyhow::Result;
use std::thread;
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(50);

/// After each look, the watcher rests at least this many times as long as the look took.
const REST_FACTOR: u32 = 20;

/// Calls `round`, whatever it returned before, until Ctrl-C. Between rounds it waits for a change in what `look` sees,
/// or in what the round's builds in `cache` depended on.
pub fn watch(cache: &Cache, look: impl Fn() -> Snapshot, round: impl Fn() -> Result<Status>) -> ! {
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
