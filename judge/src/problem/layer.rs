//! What one place says about a problem: the flags, `problem.toml`, or a package in any format.

use super::Dialects;
use crate::cases::Case;
use crate::compare::{Leniency, Mode};
use crate::model::{Declared, Group, Note, Origin, Protocol, Refusal};
use crate::site::Site;
use stars_base::units::{Size, Time, Tolerance};
use stars_shape::Shape;
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const USUAL_TOOL_TIME: Duration = Duration::from_secs(10);

/// The seeds from 1 to this are a seeded generator's cases.
pub const SEEDS: u64 = 50;

/// Each format reads into one of these, and `resolve` lays them over each other.
/// What a layer does not say is `None` or empty.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub origin: Origin,
    pub title: Option<String>,
    /// The page of its statement.
    pub url: Option<String>,
    /// The `include` key: another problem, whose cases are added and whose settings are the defaults.
    pub include: Option<String>,
    /// The patterns of the files and the cases that are no part of the problem.
    pub ignore: Vec<String>,
    pub site: Option<Site>,
    /// The site that its `url` leads to.
    pub site_of_url: Option<Site>,
    /// Whether its tests are the community's, from testcase.ac, and not the site's own.
    pub is_from_community: bool,
    pub time: Option<Time>,
    /// Without a time limit, the slowest accepted solution's time is multiplied by this to get one.
    pub time_factor: Option<f64>,
    pub memory: Option<Size>,
    pub output: Option<Size>,
    /// The most bytes that a solution's source may have.
    pub source_limit: Option<usize>,
    pub allowance: Option<Allowance>,
    pub compare: Option<Mode>,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: Option<bool>,
    /// How leniently each case's words are compared, by the case's name.
    pub case_leniencies: BTreeMap<String, Leniency>,
    pub checker: Option<Tool>,
    /// The protocol of a checker that does not state its own, even that of another layer.
    pub checker_protocol: Option<Protocol>,
    /// The error to give if no layer has a checker for `checker_protocol`.
    pub lone_protocol_error: Option<String>,
    /// Whether a case may have many right outputs, so that it cannot be judged by comparing.
    pub needs_checker: bool,
    pub interactor: Option<Tool>,
    /// The programs that check inputs. One in Kattis's protocol exits with 42 for a legal input, and any other with 0.
    pub validators: Vec<Tool>,
    /// Whether its validators get its own inputs byte for byte, so that a CR or a missing line end is illegal.
    pub validates_raw_inputs: bool,
    /// The inputs that some validator must reject.
    pub invalid_inputs: Vec<Case>,
    /// A package's validators that are not among those, each with the reason.
    pub unusable_validators: Vec<(PathBuf, String)>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub shape: Option<Arc<Shape>>,
    /// A package lists its cases, planned ones too. A plain folder's are found by their names.
    pub cases: Vec<Case>,
    /// The tests that a package should have and does not, by the paths that they would have.
    pub missing_tests: Vec<PathBuf>,
    /// The folder of a package's secret tests, if it has none.
    pub empty_secret_folder: Option<PathBuf>,
    /// A package's solutions that can make answers, the most trusted first.
    pub references: Vec<PathBuf>,
    /// A package's generators that take a seed as their only argument. `cases` has their first [`SEEDS`] inputs.
    pub seeded_generators: Vec<PathBuf>,
    pub scoring: Option<Scoring>,
    /// The patterns of the cases that a student's feedback never shows. An empty list says that there are none.
    pub secret: Option<Vec<String>>,
    pub submissions: Vec<Submission>,
    pub dialects: Dialects,
    /// The files and whole folders that the format has a meaning for, besides the cases.
    pub known_paths: HashSet<PathBuf>,
    pub notes: Vec<Note>,
    /// The settings that it fails to give. Each stops the judging, unless another layer gives that setting.
    pub gaps: Vec<(Setting, Refusal)>,
}

/// How a problem gives its points.
#[derive(Clone, Debug)]
pub enum Scoring {
    Groups(Vec<Group>),
    /// Groups that have no cases yet, since each has those whose names fit its own.
    Patterns(Vec<Group>),
    /// A package's way that groups cannot express, for this reason.
    Unfit(String),
}

/// The settings that bear on verdicts.
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Time,
    Memory,
    /// The comparison or the checker.
    Decider,
}

impl Setting {
    /// The flag that gives it.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Time => "--time",
            Self::Memory => "--memory",
            Self::Decider => "--compare, --tolerance or --checker",
        }
    }

    /// Why a problem whose limit is out of range is not judged.
    pub fn unusable(self) -> Refusal {
        Refusal::UnusableLimit(self.flag().trim_start_matches('-'))
    }
}

impl Layer {
    /// Records that the `limit` which the problem came with is out of range.
    pub fn lacks_usable(&mut self, limit: Setting) {
        self.gaps.push((limit, limit.unusable()));
    }

    /// The file that it was read from.
    pub fn file(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Settings(file) | Origin::Package { file, .. } => Some(file),
            Origin::Flags | Origin::Default => None,
        }
    }

    /// Whether it lists cases, as a package does.
    pub fn has_cases(&self) -> bool {
        !self.cases.is_empty()
    }

    /// Whether it lets words match that differ, which only the `tokens` comparison can do.
    pub fn is_lenient(&self) -> bool {
        self.tolerance.is_some() || self.ignore_case == Some(true)
    }

    /// The comparison that it asks for, by name or by being lenient.
    pub fn mode(&self) -> Option<Mode> {
        self.compare.or(self.is_lenient().then_some(Mode::Tokens))
    }
}

/// Whether slower languages get more time, and more memory.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: bool,
    pub memory: bool,
}

/// A checker, an interactor or a validator, not yet built.
#[derive(Clone, Debug)]
pub struct Tool {
    pub source: PathBuf,
    /// `None` if nothing names one.
    pub protocol: Option<Protocol>,
    /// Its time limit, if the problem gives it one.
    pub time: Option<Time>,
    /// What is added to its command line, by the case's name.
    pub arguments: BTreeMap<String, Vec<String>>,
    /// The points from it that are full marks, by the case's name. With `None`, its points do not count there.
    pub full_marks: BTreeMap<String, Option<f64>>,
    /// The same for any other case.
    pub usual_full_marks: Option<f64>,
    /// Whether it expects both outputs without the spaces that end a line, and without a last line end.
    pub gets_trimmed_outputs: bool,
}

impl Tool {
    pub fn new(source: PathBuf, protocol: Option<Protocol>) -> Self {
        Self {
            source,
            protocol,
            time: None,
            arguments: BTreeMap::new(),
            full_marks: BTreeMap::new(),
            usual_full_marks: Some(100.0),
            gets_trimmed_outputs: false,
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol.unwrap_or_default()
    }

    /// How long it may run beside a solution that has `solution_time`.
    pub fn time(&self, solution_time: Duration) -> Duration {
        self.time
            .map_or(USUAL_TOOL_TIME, Time::get)
            .max(solution_time)
    }

    pub fn full_marks(&self, case: &str) -> Option<f64> {
        *self.full_marks.get(case).unwrap_or(&self.usual_full_marks)
    }

    pub fn arguments(&self, case: &str) -> impl Iterator<Item = OsString> {
        let words = self.arguments.get(case).into_iter().flatten();
        words.map(Into::into)
    }
}

/// A solution that comes with the problem.
#[derive(Clone, Debug)]
pub struct Submission {
    pub source: PathBuf,
    /// What it must get, if the judge understands how that is declared.
    pub declared: Option<Declared>,
}
