//! The folder of cases that is meant when the user names none.

use super::sources_in;
use crate::cases::{is_case_file, is_litter};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A folder with more entries than this that are no cases is not one problem's.
const MOST_STRANGERS: usize = 2000;

/// The folder beside `source` that has its stem's name, or else its own.
/// Without a source, the current folder.
pub fn implied_folder(source: Option<&Path>) -> Result<PathBuf> {
    let namesake = source.map(|source| source.with_extension(""));
    if let Some(dir) = namesake.filter(|dir| dir.is_dir()) {
        return Ok(dir);
    }
    let own = source.and_then(Path::parent).filter(|dir| *dir != "");
    let dir = own.unwrap_or(".".as_ref());
    ensure_one_problem(dir)?;
    Ok(dir.into())
}

/// Fails if `dir` seems to hold other problems' cases, or so many files that searching it would take long.
fn ensure_one_problem(dir: &Path) -> Result<()> {
    const ADVICE: &str = "name the folder of cases, as DIR";
    let shown = dir.canonicalize().unwrap_or(dir.into());
    let is_home = env::home_dir()
        .and_then(|home| home.canonicalize().ok())
        .as_ref()
        == Some(&shown);
    let stems = stems_of_sources(dir);
    let mut strangers = 0;
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    for entry in walk
        .filter_entry(|entry| !is_litter(entry.file_name()))
        .flatten()
    {
        let path = entry.path().strip_prefix(dir)?;
        let is_case = entry.file_type().is_file() && is_case_file(path);
        strangers += usize::from(!is_case);
        if strangers > MOST_STRANGERS || (is_home && entry.depth() > 1) {
            bail!(
                "{} holds more than one problem's files: {ADVICE}",
                shown.display()
            );
        }
        let top = path.iter().next().unwrap_or_default();
        if is_case && entry.depth() > 1 && (stems.contains(top) || is_problem_number(top)) {
            bail!(
                "{} may be a case of another problem: {ADVICE}",
                entry.path().display()
            );
        }
    }
    Ok(())
}

/// `a` for a source `a.cpp` in `dir`, whose cases would be in `a/`.
fn stems_of_sources(dir: &Path) -> BTreeSet<OsString> {
    let sources = sources_in(dir).into_iter();
    sources
        .filter_map(|path| Some(path.file_stem()?.to_owned()))
        .collect()
}

/// Whether a folder's name starts like a Baekjoon number, from 1000 up. A shorter number is more likely a subtask's.
fn is_problem_number(name: &OsStr) -> bool {
    let digits = name
        .as_encoded_bytes()
        .iter()
        .take_while(|byte| byte.is_ascii_digit());
    digits.count() >= 4
}
