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
use crate::units::MB;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const FILE_NAME: &str = "record.json";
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
        if self.binary.calls_system && recipe.site.facts().has_baekjoons_rules {
            notes.push(Note::CallsSystem);
        }
        let Compiled {
            standard,
            message,
            lacks_sanitizers,
            ..
        } = &self.compiled;
        if standard != usual_standard {
            notes.push(Note::NeedsStandard(standard.clone()));
        }
        notes.extend(warnings::notes(message, source, recipe.flavour));
        if *lacks_sanitizers {
            notes.push(Note::NoSanitizers);
        }
        if let Some(header) = self
            .own_headers
            .first()
            .and_then(|header| header.strip_prefix(&source.beside).ok())
        {
            notes.push(Note::OwnHeader(header.into()));
        }
        notes
    }

    /// Writes the record of the finished build in `dir`. The compiler says that it read the `listed` files.
    pub fn save(
        dir: &Path,
        source: &Source,
        compiled: Compiled,
        inputs: Inputs,
        listed: &[PathBuf],
    ) -> Result<Self> {
        let mut record = Self {
            compiled,
            inputs,
            own_headers: Vec::new(),
            binary: Binary::default(),
            contents: contents(dir),
        };
        if source.language.family == Family::C {
            record.own_headers = own_headers(source, listed);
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

/// Those of `headers` that are below the source's folder, except those of a compiler that is installed there.
fn own_headers(source: &Source, headers: &[PathBuf]) -> Vec<PathBuf> {
    let is_compilers = |part: &OsStr| {
        ["c++", "gcc", "clang", "sysroot"]
            .iter()
            .any(|name| part == *name)
    };
    let is_own = |header: &&PathBuf| {
        header
            .strip_prefix(&source.beside)
            .is_ok_and(|rest| !rest.iter().any(is_compilers))
    };
    headers.iter().filter(is_own).cloned().collect()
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
