//! A folder that may hold several problems, as `grade` takes.

use super::implied::holds_problem;
use super::owner::{has_settings, is_usual_folder};
use super::target::has_extension;
use crate::cases::{self, is_case_file};
use crate::store::is_same_file;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Each problem in `dir`, in order, but for the folders in `except`. That is `dir` itself if it has settings or a case at its top,
/// or only folders with names such as `tests`.
pub fn problems_in(dir: &Path, except: &[&Path]) -> Result<Vec<PathBuf>> {
    let mut entries = cases::entries(dir)?;
    entries.retain(|entry| !except.iter().any(|other| is_same_file(entry, other)));
    let is_case = |entry: &PathBuf| {
        entry.is_file()
            && entry.strip_prefix(dir).is_ok_and(is_case_file)
            && !cases::is_scratch(entry)
    };
    let is_one = has_settings(dir) || entries.iter().any(is_case);
    entries.retain(|entry| {
        has_extension(entry, "zip") || entry.is_dir() && (holds_problem(entry) || has_inputs(entry))
    });
    if is_one
        || entries
            .iter()
            .all(|entry| is_usual_folder(entry) && !has_settings(entry))
    {
        return Ok(vec![dir.into()]);
    }
    entries.sort_by_key(|entry| cases::natural(&entry.to_string_lossy()));
    Ok(entries)
}

/// A problem that is broken must be an error, and not be passed over.
fn has_inputs(dir: &Path) -> bool {
    cases::files(dir).map_or(true, |files| {
        files
            .iter()
            .any(|file| file.strip_prefix(dir).is_ok_and(is_case_file))
    })
}
