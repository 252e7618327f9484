//! The table of languages.

pub mod bounds;
pub mod directives;
pub mod functions;
pub mod java;
pub mod licence;
pub mod python;
mod table;
mod template;
pub mod tokens;
pub mod trace;

pub use table::{config_folder, users_file};
pub use template::{Blank, Template};

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use stars_base::units::MB;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

/// An entry of `languages.toml`. docs/languages.md describes the keys for users.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    pub name: String,
    /// More names for `--language`, besides the extensions.
    aliases: Vec<String>,
    pub family: Family,
    /// The extensions of its sources, without dots. The copy that is compiled gets the first.
    pub extensions: Vec<String>,
    /// A command that prints the real interpreter's path, since the one on `PATH` may be a version manager's shim.
    pub probe: Vec<String>,
    /// Program names to try in the probe first on Windows, where `python3` is often only the Store's stub.
    pub windows_names: Vec<String>,
    /// The flags that set the size of the stack on Windows and macOS, where the linker does that.
    pub stack: Option<StackFlags>,
    /// The arguments that make the compiler print its version.
    pub version: Vec<String>,
    /// The command that compiles or checks a source. It is empty if there is nothing to do.
    pub build: Template,
    /// Whether `build` reads nothing but the sources that it is given, and what it lists in `Main.d`. Otherwise a build
    /// is never reused, except in the C family, whose includes the judge follows.
    pub reads_only_sources: bool,
    /// Flags that are added if the compiler refuses what the online judge's older one only warns of.
    pub permissive: Vec<String>,
    /// Flags that are added for a debug build.
    pub debug: Vec<String>,
    /// Flags that `stress` uses in place of `debug`, since those are too slow for large inputs.
    pub quick_debug: Vec<String>,
    /// The sanitizers' flags, which are added for a debug build unless the compiler lacks them.
    pub sanitizers: Vec<String>,
    /// Variables that are added to the environment of a debug build's program.
    pub debug_variables: BTreeMap<String, String>,
    /// Whether its compiler takes GCC's flags for a precompiled `bits/stdc++.h`. If so, the judge also puts its own
    /// copy of that header in the build's `spare` folder, for compilers that have none.
    pub precompiles: bool,
    /// For C and C++, the folders that have the user's own headers. They are absolute once the table is loaded.
    pub libraries: Vec<PathBuf>,
    /// More files for the build's folder, by name.
    pub files: BTreeMap<String, String>,
    /// A program that does nothing, to tell a broken toolchain from a broken source.
    pub empty: Option<String>,
    /// The flags for its standards, such as `-std=gnu++17`, which are tried in order. The online judge offers each as
    /// a language of its own.
    standards: Vec<String>,
    /// The command that runs a built program.
    pub run: Template,
    /// What to install on Debian or Ubuntu if it is missing.
    pub debian_package: Option<String>,
    /// The language to suggest after a TLE.
    pub faster: Option<String>,
    /// The language's extra time, with `plus` in seconds.
    time: LimitFormula,
    /// The language's extra memory, with `plus` in MB.
    memory: LimitFormula,
}

/// For each kind of linker, the start of the flag that sets the stack's size. The number of bytes follows it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StackFlags {
    pub gnu: String,
    pub msvc: String,
    pub apple: Option<String>,
}

/// Languages whose sources and error messages look alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    C,
    Go,
    Java,
    Kotlin,
    Node,
    Python,
    Rust,
    #[default]
    Other,
}

/// A problem's limit of x becomes `times` × x + `plus`.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LimitFormula {
    times: u8,
    plus: u16,
}

impl Default for LimitFormula {
    fn default() -> Self {
        Self { times: 1, plus: 0 }
    }
}

impl Language {
    pub fn all() -> Result<&'static [Self]> {
        static TABLE: LazyLock<Result<Vec<Language>>> = LazyLock::new(table::load);
        TABLE.as_deref().map_err(|error| anyhow!("{error:#}"))
    }

    /// The language that a file's extension names.
    pub fn of(source: &Path) -> Result<&'static Self> {
        let all = Self::all()?;
        let Some(language) = all.iter().find(|each| each.has_extension(source)) else {
            let mut known: Vec<_> = all.iter().map(|each| each.extensions.join(" .")).collect();
            known.dedup();
            bail!(
                "cannot tell the language of {}: the known extensions are .{}. \
                 Name it with --language, or judge any other program with `-- COMMAND`",
                source.display(),
                known.join(" .")
            );
        };
        Ok(language)
    }

    /// Whether `source` has one of its extensions, in any letter case.
    pub fn has_extension(&self, source: &Path) -> bool {
        let extension = source.extension().unwrap_or_default();
        self.extensions
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// The language with this name, alias or extension, in any letter case.
    pub fn named(name: &str) -> Result<&'static Self> {
        let all = Self::all()?;
        let fits = |known: &String| known.eq_ignore_ascii_case(name);
        let by_other_name = |each: &&Self| each.aliases.iter().chain(&each.extensions).any(fits);
        let by_name = all.iter().find(|each| fits(&each.name));
        by_name.or(all.iter().find(by_other_name)).with_context(|| {
            let known = Vec::from_iter(all.iter().map(|each| each.name.as_str()));
            format!(
                "there is no language {name}: choose from {}",
                known.join(", ")
            )
        })
    }

    /// The values to try for `{standard}`, in order. There is always at least one.
    pub fn standards(&self) -> Vec<&str> {
        if self.standards.is_empty() {
            return vec![""];
        }
        self.standards.iter().map(String::as_str).collect()
    }

    /// A problem's time limit with this language's allowance.
    pub fn allow_time(&self, time: Duration) -> Duration {
        time * self.time.times.into() + Duration::from_secs(self.time.plus.into())
    }

    /// A problem's memory limit with this language's allowance, in bytes.
    pub fn allow_memory(&self, memory: u64) -> u64 {
        memory * u64::from(self.memory.times) + MB * u64::from(self.memory.plus)
    }
}

impl Family {
    /// Whether the verb `trace` can follow its calls.
    pub fn can_be_traced(self) -> bool {
        matches!(self, Self::Python | Self::C | Self::Rust)
    }

    /// Whether `stderr` has an uncaught error that the online judge counts as MLE.
    pub fn reports_no_memory(self, stderr: &str) -> bool {
        let is_report = |line: &str| {
            line.starts_with("Exception") && line.contains(" java.lang.OutOfMemoryError")
        };
        matches!(self, Self::Java | Self::Kotlin) && stderr.lines().any(is_report)
    }

    /// Whether `stderr` has what the runtime prints for an uncaught error.
    pub fn reports_crash(self, stderr: &str) -> bool {
        let marks: &[&str] = match self {
            Self::C | Self::Other => &[],
            Self::Go => &["panic: ", "fatal error: "],
            Self::Java | Self::Kotlin => &[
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
