//! The cases that are meant when the user names no DIR.

use super::owner::Owners;
use super::{Problem, cph, sources_in};
use crate::cases::{self, Answer, is_case_file, is_compiled, is_litter};
use crate::model::Note;
use crate::store::cache::Cache;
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
    let dir = own_folder(source);
    let mut owners = Owners::new(dir, source);
    if let Some(input) = inputs(dir)?
        .iter()
        .find(|input| owners.is_foreign_case(input))
    {
        bail!(
            "{} may be a case of another problem: {ADVICE}",
            input.display()
        );
    }
    Ok(dir.into())
}

fn own_folder(source: Option<&Path>) -> &Path {
    let parent = source.and_then(Path::parent).filter(|dir| *dir != "");
    parent.unwrap_or(".".as_ref())
}

/// The problem that `source` is judged on without DIR: its cases in CPH, and those in the folder that it implies.
pub fn implied_problem(source: &Path, cache: &Cache) -> Result<Problem> {
    let Some(file) = cph::file_of(source) else {
        return Problem::open(&implied_folder(Some(source))?);
    };
    if let Some(folder) = folder_beside_cph(source)? {
        return with_cph(folder, &file, cache);
    }
    let (dir, mut settings) = cph::read(&file, cache)?;
    let left_out = loose_case_files(source);
    if !left_out.is_empty() {
        settings.notes.push(Note::LeftOutBesideCph(left_out));
    }
    Ok(Problem {
        packed: Some(file),
        ..Problem::new(&dir, &dir, vec![settings])
    })
}

/// The problem in `folder`, with the cases in a `file` of CPH's, and its limits where the folder sets none.
pub fn with_cph(mut folder: Problem, file: &Path, cache: &Cache) -> Result<Problem> {
    let (cph_cases, mut settings) = cph::read_as_extra(file, cache)?;
    if folder.is_package() {
        // A package knows how its outputs are compared.
        settings.compare = None;
    }
    folder.layers.push(settings);
    let joined = Problem::new(&folder.dir, &folder.root, folder.layers);
    Ok(Problem {
        cph_cases,
        ..joined
    })
}

/// Whether `dir` is the own folder of `source`, and has another problem of CPH's. A case that `stress` saved there may
/// then belong to either.
pub fn is_shared_in_cph(dir: &Path, source: &Path) -> Result<bool> {
    if dir != own_folder(Some(source)) {
        return Ok(false);
    }
    let owners = Owners::new(dir, Some(source));
    let is_rival =
        |other: &PathBuf| owners.is_foreign_source(other) && cph::file_of(other).is_some();
    Ok(sources_in(dir)?.iter().any(is_rival))
}

/// The folder that a source in CPH implies, if it has settings or cases that are surely that source's.
fn folder_beside_cph(source: &Path) -> Result<Option<Problem>> {
    let Ok(dir) = implied_folder(Some(source)) else {
        return Ok(None);
    };
    if is_shared_in_cph(&dir, source)? {
        return Ok(None);
    }
    let problem = Problem::open(&dir)?;
    // An `input.txt` without an answer is only there to try things out.
    let cases = problem.case_files()?;
    let has_case = cases
        .iter()
        .any(|case| !matches!(case.answer, Answer::Missing(_)));
    Ok((has_case || !problem.layers.is_empty()).then_some(problem))
}

/// The case files beside `source`, and in subfolders, that may be its own.
fn loose_case_files(source: &Path) -> Vec<PathBuf> {
    let dir = own_folder(Some(source));
    let mut owners = Owners::new(dir, Some(source));
    // Where the whole folder is too large to search, its top still has what `add` and `stress` saved.
    let mut files = inputs(dir).unwrap_or_else(|_| {
        let mut files = cases::entries(dir).unwrap_or_default();
        files.retain(|file| file.is_file() && file.strip_prefix(dir).is_ok_and(is_case_file));
        files
    });
    files.retain(|file| !is_compiled(file) && !owners.is_foreign_case(file));
    files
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
