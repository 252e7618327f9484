//! What a caller asks of the judge, over what the problem says.

use crate::compare::{Leniency, Mode};
use crate::site::Site;
use crate::units::{Size, Time};
use anyhow::{Result, anyhow};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// How to judge. What is not set comes from `problem.toml`, or else is the default.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) site: Option<Site>,
    pub(crate) time: Option<Time>,
    pub(crate) memory: Option<Size>,
    pub(crate) compare: Option<Mode>,
    pub(crate) leniency: Leniency,
    pub(crate) checker: Option<PathBuf>,
    /// As typed, for the command that reruns a case.
    pub(crate) language: Option<String>,
    pub(crate) is_debug: bool,
    pub(crate) patterns: Vec<String>,
    pub(crate) jobs: Option<NonZeroUsize>,
    pub(crate) fail_fast: bool,
    pub(crate) contain: Contain,
    /// Several solutions are judged, and each keeps its own failure.
    pub(crate) is_batch: bool,
    /// A solution may run this many times its limit, so that it shows how slow it is.
    pub(crate) overtime: Option<u32>,
}

/// Whether solutions are kept from the user's files.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Contain {
    #[default]
    No,
    IfPossible,
    Yes,
}

impl Settings {
    /// Sets the limit on CPU time, which must lie between 1 ms and an hour.
    pub fn time(mut self, limit: Duration) -> Result<Self> {
        self.time = Some(Time::new(limit).map_err(|why| anyhow!(why))?);
        Ok(self)
    }

    /// Sets the limit on memory, which must lie between a byte and 1024 GB.
    pub fn memory(mut self, bytes: u64) -> Result<Self> {
        self.memory = Some(Size::new(bytes).map_err(|why| anyhow!(why))?);
        Ok(self)
    }

    /// Sets the comparison, in place of any checker.
    pub fn compare(mut self, mode: Mode) -> Self {
        self.compare = Some(mode);
        self
    }

    /// Sets the site, in place of the problem's. Give the [`crate::Builder`] the same one.
    pub fn site(mut self, site: Site) -> Self {
        self.site = Some(site);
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
