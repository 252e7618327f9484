//! Problems in other judges' formats, read where they are.

pub mod companion;
pub mod cph;
mod kattis;
mod polygon;
pub mod problem_toml;
#[cfg(test)]
mod tests;
mod yaml;

use crate::cases::{CaseFiles, is_litter};
use crate::compare::Leniency;
use crate::model::{Format, Note, Protocol};
use crate::run::Files;
use crate::site::Site;
use crate::units::{Size, Time};
use anyhow::Result;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Package {
    /// The file of settings.
    pub file: PathBuf,
    pub format: Format,
    pub title: Option<String>,
    pub time: Option<Time>,
    pub memory: Option<Size>,
    pub output: Option<Size>,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
    /// By the case's name, where no program decides.
    pub leniencies: BTreeMap<String, Leniency>,
    pub files: Files,
    pub cases: Vec<CaseFiles>,
    pub notes: Vec<Note>,
    /// Polygon's solutions, with their tags.
    pub tagged: Vec<(PathBuf, String)>,
    /// Without a time limit, Kattis takes the slowest accepted solution's time, times this.
    pub time_factor: f64,
}

/// A checker or an interactor, not yet built.
#[derive(Clone, Debug)]
pub struct Helper {
    pub source: PathBuf,
    pub protocol: Protocol,
    /// What is added to its command line, by the case's name.
    pub arguments: BTreeMap<String, Vec<String>>,
}

impl Helper {
    pub fn new(source: PathBuf, protocol: Protocol) -> Self {
        Self {
            source,
            protocol,
            arguments: BTreeMap::new(),
        }
    }

    pub fn arguments(&self, case: &str) -> impl Iterator<Item = OsString> {
        self.arguments
            .get(case)
            .into_iter()
            .flatten()
            .map(Into::into)
    }
}

impl Package {
    fn new(file: PathBuf, format: Format) -> Self {
        Self {
            file,
            format,
            title: None,
            time: None,
            memory: None,
            output: None,
            checker: None,
            interactor: None,
            leniencies: BTreeMap::new(),
            files: Files::default(),
            cases: Vec::new(),
            notes: Vec::new(),
            tagged: Vec::new(),
            time_factor: if format == Format::KattisLegacy {
                5.0
            } else {
                2.0
            },
        }
    }

    /// The package in `dir`, or in its only folder, as unzipping leaves it.
    pub fn find(dir: &Path) -> Result<Option<Self>> {
        let inner = unwrapped(dir);
        match kattis::read(&inner)? {
            None => polygon::read(&inner),
            found => Ok(found),
        }
    }

    pub fn site(&self) -> Site {
        match self.format {
            Format::KattisLegacy | Format::Kattis => Site::Kattis,
            Format::Polygon => Site::Codeforces,
        }
    }
}

/// The only thing in `dir`, if that is a folder, or else `dir`.
pub fn unwrapped(dir: &Path) -> PathBuf {
    match &entries(dir)[..] {
        [only] if only.is_dir() => only.clone(),
        _ => dir.into(),
    }
}

/// What is in `dir` itself, in order and without litter.
pub fn entries(dir: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(dir).into_iter().flatten().flatten();
    let mut paths: Vec<_> = all
        .filter(|entry| !is_litter(&entry.file_name()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}
