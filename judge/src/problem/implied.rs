//! The folder of cases that is meant when the user names none.

use super::owner::Owners;
use crate::cases::{self, is_case_file, is_litter};
use anyhow::{Result, bail};
use std::env;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A folder with more entries than this that are no cases is not one problem's.
const MOST_STRANGERS: usize = 2000;

const ADVICE: &str = "name the folder of cases, as DIR";

/// The folder beside `source` that has its stem's name, or else its own.
/// Without a source, the current folder.
pub fn implied_folder(source: Option<&Path>) -> Result<PathBuf> {
    let namesake = source.map(|source| source.with_extension(""));
    if let Some(dir) = namesake.filter(|dir| dir.is_dir()) {
        return Ok(dir);
    }
    let own = source.and_then(Path::parent).filter(|dir| *dir != "");
    let dir = own.unwrap_or(".".as_ref());
    if let Some(input) = Owners::new(dir, source).first_foreign(&inputs(dir)?) {
        bail!(
            "{} may be a case of another problem: {ADVICE}",
            input.display()
        );
    }
    Ok(dir.into())
}

/// The inputs of the cases below `dir`.
fn inputs(dir: &Path) -> Result<Vec<PathBuf>> {
    let files = case_files(dir)?;
    Ok(match cases::pair(dir, files.clone()) {
        Ok(paired) => paired.cases.into_iter().map(|case| case.input).collect(),
        // The file that does not pair may be one that judging leaves out, such as the judge's own report.
        Err(_) => files,
    })
}

/// The files below `dir` that are named like half of a case. Fails if the search would take long.
fn case_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let real = dir.canonicalize().unwrap_or(dir.into());
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    let is_home = home.as_ref() == Some(&real);
    let mut files = Vec::new();
    let mut strangers = 0;
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    for entry in walk
        .filter_entry(|entry| !is_litter(entry.file_name()))
        .flatten()
    {
        if entry.file_type().is_file() && is_case_file(entry.path().strip_prefix(dir)?) {
            files.push(entry.path().to_owned());
        } else {
            strangers += 1;
        }
        if strangers > MOST_STRANGERS || (is_home && entry.depth() > 1) {
            bail!(
                "{} holds more than one problem's files: {ADVICE}",
                real.display()
            );
        }
    }
    Ok(files)
}
