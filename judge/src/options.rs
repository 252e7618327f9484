//! The command-line options that every judging command shares.

use crate::compare::Mode;
use crate::units::{Bytes, Seconds, Size, Time};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// How to judge and report. Flatten it into a clap command, or take the default.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Judge options", about = None, long_about = None)]
pub struct Options {
    /// CPU time limit, such as 1.5s [default: problem.toml's, or 2s]
    #[arg(long)]
    pub(crate) time: Option<Time>,
    /// Memory limit, such as 128MB [default: problem.toml's, or 256MB]
    #[arg(long, value_name = "SIZE")]
    pub(crate) memory: Option<Size>,
    /// How to compare outputs [default: problem.toml's, or boj]
    #[arg(long, value_name = "MODE")]
    pub(crate) compare: Option<Mode>,
    /// Only these cases: a whole name, a pattern with * or ?, or part of a name
    #[arg(long, value_name = "PATTERN")]
    pub(crate) case: Vec<String>,
    /// How many cases run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub(crate) jobs: Option<NonZeroUsize>,
    /// Stop at the first case that is not accepted
    #[arg(long)]
    pub(crate) fail_fast: bool,
    /// Print one JSON document in place of the table
    #[arg(long)]
    pub(crate) json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub(crate) junit: Option<PathBuf>,
    /// Judge again whenever a source or a case changes
    #[arg(long)]
    pub(crate) watch: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: clap::ColorChoice,
}

impl Options {
    /// The defaults, but for `--jobs`.
    #[doc(hidden)]
    pub fn with_jobs(jobs: Option<NonZeroUsize>) -> Self {
        Self {
            jobs,
            ..Self::default()
        }
    }

    /// The flags that can change a verdict, for repeating a run.
    pub(crate) fn verdict_flags(&self) -> Vec<String> {
        let flags = [
            self.time
                .map(|time| ("--time", Seconds(time.get()).to_string())),
            self.memory
                .map(|size| ("--memory", Bytes(size.get()).to_string())),
            self.compare.map(|mode| ("--compare", mode.to_string())),
        ];
        let pairs = flags.into_iter().flatten();
        pairs
            .flat_map(|(flag, value)| [flag.into(), value])
            .collect()
    }
}
