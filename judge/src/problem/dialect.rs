//! How a package says that its own programs are built.

use super::is_known_source;
use crate::language::Language;
use crate::store::is_same_file;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What a package says about one source. What it leaves out follows from the source's extension.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// The language's name, such as `PyPy`. The judge may not know it.
    pub language: Option<&'static str>,
    /// The standard to try first, such as `-std=gnu++23`.
    pub standard: Option<&'static str>,
    /// The folder in which the package keeps `testlib.h`.
    pub testlib: Option<PathBuf>,
    pub constants: Constants,
}

/// Each placeholder, such as `{{max_n}}`, with its text.
#[derive(Clone, Debug, Default)]
pub struct Constants(pub BTreeMap<String, String>);

impl Constants {
    pub fn fill(&self, text: &str) -> String {
        self.0
            .iter()
            .fold(text.into(), |text, (placeholder, value)| {
                text.replace(placeholder, value)
            })
    }
}

/// The dialect of each of a package's programs, by the path of its source.
#[derive(Clone, Debug, Default)]
pub struct Dialects(BTreeMap<PathBuf, Dialect>);

impl Dialects {
    pub fn insert(&mut self, source: &Path, dialect: Dialect) {
        self.0.insert(source.into(), dialect);
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// The dialect of `source`, however its path is written.
    pub fn of(&self, source: &Path) -> Option<&Dialect> {
        let is_source = |path: &&PathBuf| is_same_file(path, source);
        self.0
            .get(source)
            .or_else(|| self.0.get(self.sources().find(is_source)?))
    }

    pub fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// Whether the judge knows the language of `source`. It may still not be installed.
    pub fn knows_language(&self, source: &Path) -> bool {
        match self.of(source).and_then(|dialect| dialect.language) {
            Some(name) => Language::named(name).is_ok(),
            None => is_known_source(source),
        }
    }
}
