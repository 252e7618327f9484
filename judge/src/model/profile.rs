//! What a second run shows of a program that took too much time or memory.

use super::{CrashKind, Location, SecondLook};
use std::time::Duration;

/// All that running failures again has shown. It never changes a verdict.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub second_look: Option<SecondLook>,
    pub profile: Option<Profile>,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub case: String,
    pub resource: Resource,
    /// What the samples show, or else why none could be taken.
    pub sampled: Result<Sampled, String>,
    /// Whether CPython took the samples, although PyPy gave the verdict.
    pub is_from_cpython: bool,
    /// The size of the input, if the program ran out of CPU time although that is tiny.
    pub tiny_input: Option<u64>,
    /// Another language that runs the same source and has passed this case, and its time there.
    pub faster: Option<(&'static str, Duration)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Time,
    Memory,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sampled {
    /// The user's lines that took the most, each with its share in percent, and the greatest first.
    pub lines: Vec<(Location, u64)>,
    pub recursion: Option<BusyRecursion>,
}

/// A function that calls itself, and does so very often.
#[derive(Clone, Debug, PartialEq)]
pub struct BusyRecursion {
    pub function: String,
    /// How many calls were counted. That is only a part of the run.
    pub calls: u64,
    /// How many of those worked out a result that an earlier call with the same arguments had given.
    pub repeats: u64,
}

impl Findings {
    /// Whether a debug build has overflowed its stack, or a recursion has taken the time.
    pub fn blame_recursion(&self) -> bool {
        let overflowed = |look: &SecondLook| matches!(&look.found, Ok(Some(crash)) if crash.kind == Some(CrashKind::StackOverflow));
        let is_busy = |profile: &Profile| {
            profile
                .sampled
                .as_ref()
                .is_ok_and(|sampled| sampled.recursion.is_some())
        };
        self.second_look.as_ref().is_some_and(overflowed)
            || self.profile.as_ref().is_some_and(is_busy)
    }

    /// The line that is blamed for the failure of `case`.
    pub fn location(&self, case: &str) -> Option<&Location> {
        let of_crash = || {
            self.second_look
                .as_ref()
                .filter(|look| look.case == case)?
                .found
                .as_ref()
                .ok()?
                .as_ref()?
                .location
                .as_ref()
        };
        let busiest = || {
            Some(
                &self
                    .profile
                    .as_ref()
                    .filter(|profile| profile.case == case)?
                    .sampled
                    .as_ref()
                    .ok()?
                    .lines
                    .first()?
                    .0,
            )
        };
        of_crash().or_else(busiest)
    }
}

impl BusyRecursion {
    /// Whether keeping its results would save most of its work. About half of all calls are leaves, which never count as repeats.
    pub fn repeats_itself(&self) -> bool {
        self.repeats >= 100 && self.repeats >= self.calls / 20
    }
}
