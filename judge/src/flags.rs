//! The flags that say how to judge. They come in groups, and a verb takes only the groups that apply to it.

use crate::compare::Mode;
use crate::model::Origin;
use crate::problem::{Layer, Tool};
use crate::site::Site;
use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValue;
use stars_base::units::{Size, Time, Tolerance};
use stars_shape::Shape;
use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

/// Every flag. A verb that takes fewer leaves the rest at their defaults.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Judge options", about = None, long_about = None)]
pub struct Flags {
    #[command(flatten)]
    pub rules: RuleFlags,
    /// Build with sanitizers and checks, relax the limits, and show standard error
    #[arg(long)]
    pub debug: bool,
    /// Only these cases: a whole name, a pattern with * or ?, or part of a name
    #[arg(long, value_name = "PATTERN")]
    pub case: Vec<String>,
    /// Judge again whenever a source or a case changes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub reports: ReportFlags,
    #[arg(skip)]
    pub search: SearchFlags,
}

/// How a source is built.
#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct BuildFlags {
    /// The source's language, such as pypy or c++ [default: by its extension]
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
    /// The online judge whose rules to follow: its comparison, extra time, standards and macros [default: problem.toml's, or boj]
    #[arg(long, value_name = "NAME")]
    pub site: Option<Site>,
}

/// The flags of every verb that gives verdicts.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Judge options", about = None, long_about = None)]
pub struct RuleFlags {
    /// CPU time limit, such as 1.5s [default: problem.toml's, or 2s]
    #[arg(long)]
    pub time: Option<Time>,
    /// Memory limit, such as 128MB [default: problem.toml's, or 256MB]
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<Size>,
    /// How to compare outputs [default: problem.toml's, or the site's]
    #[arg(long, value_name = "MODE")]
    pub compare: Option<Mode>,
    /// Compare words, and numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "E", allow_negative_numbers = true)]
    pub tolerance: Option<Tolerance>,
    /// Compare words in any letter case
    #[arg(long)]
    pub ignore_case: bool,
    /// The source of a program that decides whether an output is right [protocol: problem.toml's, or testlib]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    pub checker: Option<PathBuf>,
    /// Leave out these files, or cases by name, such as 'old/*'. May be repeated
    #[arg(long, value_name = "PATTERN")]
    pub ignore: Vec<String>,
    #[command(flatten)]
    pub build: BuildFlags,
    /// How many cases run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Stop at the first case that is not accepted
    #[arg(long)]
    pub fail_fast: bool,
    #[command(flatten)]
    pub containment: ContainFlags,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,
}

/// Whether programs are kept from the user's files.
#[derive(clap::Args, Clone, Copy, Default)]
#[command(about = None, long_about = None)]
pub struct ContainFlags {
    /// Keep even `-- COMMAND` and `run` from your files and the network, as every other program is
    #[arg(long)]
    pub contain: bool,
    /// Run all programs and compilers with your own rights [or set STARS_JUDGE_CONTAIN=no]
    #[arg(long, conflicts_with = "contain")]
    pub no_contain: bool,
}

/// The reports for scripts.
#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct ReportFlags {
    /// Print one JSON document in place of the table
    #[arg(long)]
    pub json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Also write a CSV file with a row for each solution
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Replace those files even if they have been edited, or have rows for other solutions
    #[arg(long)]
    pub force: bool,
}

/// Which inputs are made.
#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct InputFlags {
    /// What a legal input looks like, such as 'n=1..1e5; a[n]=1..1e9' [default: problem.toml's]
    #[arg(long, value_name = "TEXT")]
    pub shape: Option<String>,
    /// The first input's seed. The same seed gives the same input [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

/// How `stress` searches for a failing input.
#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct SearchFlags {
    #[command(flatten)]
    pub inputs: InputFlags,
    /// A program that prints one input when called with SEED SIZE [default: problem.toml's, or gen.*]
    #[arg(long, value_name = "FILE", conflicts_with = "shape")]
    pub generator: Option<PathBuf>,
    /// A solution whose answers are trusted. Without one, only limits and crashes are judged [default: problem.toml's, or brute.*]
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// How many inputs to try [default: 60 from a shape, or 200 with a reference; 300 from each generator]
    #[arg(long, value_name = "N")]
    pub runs: Option<NonZeroUsize>,
    /// The largest size to try [default: the shape's greatest; 100 for a generator]
    #[arg(long, value_name = "N")]
    pub max_size: Option<NonZeroUsize>,
}

impl Flags {
    /// The rules that these flags lay over a problem's own.
    pub(crate) fn layer(&self) -> Result<Layer> {
        let Self { rules, search, .. } = self;
        Ok(Layer {
            origin: Origin::Flags,
            site: rules.build.site,
            time: rules.time,
            memory: rules.memory,
            compare: rules.compare,
            tolerance: rules.tolerance,
            ignore_case: rules.ignore_case.then_some(true),
            checker: rules.checker.clone().map(|source| Tool::new(source, None)),
            reference: search.reference.clone(),
            generator: search.generator.clone(),
            shape: search.inputs.parsed_shape()?,
            ..Layer::default()
        })
    }
}

impl ContainFlags {
    /// Whether sources are to be contained where the machine can do that.
    pub(crate) fn is_wanted(self) -> Result<bool> {
        ensure!(
            !self.contain || stars_run::can_contain(),
            "--contain needs Linux 5.13 or later with Landlock turned on, which this machine lacks"
        );
        let standing = env::var_os("STARS_JUDGE_CONTAIN").unwrap_or_default();
        match standing.to_string_lossy().trim().to_lowercase().as_str() {
            "" | "yes" => Ok(!self.no_contain),
            "no" => Ok(self.contain),
            other => bail!("STARS_JUDGE_CONTAIN is {other:?}, but must be yes or no"),
        }
    }
}

impl From<ContainFlags> for Flags {
    fn from(containment: ContainFlags) -> Self {
        let mut flags = Self::default();
        flags.rules.containment = containment;
        flags
    }
}

impl InputFlags {
    pub fn parsed_shape(&self) -> Result<Option<Arc<Shape>>> {
        let shape = self.shape.as_deref().map(Shape::parse).transpose();
        Ok(shape.context("in --shape")?.map(Arc::new))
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
