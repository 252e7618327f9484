//! Finding a problem's cases.

mod kinds;
mod layout;
mod order;
mod pairing;
pub mod reader;
mod walk;

pub use kinds::{is_archive, is_compiled, is_litter, is_source, looks_like_data};
pub use order::natural;
pub use pairing::{is_case_file, pair};
pub use walk::{OwnFiles, entries, files, files_except};

use crate::model::Fault;
use crate::text::composed;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) name: String,
    pub(crate) input: PathBuf,
    pub(crate) expected: PathBuf,
    /// False if the file `expected` does not exist. A checker or an interactor may do without it.
    pub(crate) has_answer: bool,
}

impl Case {
    pub(crate) fn new(name: &str, input: &Path, expected: &Path) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            expected: expected.into(),
            has_answer: true,
        }
    }

    /// This case, with an empty file at `spare` as its answer if it has none.
    pub(crate) fn or_empty(&self, spare: PathBuf) -> io::Result<Self> {
        if self.has_answer {
            return Ok(self.clone());
        }
        fs::write(&spare, "")?;
        Ok(Self {
            expected: spare,
            ..self.clone()
        })
    }

    /// The input's path in the problem's folder, without its extensions.
    pub fn name(&self) -> &str {
        &self.name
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
}

impl CaseFiles {
    /// The case, which is an error if it `needs_answer` and has none.
    pub(crate) fn complete(self, needs_answer: bool) -> Result<Case> {
        match &self.answer {
            Answer::Present(expected) => Ok(Case::new(&self.name, &self.input, expected)),
            Answer::Missing(wanted) if !needs_answer => Ok(Case {
                has_answer: false,
                ..Case::new(&self.name, &self.input, wanted)
            }),
            Answer::Missing(wanted) => bail!(Fault::Unanswered {
                input: self.input,
                wanted: wanted.clone()
            }),
        }
    }
}

/// The case called `name`, in any letter case, as files are paired.
pub fn named<'a>(cases: &'a [CaseFiles], name: &str) -> Option<&'a CaseFiles> {
    let name = composed(name).to_lowercase();
    cases
        .iter()
        .find(|case| composed(&case.name).to_lowercase() == name)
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
