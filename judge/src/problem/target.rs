//! From what the user typed to a problem: a folder, a zip, a file of CPH's, a name in the library, or what FILE implies.

use super::implied::{holds_problem, implied_folder, in_library, own_folder};
use super::include::Included;
use super::owner::Owners;
use super::{Problem, Tenancy, cph, library, problem_toml, sources_in};
use crate::model::Refusal;
use crate::store::cache::Cache;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What a verb is to work on, as the user named it.
#[derive(Clone, Default)]
pub struct Target {
    /// DIR. Without it, the problem is the one that `sources` imply, or else the current folder.
    pub dir: Option<PathBuf>,
    /// The solutions under test. None of them is a case's file, or may serve as a reference.
    pub sources: Vec<PathBuf>,
    /// More files and folders that no solution may read.
    pub private: Vec<PathBuf>,
    pub fallback: Fallback,
    /// The command that judges it, from which a report makes the one that reruns a case.
    pub judge_command: Vec<OsString>,
    /// The command that searches it for a failing input, if there is one.
    pub stress_command: Option<Vec<OsString>>,
}

/// What a verb takes in place of a problem that is not there.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fallback {
    #[default]
    None,
    /// A DIR that does not exist yet is a problem without cases.
    NewFolder,
    /// The verb needs no cases, so a source whose problem is not known gets the rules of its folder.
    Defaults,
}

impl Target {
    pub(crate) fn problem(&self, cache: &Cache) -> Result<Problem> {
        match (&self.dir, self.sources.first()) {
            (Some(dir), _) => self.named(dir, cache),
            (None, None) => Problem::in_folder(&implied_folder(None)?),
            (None, Some(source)) if self.fallback == Fallback::Defaults && source.exists() => {
                match self.place() {
                    Ok(_) => implied(source, cache),
                    Err(_) => only_settings(own_folder(Some(source))),
                }
                .map_err(|error| Refusal::ProblemNotRead(format!("{error:#}")).into())
            }
            (None, Some(source)) => self.place().and_then(|_| implied(source, cache)),
        }
    }

    /// What an error calls the problem. It is empty if it is not known which one is meant.
    pub(crate) fn id(&self) -> String {
        self.place()
            .map_or(String::new(), |place| Problem::id_of(&place))
    }

    /// The zip that DIR names, if it names one.
    pub(crate) fn zip(&self) -> Option<&Path> {
        let is_zip = |file: &&Path| has_extension(file, "zip") || has_extension(file, "kpp");
        self.dir.as_deref().filter(is_zip)
    }

    /// Where a problem with the source's name was looked for in vain, to end an error with.
    pub(crate) fn not_found_suffix(&self) -> String {
        match (&self.dir, self.sources.first()) {
            (None, Some(source)) if in_library(&source.with_extension("")).is_none() => {
                library::not_found_suffix(source.file_stem().unwrap_or_default().as_ref())
            }
            _ => String::new(),
        }
    }

    /// DIR, or else the file in CPH or the folder that every source implies.
    pub(crate) fn place(&self) -> Result<PathBuf> {
        if let Some(dir) = &self.dir {
            return Ok(dir.clone());
        }
        let Some((first, others)) = self.sources.split_first() else {
            return implied_folder(None);
        };
        ensure!(
            first.exists(),
            "there is no file or folder {}",
            first.display()
        );
        let place_of =
            |source| cph::file_of(source).map_or_else(|| implied_folder(Some(source)), Ok);
        let place = place_of(first)?;
        for other in others.iter().filter(|other| other.exists()) {
            ensure!(
                place_of(other)? == place,
                "{} and {} have different cases: name one folder of them, as DIR",
                first.display(),
                other.display()
            );
        }
        Ok(place)
    }

