//! The cases that are meant when the user names no DIR.

use super::owner::{Owners, has_settings, is_tool};
use super::{Problem, formats, library, sources_in};
use crate::cases::{self, Case, is_case_file, is_compiled, is_litter};
use anyhow::{Result, bail};
use std::env;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A folder with more entries than this that are no cases is not one problem's.
const MOST_STRANGERS: usize = 2000;

const ADVICE: &str = "name the folder of cases, as DIR";

/// The folder beside `source` that has its stem's name, or else its own. Without a source, the current folder.
///
/// If neither holds a problem and `STARS_JUDGE_PROBLEMS` has one with the stem's name, it is the first although
/// that does not exist. `Problem::in_folder` then looks it up.
pub fn implied_folder(source: Option<&Path>) -> Result<PathBuf> {
    let namesake = source.map(|source| source.with_extension(""));
    if let Some(dir) = namesake.as_ref().filter(|dir| dir.is_dir()) {
        return Ok(dir.into());
    }
    let dir = own_folder(source);
    let checked = ensure_one_problem(dir, source);
    if let Some(namesake) = namesake.filter(|namesake| in_library(namesake).is_some())
        && (checked.is_err() || !holds_problem(dir))
    {
        return Ok(namesake);
    }
    checked.map(|()| dir.into())
}

/// The source that is meant when the user names none: the current folder's only one, or its only one that is no tool.
/// It is an error if there are several.
pub fn lone_source() -> Result<Option<PathBuf>> {
    let mut sources = sources_in(".".as_ref())?;
    if !sources.iter().all(|source| is_tool(source)) {
        sources.retain(|source| !is_tool(source));
    }
    let mut names = sources
        .iter()
        .flat_map(|source| source.file_name())
        .map(PathBuf::from);
    match (names.next(), names.next()) {
        (Some(a), Some(b)) => bail!(
            "this folder has {} sources, such as {} and {}: name the FILE to judge, or see --help",
            sources.len(),
            a.display(),
            b.display()
        ),
        (only, _) => Ok(only),
    }
}

/// The problem in `STARS_JUDGE_PROBLEMS` that has the name of the folder `namesake`.
pub fn in_library(namesake: &Path) -> Option<PathBuf> {
    library::find(namesake.file_name()?.as_ref(), namesake)
}

/// Fails if `dir` has cases that may not be those of `source`.
fn ensure_one_problem(dir: &Path, source: Option<&Path>) -> Result<()> {
    let mut inputs = inputs(dir)?;
    // Settings may bring cases too, with `include` or with generators.
    if inputs.is_empty() && !has_settings(dir) {
        inputs.extend(
            cases::files(dir)?
                .into_iter()
                .filter(|file| formats::is_settings(file)),
        );
    }
    drop_ignored(dir, &mut inputs);
    let mut owners = Owners::new(dir, source);
    match inputs.iter().find(|input| owners.is_foreign_case(input)) {
        Some(input) => bail!(
            "{} may be a case of another problem: {ADVICE}",
            input.display()
        ),
        None => Ok(()),
    }
}

/// Whether `dir` has settings or a case. An `input.txt` without an answer is only there to try things out.
pub fn holds_problem(dir: &Path) -> bool {
    let has_answer = |case: &Case| !case.lacks_answer();
    let cases = Problem::without_settings(dir).case_files();
    has_settings(dir) || cases.is_ok_and(|cases| cases.iter().any(has_answer))
}

pub fn own_folder(source: Option<&Path>) -> &Path {
    let parent = source.and_then(Path::parent).filter(|dir| *dir != "");
    parent.unwrap_or(".".as_ref())
}

/// The case files beside `source`, and in subfolders, that may be its own.
pub fn loose_case_files(source: &Path) -> Vec<PathBuf> {
    let dir = own_folder(Some(source));
    let mut owners = Owners::new(dir, Some(source));
    // Where the whole folder is too large to search, its top still has what `add` and `stress` saved.
    let mut files = inputs(dir).unwrap_or_else(|_| {
        let mut files = cases::entries(dir).unwrap_or_default();
        files.retain(|file| file.is_file() && file.strip_prefix(dir).is_ok_and(is_case_file));
        files
    });
    let is_scratch = |file: &Path| {
        cases::is_scratch(file)
            && cases::answer_beside(dir, file).is_ok_and(|answer| !answer.exists())
    };
    files.retain(|file| !is_compiled(file) && !is_scratch(file) && !owners.is_foreign_case(file));
    drop_ignored(dir, &mut files);
    files
}

/// Drops those of the `files` in `dir` that its `problem.toml` ignores. An error in that file is left for its reader.
fn drop_ignored(dir: &Path, files: &mut Vec<PathBuf>) {
    let mut problem = Problem::without_settings(dir);
    problem
        .layers
        .extend(formats::problem_toml::read(dir).unwrap_or_default());
    let is_ignored = problem.is_ignored();
    files.retain(|file| !is_ignored(file) && !is_ignored(&file.with_extension("")));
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
    let real = dunce::canonicalize(dir).unwrap_or(dir.into());
    let home = env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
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
