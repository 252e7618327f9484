//! Carrying what one program says to the other, on a thread.

use super::wall_time::Thread;
use super::{Speaker, Transcript, os};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a relay polls its pipe before it sleeps in `read`. Waking a thread takes as long as a whole exchange
/// between two programs.
const SPIN_TIME: Duration = Duration::from_micros(200);

/// If polling takes this long, another program has taken the core. Sleeping in `read` is then quicker.
const CROWDED: Duration = Duration::from_millis(1);

/// How long a relay goes without polling after it found the core crowded.
const BACK_OFF: Duration = Duration::from_millis(50);

/// A thread that copies one program's output to the other's input. It ends when that output does.
pub struct Relay {
    /// The thread returns the pipe to the input, still open. This is `None` once that pipe is closed.
    carrier: Option<JoinHandle<File>>,
    thread: os::OwnThread,
}

impl Relay {
    pub fn start(
        speaker: Speaker,
        mut from: File,
        mut to: File,
        transcript: &Arc<Mutex<Transcript>>,
    ) -> Result<Self> {
        let transcript = transcript.clone();
        let (introduce, introduction) = mpsc::channel();
        let carry = move || {
            let _ = introduce.send(os::OwnThread::current());
            let mut buffer = vec![0; 16 * 1024];
            let mut no_spin_until = Instant::now();
            while let Ok(count @ 1..) = from.read(&mut buffer) {
                lock(&transcript).add(speaker, &buffer[..count]);
                // If the listener has gone, keep reading. Closing the pipe would kill the speaker with SIGPIPE.
                let _ = to.write_all(&buffer[..count]);
                spin_until_readable(&from, &mut no_spin_until);
            }
            to
        };
        let carrier = thread::Builder::new().spawn(carry);
        Ok(Self {
            carrier: Some(carrier.context("cannot start a thread")?),
            thread: introduction.recv()?,
        })
    }

    /// Whether the speaker's output is still open, or some of it is yet to be carried.
    pub fn is_busy(&self) -> bool {
        let carrier = self.carrier.as_ref();
        carrier.is_some_and(|carrier| !carrier.is_finished())
    }

    /// Lets the listener see the end of its input, if the relay has carried everything.
    pub fn hang_up(&mut self) {
        if let Some(finished) = self.carrier.take_if(|carrier| carrier.is_finished()) {
            // The thread returns the pipe, and dropping that closes it.
            drop(finished.join());
        }
    }

    pub fn has_hung_up(&self) -> bool {
        self.carrier.is_none()
    }

    /// A sample of the relay's thread, while there is one.
    pub fn sample(&self) -> Option<Thread> {
        self.thread.sample().filter(|_| self.is_busy())
    }
}

pub fn lock(transcript: &Mutex<Transcript>) -> MutexGuard<'_, Transcript> {
    transcript.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Polls `from` for a moment, since the next message usually comes at once.
fn spin_until_readable(from: &File, no_spin_until: &mut Instant) {
    let started = Instant::now();
    while started >= *no_spin_until && started.elapsed() < SPIN_TIME && !os::is_readable(from) {
        thread::yield_now();
    }
    if started.elapsed() > CROWDED {
        *no_spin_until = Instant::now() + BACK_OFF;
    }
}