    fn named(&self, dir: &Path, cache: &Cache) -> Result<Problem> {
        #[cfg(feature = "program")]
        if self.zip().is_some() {
            let name = dir.file_stem().unwrap_or_default().to_string_lossy();
            let unpack = |into: &Path| super::zip::unpack(dir, into);
            let mut problem =
                Problem::in_folder(&super::unpacked::folder(dir, &name, cache, unpack)?)?;
            problem.packed = Some(dir.into());
            return Ok(problem);
        }
        if has_extension(dir, "prob") {
            return only_cph(dir, cache);
        }
        if self.fallback == Fallback::NewFolder && !dir.exists() {
            let mut problem = Problem::without_settings(dir);
            problem.included = Included::in_place_of(dir)?;
            return Ok(problem);
        }
        // Only a name is looked up, such as `1654` or `koi/2019/2/high/1`. A path that leads nowhere is a slip.
        let is_name = !dir.to_string_lossy().ends_with(std::path::is_separator)
            && library::find(dir, dir).is_some();
        ensure!(
            dir.is_dir() || is_name,
            "{} is not a folder of cases{}",
            dir.display(),
            library::not_found_suffix(dir)
        );
        Problem::in_folder(dir)
    }
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.is_file()
        && file
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The rules in `problem.toml`, for a folder that may hold many problems. None of its files is a case.
fn only_settings(dir: &Path) -> Result<Problem> {
    let mut problem = Problem::without_settings("".as_ref());
    problem.layers.extend(problem_toml::read(dir)?);
    Ok(problem)
}

/// The problem that `source` is judged on without DIR: its cases in CPH, and those in the folder that it implies.
fn implied(source: &Path, cache: &Cache) -> Result<Problem> {
    let folder = implied_folder(Some(source));
    let Some(file) = cph::file_of(source) else {
        return Problem::in_folder(&folder?)?.with_namesake(source);
    };
    let is_shared = is_shared_in_cph(source)?
        && folder
            .as_ref()
            .is_ok_and(|dir| dir == own_folder(Some(source)));
    if let Some(dir) = folder.as_ref().ok().filter(|_| !is_shared) {
        let problem = Problem::in_folder(dir)?.with_namesake(source)?;
        // A folder whose files do not pair is an error here, and not a folder without cases.
        problem.case_files()?;
        if !problem.layers.is_empty() || problem.included.is_some() || holds_problem(dir) {
            return with_cph(problem, &file, cache);
        }
    }
    let mut problem = only_cph(&file, cache)?;
    problem.left_out_beside_cph = super::implied::loose_case_files(source);
    problem.root = own_folder(Some(source)).into();
    match folder {
        Ok(dir) => {
            problem.layers.splice(..0, problem_toml::read(&dir)?);
            problem.root = dir;
            if is_shared {
                problem.tenancy = Tenancy::Shared;
            }
        }
        Err(error) => problem.tenancy = Tenancy::Unknown(format!("{error:#}")),
    }
    Ok(problem)
}

fn only_cph(file: &Path, cache: &Cache) -> Result<Problem> {
    let (dir, layer) = cph::read(file, cache)?;
    Ok(Problem {
        layers: vec![layer],
        packed: Some(file.into()),
        ..Problem::without_settings(&dir)
    })
}

/// The problem in `folder`, with the cases in a `file` of CPH's, and its limits where the folder sets none.
fn with_cph(mut folder: Problem, file: &Path, cache: &Cache) -> Result<Problem> {
    let (cph_cases, mut settings) = cph::read_as_extra(file, cache)?;
    if folder.is_package() {
        // A package knows how its outputs are compared.
        settings.compare = None;
    }
    // A problem that was only looked up by its name is another one if it is from another site.
    let is_looked_up = folder.layers.iter().all(|layer| layer.include.is_none());
    if is_looked_up && settings.site.is_some_and(|site| site != folder.site()) {
        folder.included = None;
    }
    folder.layers.push(settings);
    Ok(Problem {
        cph_cases,
        ..folder
    })
}

/// Whether CPH has another problem in the folder of `source`. A case that lies there may then belong to either.
fn is_shared_in_cph(source: &Path) -> Result<bool> {
    let dir = own_folder(Some(source));
    let owners = Owners::new(dir, Some(source));
    let is_rival =
        |other: &PathBuf| owners.is_foreign_source(other) && cph::file_of(other).is_some();
    Ok(sources_in(dir)?.iter().any(is_rival))
}
