//! Finding a problem's cases.

mod kinds;
mod layout;
mod order;
mod pairing;
pub mod planned;
pub mod reader;
mod walk;

pub use kinds::{is_archive, is_compiled, is_litter, is_source, looks_like_data, may_be_data};
pub use order::natural;
pub use pairing::{answer_beside, is_case_file, pair};
pub use walk::{OwnFiles, entries, files, files_except};

use crate::compare::Comparison;
use crate::model::Fault;
use anyhow::{Result, ensure};
use planned::Planned;
use stars_base::text::{self, composed};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) name: String,
    pub(crate) input: PathBuf,
    /// The expected output. That file only exists if `check` is `Answer`.
    pub(crate) expected: PathBuf,
    pub(crate) check: Check,
    /// How it is made, if a package's programs make it. Its paths are empty until the judge has done that.
    pub(crate) plan: Option<Arc<Planned>>,
}

/// What a case's output is held to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    /// The expected output.
    Answer,
    /// A checker or an interactor, which gets an empty answer since there is none.
    EmptyAnswer,
    /// Nothing, since the case needs no answer. Only its limits are judged.
    Limits,
    /// Nothing, although it needs an answer. It can fail its limits, but it cannot pass.
    MissingAnswer,
}

impl Case {
    pub(crate) fn new(name: &str, input: &Path, expected: &Path) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            expected: expected.into(),
            check: Check::Answer,
            plan: None,
        }
    }

    /// A case that is yet to be made.
    pub(crate) fn planned(plan: &Planned) -> Self {
        Self {
            plan: Some(plan.clone().into()),
            ..Self::new(&plan.name, "".as_ref(), "".as_ref())
        }
    }

    pub(crate) fn has_answer(&self) -> bool {
        self.check == Check::Answer
    }

    /// Whether `comparison` takes the file `output` for its expected output.
    pub(crate) fn accepts(&self, output: &Path, comparison: Comparison) -> io::Result<bool> {
        let mismatch = comparison.run(&mut reader::open(&self.expected)?, File::open(output)?)?;
        Ok(mismatch.is_none())
    }

    pub(crate) fn is_checked(&self) -> bool {
        matches!(self.check, Check::Answer | Check::EmptyAnswer)
    }

    /// The error to give if it lacks an answer that it needs.
    pub(crate) fn lack_of_answer(&self) -> Option<Fault> {
        (self.check == Check::MissingAnswer).then(|| Fault::Unanswered {
            input: self.input.clone(),
            wanted: self.expected.clone(),
        })
    }

    /// This case, with an empty file at `spare` as its answer if it has none.
    pub(crate) fn or_empty(&self, spare: PathBuf) -> io::Result<Self> {
        if self.has_answer() {
            return Ok(self.clone());
        }
        fs::write(&spare, "")?;
        Ok(Self {
            expected: spare,
            ..self.clone()
        })
    }
}

/// An input as found in a problem's folder, perhaps without its answer.
#[derive(Clone, Debug)]
pub struct CaseFiles {
    /// The case's name.
    pub name: String,
    /// The input file.
    pub input: PathBuf,
    /// Its expected output.
    pub answer: Answer,
}

/// Where an expected output is, or belongs.
#[derive(Clone, Debug)]
pub enum Answer {
    /// The file exists.
    Present(PathBuf),
    /// It would have this path.
    Missing(PathBuf),
    /// This empty file, `NAME.any`, says that the case needs none.
    Any(PathBuf),
}

impl Answer {
    /// The file that it has in the folder, if any.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Present(file) | Self::Any(file) => Some(file),
            Self::Missing(_) => None,
        }
    }

    /// `Any`, once `marker` is seen to be empty. Text there would be an answer that nothing reads.
    pub fn any(marker: PathBuf) -> Result<Self> {
        ensure!(
            text::read(&marker)?.trim().is_empty(),
            "{} must be empty, since it says that the case has no expected output",
            marker.display()
        );
        Ok(Self::Any(marker))
    }
}

impl CaseFiles {
    /// The case, in a problem that `needs_answers` or has a checker or an interactor to do without.
    pub(crate) fn case(&self, needs_answers: bool) -> Case {
        let (expected, check) = match &self.answer {
            Answer::Present(expected) => (expected, Check::Answer),
            Answer::Any(marker) => (marker, Check::Limits),
            Answer::Missing(wanted) if needs_answers => (wanted, Check::MissingAnswer),
            Answer::Missing(wanted) => (wanted, Check::EmptyAnswer),
        };
        Case {
            check,
            ..Case::new(&self.name, &self.input, expected)
        }
    }
}

/// Those of `cases` whose files exist, and those that are planned, which come after them.
pub fn split_at_planned(cases: &[Case]) -> (&[Case], &[Case]) {
    cases.split_at(cases.partition_point(|case| case.plan.is_none()))
}

/// The case called `name`, in any letter case, as files are paired.
pub fn named<'a>(cases: &'a [CaseFiles], name: &str) -> Option<&'a CaseFiles> {
    let name = composed(name).to_lowercase();
    cases
        .iter()
        .find(|case| composed(&case.name).to_lowercase() == name)
}

/// Whether `cases` look like a statement's samples and nothing more: they are called so, or are a few short ones with
/// plain numbers for names.
pub fn are_samples(cases: &[Case]) -> bool {
    let is_sample = |case: &Case| {
        let name = composed(&case.name).to_lowercase();
        let is_called_so = ["sample", "example", "예제"]
            .iter()
            .any(|word| name.contains(word));
        let is_numbered = name.trim_start_matches("cph/").parse::<u8>().is_ok();
        is_called_so || is_numbered && cases.len() <= 5 && reader::size_hint(&case.input) < 1024
    };
    cases
        .iter()
        .all(|case| case.plan.is_none() && is_sample(case))
}

/// For each of `names`, whether `--case` picks it. With no pattern, it picks all.
pub fn select(names: &[&str], patterns: &[String]) -> Vec<bool> {
    let names: Vec<_> = names.iter().map(|name| composed(name)).collect();
    let mut picked = vec![patterns.is_empty(); names.len()];
    for pattern in patterns.iter().map(|pattern| composed(pattern)) {
        let is_name = names.contains(&pattern);
        let glob = glob::Pattern::new(&pattern).ok();
        for (name, picked) in names.iter().zip(&mut picked) {
            *picked |= if is_name {
                *name == pattern
            } else {
                name.contains(&pattern) || glob.as_ref().is_some_and(|glob| glob.matches(name))
            };
        }
    }
    picked
}
