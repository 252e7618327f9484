//! Joining a folder of cases with the cases that CPH, the VS Code extension, has for the same source.

use super::implied::{holds_problem, own_folder};
use super::owner::Owners;
use super::{Problem, cph, implied_folder, sources_in};
use crate::store::cache::Cache;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The problem in `folder`, with the cases in a `file` of CPH's, and its limits where the folder sets none.
pub fn with_cph(mut folder: Problem, file: &Path, cache: &Cache) -> Result<Problem> {
    let (cph_cases, mut settings) = cph::read_as_extra(file, cache)?;
    if folder.is_package() {
        // A package knows how its outputs are compared.
        settings.compare = None;
    }
    // A problem that was only looked up by its name is another one if it is from another site.
    if !folder.dir.is_dir() && settings.site.is_some_and(|site| site != folder.site()) {
        folder.included = None;
    }
    folder.layers.push(settings);
    let joined =
        Problem::new(&folder.dir, &folder.root, folder.layers).with_included(folder.included);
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
pub fn folder_beside_cph(source: &Path) -> Result<Option<Problem>> {
    let Ok(dir) = implied_folder(Some(source)) else {
        return Ok(None);
    };
    if is_shared_in_cph(&dir, source)? {
        return Ok(None);
    }
    let problem = Problem::open(&dir)?;
    // A folder whose files do not pair is an error here, and not a folder without cases.
    problem.case_files()?;
    Ok(
        (!problem.layers.is_empty() || problem.included.is_some() || holds_problem(&dir))
            .then_some(problem),
    )
}
