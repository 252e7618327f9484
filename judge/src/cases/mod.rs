//! Finding a problem's cases.

mod discover;
mod kinds;
mod layout;
mod order;
pub mod reader;

pub use discover::{discover, is_case_file};
pub use kinds::is_litter;

use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) name: String,
    pub(crate) input: PathBuf,
    pub(crate) expected: PathBuf,
}

impl Case {
    pub(crate) fn new(name: &str, input: &Path, expected: &Path) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            expected: expected.into(),
        }
    }

    /// The input's path in the problem's folder, without its extensions.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// An input as found in a problem's folder, perhaps without its other half.
#[derive(Clone, Debug)]
pub struct CaseFiles {
    /// The case's name.
    pub name: String,
    /// The input file.
    pub input: PathBuf,
    /// Its expected output.
    pub expected: Expected,
}

/// Where an expected output is, or belongs.
#[derive(Clone, Debug)]
pub enum Expected {
    /// The file exists.
    Present(PathBuf),
    /// It would have this path.
    Missing(PathBuf),
}

impl CaseFiles {
    pub(crate) fn complete(self) -> Result<Case> {
        match &self.expected {
            Expected::Present(expected) => Ok(Case::new(&self.name, &self.input, expected)),
            Expected::Missing(wanted) => bail!(
                "{} has no expected output: add {}",
                self.input.display(),
                wanted.display()
            ),
        }
    }
}

/// The case called `name`, in any letter case, as files are paired.
pub fn named<'a>(cases: &'a [CaseFiles], name: &str) -> Option<&'a CaseFiles> {
    let name = name.to_lowercase();
    cases.iter().find(|case| case.name.to_lowercase() == name)
}

/// The cases that `--case` picks; all of them when there is no pattern.
pub fn select<'a>(cases: &'a [Case], patterns: &[String]) -> Vec<&'a Case> {
    let mut picked = vec![patterns.is_empty(); cases.len()];
    for pattern in patterns {
        let is_name = cases.iter().any(|case| case.name == *pattern);
        let glob = glob::Pattern::new(pattern).ok();
        for (case, picked) in cases.iter().zip(&mut picked) {
            *picked |= if is_name {
                case.name == *pattern
            } else {
                case.name.contains(pattern) || glob.as_ref().is_some_and(|g| g.matches(&case.name))
            };
        }
    }
    let pairs = cases.iter().zip(picked);
    pairs
        .filter_map(|(case, picked)| picked.then_some(case))
        .collect()
}
