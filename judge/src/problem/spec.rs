//! A problem's rules, once all its layers have been laid over each other.

use super::{Allowance, Dialects, Scoring, Tool};
use crate::compare::Comparison;
use crate::language::Language;
use crate::model::{Origin, Sourced};
use crate::site::Site;
use stars_base::units::MB;
use stars_run::{Files, Limits};
use stars_shape::Shape;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const LEAST_DEFAULT_OUTPUT: u64 = 64 * MB;

/// Every verb takes its rules from this, and from nowhere else.
#[derive(Clone, Debug)]
pub struct Spec {
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Sourced<Site>,
    /// The site that the problem's own programs were written for. `--site` only counts here if the problem names none.
    pub own_site: Site,
    pub time: Sourced<Duration>,
    /// If the time limit is only the default, a package's multiplier for working out a real one.
    pub time_factor: Option<f64>,
    pub memory: Sourced<u64>,
    /// Without one, the limit follows the size of each case's expected output.
    pub output: Option<Sourced<u64>>,
    /// The most bytes that a solution's source may have, if that is known.
    pub source_limit: Option<usize>,
    pub allowance: Allowance,
    pub decider: Decider,
    /// Whether the site looks at padding and the comparison does not, because the browser trimmed the samples.
    pub skips_padding: bool,
    pub input_file: Option<Sourced<String>>,
    pub output_file: Option<Sourced<String>>,
    pub reference: Option<PathBuf>,
    /// What may make the answers of planned cases, in order: `reference`, and then the package's own.
    pub references: Vec<PathBuf>,
    pub generator: Option<PathBuf>,
    /// A package's generators that take only a seed.
    pub seeded_generators: Vec<PathBuf>,
    pub shape: Option<Arc<Shape>>,
    /// Those of every layer. An input must pass them all.
    pub validators: Vec<Sourced<Tool>>,
    pub scoring: Option<Scoring>,
    /// The patterns of the cases that a student's feedback never shows.
    pub secret: Vec<String>,
    pub dialects: Dialects,
    /// The package that lists the cases, or else `Default`.
    pub cases_from: Origin,
}

/// What decides whether a solution's output is right.
#[derive(Clone, Debug)]
pub enum Decider {
    Compare(Sourced<Comparisons>),
    Checker(Sourced<Tool>),
    Interactor {
        tool: Sourced<Tool>,
        /// What judges the file that a testlib interactor may leave. A Kattis one decides alone.
        then: Option<Box<Decider>>,
    },
}

#[derive(Clone, Debug)]
pub struct Comparisons {
    pub usual: Comparison,
    /// The cases that a package compares in another way, by name.
    pub others: BTreeMap<String, Comparison>,
}

impl Comparisons {
    pub fn of(&self, case: &str) -> Comparison {
        *self.others.get(case).unwrap_or(&self.usual)
    }
}

impl Decider {
    pub fn comparisons(&self) -> Option<&Sourced<Comparisons>> {
        match self {
            Self::Compare(comparisons) => Some(comparisons),
            Self::Checker(_) => None,
            Self::Interactor { then, .. } => then.as_ref()?.comparisons(),
        }
    }

    pub fn checker(&self) -> Option<&Sourced<Tool>> {
        match self {
            Self::Compare(_) => None,
            Self::Checker(tool) => Some(tool),
            Self::Interactor { then, .. } => then.as_ref()?.checker(),
        }
    }

    pub fn interactor(&self) -> Option<&Sourced<Tool>> {
        match self {
            Self::Interactor { tool, .. } => Some(tool),
            _ => None,
        }
    }

    /// Whether a case needs an expected output. A checker or an interactor may do without.
    pub fn needs_answers(&self) -> bool {
        matches!(self, Self::Compare(_))
    }
}

impl Spec {
    /// The limits for a program in `language`, on a case whose expected output has this many bytes.
    pub fn limits(&self, language: Option<&Language>, expected_size: u64) -> Limits {
        self.limits_with(self.time.value, language, expected_size)
    }

    /// Like `limits`, for a problem whose time limit is `time`.
    pub fn limits_with(
        &self,
        mut time: Duration,
        language: Option<&Language>,
        expected_size: u64,
    ) -> Limits {
        let mut memory = self.memory.value;
        if let Some(language) = language {
            if self.allowance.time {
                time = language.allow_time(time);
            }
            if self.allowance.memory {
                memory = language.allow_memory(memory);
            }
        }
        let output = match &self.output {
            Some(output) => output.value,
            None => LEAST_DEFAULT_OUTPUT.max(2 * expected_size),
        };
        Limits {
            counts_stderr: self.site.value.facts().counts_stderr,
            ..Limits::for_solution(time, memory, output)
        }
    }

    /// The files that a solution uses in place of its standard streams.
    pub fn files(&self) -> Files {
        let name = |file: &Option<Sourced<String>>| Some(file.as_ref()?.value.clone());
        Files {
            input: name(&self.input_file),
            output: name(&self.output_file),
        }
    }
}
