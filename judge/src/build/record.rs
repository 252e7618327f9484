//! What is stored with a finished build, to tell whether it still holds.

use super::binary::Binary;
use super::inputs::Inputs;
use super::recipe::Recipe;
use super::source::Source;
use super::toolchain::Compiled;
use super::warnings;
use crate::language::Family;
use crate::model::Note;
use crate::store::cache::{digest, digest_file};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use stars_base::units::MB;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The number changes with the meaning of a field, so that an older judge's builds are not used.
const FILE_NAME: &str = "record-2.json";
pub const LOCK: &str = "lock";

/// A file of this size or more is checked by its size and date alone. Hashing a precompiled header would take much of
/// the time that it saves.
const LARGE: u64 = 16 * MB;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub compiled: Compiled,
    pub inputs: Inputs,
    /// The user's own headers that the compiler read.
    pub own_headers: Vec<PathBuf>,
    pub binary: Binary,
    /// A digest of the build's folder, to notice if a cleaner or a crash has damaged it.
    contents: String,
}

impl Record {
    /// The record of the build in `dir`, if that is whole.
    pub fn load(dir: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(dir.join(FILE_NAME)).ok()?).ok()?;
        (record.contents == contents(dir)).then_some(record)
    }

    /// Like `load`, but only if all that the build depended on is known and unchanged.
    pub fn load_current(dir: &Path) -> Option<Self> {
        let mut record = Self::load(dir)?;
        (!record.inputs.has_unknown && record.inputs.are_unchanged()).then_some(record)
    }

    /// A digest that changes with whatever the build read besides its source.
    pub fn digest_of_inputs(&self) -> String {
        if self.inputs.has_unknown {
            // Then only the built program itself shows a change.
            return self.contents.clone();
        }
        self.inputs.digest()
    }

    /// Notes on what the build showed that matters when `source` is submitted.
    pub fn notes(&self, source: &Source, usual_standard: &str, recipe: &Recipe) -> Vec<Note> {
        let mut notes = Vec::new();
        let Compiled {
            standard,
            message,
            lacks_sanitizers,
            is_cpp14_fallback,
        } = &self.compiled;
        if *is_cpp14_fallback {
            notes.push(Note::BuiltAsCpp14);
        } else if standard != usual_standard {
            notes.push(Note::NeedsStandard(standard.clone()));
        }
        notes.extend(warnings::notes(message, source, recipe.flavour));
        if *lacks_sanitizers {
            notes.push(Note::NoSanitizers);
        }
        if let Some(header) = self.header_missing_online(source, recipe) {
            notes.push(Note::OwnHeader {
                header: source.shown_header(header),
                source: source.shown().into(),
            });
        }
        notes
    }

    /// The first of the user's own headers that the site does not have too.
    pub fn header_missing_online(&self, source: &Source, recipe: &Recipe) -> Option<&PathBuf> {
        let is_provided = |header: &PathBuf| {
            let folder = header
                .parent()
                .and_then(Path::file_name)
                .unwrap_or_default();
            // A path such as `../atcoder/dsu` does not lead to the site's copy.
            recipe.site.provides_headers_in(&folder.to_string_lossy())
                && !source.text.contains(&format!("/{}/", folder.display()))
        };
        self.own_headers.iter().find(|header| !is_provided(header))
    }

    /// Writes the record of the finished build in `dir`.
    pub fn save(
        dir: &Path,
        source: &Source,
        compiled: Compiled,
        inputs: Inputs,
        own_headers: Vec<PathBuf>,
    ) -> Result<Self> {
        let mut record = Self {
            compiled,
            inputs,
            own_headers,
            binary: Binary::default(),
            contents: contents(dir),
        };
        if source.language.family == Family::C {
            record.binary =
                Binary::read(&dir.join(format!("Main{EXE_SUFFIX}"))).unwrap_or_default();
        }
        let written = fs::write(dir.join(FILE_NAME), serde_json::to_vec(&record)?);
        written.with_context(|| format!("cannot write in {}", dir.display()))?;
        Ok(record)
    }
}

/// The files of the finished build in `dir`. The record is always among them, even if `dir` has just been deleted.
pub fn files(dir: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(dir).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    let paths = files.map(|entry| entry.into_path());
    paths.chain([dir.join(FILE_NAME)]).collect()
}

/// A digest of the files in `dir`, but for the record itself and any lock.
fn contents(dir: &Path) -> String {
    let entries = WalkDir::new(dir)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let mut all = String::new();
    for entry in entries.filter(|entry| {
        entry.file_type().is_file()
            && ![FILE_NAME, LOCK]
                .iter()
                .any(|name| entry.file_name() == *name)
    }) {
        let Ok(file) = entry.metadata() else { continue };
        let content = match file.len() {
            ..LARGE => digest_file(entry.path()).ok(),
            size => Some(format!("{size} {:?}", file.modified().ok())),
        };
        all += &format!("{:?}", (entry.file_name(), file.permissions(), content));
    }
    digest(all.as_bytes())
}
