//! The formats that a problem may come in. Each reads into one [`Layer`].
//!
//! To add a package format, write a module with a `read` function and add it to [`PACKAGES`].

pub mod companion;
pub mod cph;
mod kattis;
mod points_table;
mod polygon;
pub mod problem_toml;
mod testcase_ac;
#[cfg(test)]
mod tests;
mod unknown_keys;
pub mod yaml;

use super::Layer;
use crate::cases;
use crate::model::Note;
use anyhow::Result;
use stars_base::text;
use std::path::{Path, PathBuf};

struct PackageFormat {
    /// The file at the top of such a package.
    settings_file: &'static str,
    /// Gets the path of that file, which may not exist. It returns `None` if the folder turns out to be no such package.
    read: fn(&Path) -> Result<Option<Layer>>,
}

const PACKAGES: [PackageFormat; 3] = [
    PackageFormat {
        settings_file: "problem.yaml",
        read: kattis::read,
    },
    PackageFormat {
        settings_file: "problem.xml",
        read: polygon::read,
    },
    PackageFormat {
        settings_file: testcase_ac::SETTINGS_FILE,
        read: testcase_ac::read,
    },
];

/// A misspelling, and the settings of DMOJ, UOJ and DOMjudge.
const FOREIGN_SETTINGS: [&str; 4] = [
    "problem.yml",
    "init.yml",
    "problem.conf",
    "domjudge-problem.ini",
];
/// Those of Hydro, CMS, LibreOJ and Library Checker.
const PLAINLY_NAMED_SETTINGS: [&str; 4] = ["config.yaml", "task.yaml", "data.yml", "info.toml"];

/// The folder that has the settings of the problem in `dir`, and its layers in order of precedence.
pub fn read(dir: &Path) -> Result<(PathBuf, Vec<Layer>)> {
    let layers = [problem_toml::read(dir)?, read_package(dir)?];
    let mut layers: Vec<_> = layers.into_iter().flatten().collect();
    if layers.is_empty()
        && let Some(inner) = only_problem_below(dir)
    {
        // This problem.toml may be another tool's, and its folder is then refused.
        if let Ok(Some(mut layer)) = problem_toml::read(&inner) {
            let file = layer.file().map(PathBuf::from);
            layer.notes.extend(file.map(Note::SettingsBelow));
            layers.push(layer);
        }
        layers.extend(read_package(&inner)?);
        if !layers.is_empty() {
            return Ok((inner, layers));
        }
    }
    Ok((dir.into(), layers))
}

fn read_package(dir: &Path) -> Result<Option<Layer>> {
    for format in PACKAGES {
        if let Some(layer) = (format.read)(&dir.join(format.settings_file))? {
            return Ok(Some(layer));
        }
    }
    Ok(None)
}

/// The folder below `dir` that has all the settings and all the cases, as unzipping leaves them.
fn only_problem_below(dir: &Path) -> Option<PathBuf> {
    cases::entries(dir)
        .ok()?
        .iter()
        .find(|entry| entry.is_dir())?;
    let mut outside = cases::files(dir).ok()?;
    let settings = outside.iter().filter(|file| is_settings(file));
    let topmost = settings.min_by_key(|file| file.components().count())?;
    let inner = topmost.parent()?.to_owned();
    outside.retain(|file| !file.starts_with(&inner));
    let has_other_settings = outside.iter().any(|file| is_settings(file));
    let has_other_cases = !cases::pair(dir, outside).ok()?.cases.is_empty();
    (inner != dir && !has_other_settings && !has_other_cases).then_some(inner)
}

/// The settings of the packages that `dir` lies in, as when it is a package's `data/secret`.
pub fn packages_above(dir: &Path) -> Vec<PathBuf> {
    let real = dunce::canonicalize(dir).unwrap_or_default();
    let above = real.ancestors().skip(1).take(3);
    let files = above.flat_map(|dir| PACKAGES.map(|format| dir.join(format.settings_file)));
    files
        .filter(|file| file.is_file() && is_settings(file))
        .collect()
}

/// Whether a file has the name of the settings in a format that the judge reads.
pub fn is_settings(path: &Path) -> bool {
    // Other tools have files of this name too.
    if path.ends_with(testcase_ac::SETTINGS_FILE) {
        return testcase_ac::is_settings(path);
    }
    let is_packages = |format: &PackageFormat| path.ends_with(format.settings_file);
    problem_toml::is_settings(path) || PACKAGES.iter().any(is_packages)
}

pub fn is_foreign_settings(path: &Path) -> bool {
    // Any program may have a file with such a plain name, so one must speak of tests too.
    let is_of_tests = || {
        let text = text::head(path, 64 * 1024).to_lowercase();
        ["time", "memory", "checker", "subtask", "cases"]
            .iter()
            .any(|word| text.contains(word))
    };
    let is_any = |names: &[&str]| names.iter().any(|name| path.ends_with(name));
    is_any(&FOREIGN_SETTINGS) || is_any(&PLAINLY_NAMED_SETTINGS) && is_of_tests()
}
