//! `--watch`: doing a round of judging again whenever its files change.
//!
//! It looks at the files every so often, instead of asking the system for events. That
//! follows links, survives a folder being replaced, and works on any file system.

use super::watched::Stamps;
use crate::report::{Status, terminal, verbs};
use anyhow::Result;
use std::thread;
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(50);

/// After each look, the watcher rests at least this many times as long as the look took.
const REST_FACTOR: u32 = 20;

/// Calls `round`, and again whenever `look` sees a change, whatever it returned, until Ctrl-C.
pub fn watch(look: impl Fn() -> Stamps, round: impl Fn() -> Result<Status>) -> ! {
    // The files are looked at before each round, so that a change during the round is not missed.
    let mut judged = look();
    loop {
        if let Err(error) = round() {
            terminal::error(&error);
        }
        verbs::watching();
        judged = next_change(&judged, &look);
    }
}

/// Waits until the files differ from `judged` and have settled, since a save takes several steps.
fn next_change(judged: &Stamps, look: impl Fn() -> Stamps) -> Stamps {
    let mut last = None;
    loop {
        let started = Instant::now();
        let now = look();
        if now == *judged {
            last = None;
            thread::sleep(PERIOD.max(REST_FACTOR * started.elapsed()));
        } else if last.as_ref() == Some(&now) {
            return now;
        } else {
            last = Some(now);
            thread::sleep(PERIOD);
        }
    }
}
