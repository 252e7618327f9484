//! Carrying what one program says to the other, on a thread.

use super::{Speaker, Transcript, os};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Waking a thread takes as long as a whole exchange on bare pipes, so a relay stays awake this long.
const LINGER: Duration = Duration::from_micros(200);

/// A pause this long means that another program took the core, and then sleeping is quicker for a while.
const CROWDED: Duration = Duration::from_millis(1);
const REST: Duration = Duration::from_millis(50);

/// It ends when its speaker has, and gives back the listener's pipe, still open.
pub type Relay = JoinHandle<File>;

pub fn start(
    speaker: Speaker,
    mut from: File,
    mut to: File,
    transcript: &Arc<Mutex<Transcript>>,
) -> Result<Relay> {
    let transcript = transcript.clone();
    let carry = move || {
        let (mut buffer, mut rests_until) = (vec![0; 16 * 1024], Instant::now());
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            lock(&transcript).add(speaker, &buffer[..count]);
            // The speaker must not learn by a signal that the listener has gone.
            let _ = to.write_all(&buffer[..count]);
            linger(&from, &mut rests_until);
        }
        to
    };
    thread::Builder::new()
        .spawn(carry)
        .context("cannot start a thread")
}

pub fn is_busy(relay: &Option<Relay>) -> bool {
    relay.as_ref().is_some_and(|relay| !relay.is_finished())
}

/// Lets the listener see the end of its input, if the relay has carried everything.
pub fn hang_up(relay: &mut Option<Relay>) {
    drop(
        relay
            .take_if(|relay| relay.is_finished())
            .map(JoinHandle::join),
    );
}

pub fn lock(transcript: &Mutex<Transcript>) -> MutexGuard<'_, Transcript> {
    transcript.lock().unwrap_or_else(PoisonError::into_inner)
}

fn linger(from: &File, rests_until: &mut Instant) {
    let started = Instant::now();
    while started >= *rests_until && started.elapsed() < LINGER && !os::is_readable(from) {
        thread::yield_now();
    }
    if started.elapsed() > CROWDED {
        *rests_until = Instant::now() + REST;
    }
}
