//! The table of languages.

pub mod java;
pub mod python;
mod template;
pub mod tokens;

pub use template::{Blank, Template};

use crate::units::MB;
use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub name: String,
    pub family: Family,
    /// The first is the one that the compiler is given.
    pub extensions: Vec<String>,
    /// Sees past a version manager's shim: prints the real interpreter's path.
    #[serde(default)]
    pub probe: Vec<String>,
    /// The arguments that make the compiler print its version.
    #[serde(default)]
    pub version: Vec<String>,
    pub build: Template,
    /// Added where the compiler refuses what the online judge's older one only warns of.
    #[serde(default)]
    pub permissive: Vec<String>,
    /// More files for the build's folder, by name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// A program that does nothing, to tell a broken toolchain from a broken source.
    pub empty: String,
    /// Tried in order. The online judge offers each as a language of its own.
    #[serde(default)]
    standards: Vec<String>,
    pub run: Template,
    /// In seconds.
    #[serde(default)]
    time: Extra,
    /// In MB.
    #[serde(default)]
    memory: Extra,
}

/// Languages whose sources and error messages look alike.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    C,
    Java,
    Node,
    Python,
    Rust,
}

/// A problem's limit of x becomes `times` × x + `plus`.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Extra {
    times: u8,
    plus: u16,
}

impl Default for Extra {
    fn default() -> Self {
        Self { times: 1, plus: 0 }
    }
}

#[derive(Deserialize)]
struct Table {
    language: Vec<Language>,
}

impl Language {
    pub fn all() -> Result<&'static [Self]> {
        static TABLE: LazyLock<Result<Table, toml::de::Error>> =
            LazyLock::new(|| toml::from_str(include_str!("languages.toml")));
        match &*TABLE {
            Ok(table) => Ok(&table.language),
            Err(error) => Err(anyhow!("languages.toml: {error}")),
        }
    }

    /// The language that a file's extension names.
    pub fn of(source: &Path) -> Result<&'static Self> {
        let (all, extension) = (Self::all()?, source.extension().unwrap_or_default());
        let fits = |known: &String| extension.eq_ignore_ascii_case(known);
        let Some(language) = all.iter().find(|each| each.extensions.iter().any(fits)) else {
            let known: Vec<_> = all.iter().map(|each| each.extensions.join(" .")).collect();
            bail!(
                "cannot tell the language of {}: the known extensions are .{}. \
                 Judge any other program with `-- COMMAND`",
                source.display(),
                known.join(" .")
            );
        };
        Ok(language)
    }

    /// What `{standard}` is tried as. There is always at least one.
    pub fn standards(&self) -> Vec<&str> {
        match self.standards.is_empty() {
            true => vec![""],
            false => self.standards.iter().map(String::as_str).collect(),
        }
    }

    /// A problem's time limit with this language's allowance.
    pub fn allow_time(&self, time: Duration) -> Duration {
        time * self.time.times.into() + Duration::from_secs(self.time.plus.into())
    }

    /// The same for memory, in bytes.
    pub fn allow_memory(&self, memory: u64) -> u64 {
        memory * u64::from(self.memory.times) + MB * u64::from(self.memory.plus)
    }
}

impl Family {
    /// Whether `stderr` has an uncaught error that the online judge counts as MLE.
    pub fn reports_no_memory(self, stderr: &str) -> bool {
        let is_report = |line: &str| {
            line.starts_with("Exception") && line.contains(" java.lang.OutOfMemoryError")
        };
        self == Self::Java && stderr.lines().any(is_report)
    }

    /// Whether `stderr` has what the runtime prints for an uncaught error.
    pub fn reports_crash(self, stderr: &str) -> bool {
        let marks: &[&str] = match self {
            Self::C => &[],
            Self::Java => &[
                "Exception in thread \"",
                "Error: Could not find",
                "Error: Main method",
            ],
            Self::Node => &["    at ", "(Use `node --trace-uncaught"],
            Self::Python => &["Traceback (most recent call last)"],
            Self::Rust => &["thread '"],
        };
        let is_marked = |line: &str| marks.iter().any(|mark| line.starts_with(mark));
        stderr.lines().any(is_marked)
    }
}
