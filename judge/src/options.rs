//! The command-line options that every judging command shares.

use crate::compare::Mode;
use crate::settings::Settings;
use crate::site::Site;
use clap::builder::PossibleValue;
use stars_base::units::{Size, Time};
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
    /// How to compare outputs [default: problem.toml's, or the site's]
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
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings {
            patterns: self.case.clone(),
            jobs: self.jobs,
            fail_fast: self.fail_fast,
            ..Settings::default()
        };
        settings.flags.time = self.time;
        settings.flags.memory = self.memory;
        settings.flags.compare = self.compare;
        settings
    }
}

impl clap::ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Boj, Self::Exact, Self::Lines, Self::Tokens]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl clap::ValueEnum for Site {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Boj,
            Self::Atcoder,
            Self::Codeforces,
            Self::Kattis,
            Self::Other,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.facts().name))
    }
}
