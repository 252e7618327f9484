//! What a caller asks of the judge, over what the problem says.

use crate::compare::Mode;
use crate::model::Origin;
use crate::problem::Layer;
use crate::site::Site;
use anyhow::{Result, anyhow};
use stars_base::units::{Size, Time};
use std::num::NonZeroUsize;
use std::time::Duration;

/// How to judge. What is not set comes from `problem.toml`, or else is the default.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The rules that beat the problem's own.
    pub(crate) flags: Layer,
    /// `--language` as it was typed, for the command that reruns a case.
    pub(crate) language: Option<String>,
    pub(crate) is_debug: bool,
    pub(crate) patterns: Vec<String>,
    pub(crate) jobs: Option<NonZeroUsize>,
    pub(crate) fail_fast: bool,
    pub(crate) contain: Contain,
    /// Whether a package's own programs, such as its generators, are contained where that is possible.
    pub(crate) contains_packages: bool,
    /// A solution is only stopped at this many times its time limit, to show how slow it is.
    pub(crate) overtime: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            flags: Layer {
                origin: Origin::Flags,
                ..Layer::default()
            },
            language: None,
            is_debug: false,
            patterns: Vec::new(),
            jobs: None,
            fail_fast: false,
            contain: Contain::No,
            contains_packages: true,
            overtime: 1,
        }
    }
}

/// Whether solutions are kept from the user's files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contain {
    No,
    IfPossible,
    Yes,
}

impl Settings {
    /// Sets the limit on CPU time, which must lie between 1 ms and an hour.
    pub fn time(mut self, limit: Duration) -> Result<Self> {
        self.flags.time = Some(Time::new(limit).map_err(|why| anyhow!(why))?);
        Ok(self)
    }

    /// Sets the limit on memory, which must lie between a byte and 1024 GB.
    pub fn memory(mut self, bytes: u64) -> Result<Self> {
        self.flags.memory = Some(Size::new(bytes).map_err(|why| anyhow!(why))?);
        Ok(self)
    }

    /// Sets the comparison, in place of any checker.
    pub fn compare(mut self, mode: Mode) -> Self {
        self.flags.compare = Some(mode);
        self
    }

    /// Sets the site, in place of the problem's. `Judge::build` then builds for it.
    pub fn site(mut self, site: Site) -> Self {
        self.flags.site = Some(site);
        self
    }

    /// Judges only the cases that this pattern, or an earlier one, picks as `--case` would.
    pub fn only(mut self, pattern: &str) -> Self {
        self.patterns.push(pattern.into());
        self
    }

    /// Sets how many cases run at once.
    pub fn jobs(mut self, jobs: NonZeroUsize) -> Self {
        self.jobs = Some(jobs);
        self
    }

    /// Stops at the first case that is not accepted.
    pub fn fail_fast(mut self) -> Self {
        self.fail_fast = true;
        self
    }
}
