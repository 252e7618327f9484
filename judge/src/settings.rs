//! What a caller asks of the judge, over what the problem says.

use crate::model::Origin;
use crate::problem::Layer;
use crate::site::Site;
use anyhow::{Result, anyhow};
use stars_base::units::Time;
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

    /// Sets the site, in place of the problem's. `Judge::build` then builds for it.
    pub fn site(mut self, site: Site) -> Self {
        self.flags.site = Some(site);
        self
    }
}
