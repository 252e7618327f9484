//! What is stored with a finished build, to tell whether it still holds.

use super::binary::Binary;
use super::recipe::Recipe;
use super::source::Source;
use super::toolchain::Compiled;
use super::warnings;
use crate::language::Family;
use crate::model::Note;
use crate::store::cache::{digest, digest_file};
use crate::text;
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
    /// Each header that was included, and its digest.
    pub headers: Vec<(PathBuf, Option<String>)>,
    pub binary: Binary,
    /// A digest of the build's folder, to notice if a cleaner or a crash has damaged it.
    contents: String,
}

impl Record {
    /// The record of the build in `dir`, if that is whole and no header has changed.
    pub fn load(dir: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(dir.join(FILE_NAME)).ok()?).ok()?;
        let is_unchanged = record
            .headers
            .iter()
            .all(|(header, old)| old.is_some() && *old == hash(header));
        (is_unchanged && record.contents == contents(dir)).then_some(record)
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
        let headers = self.own_headers(source);
        if let Some(header) = headers
            .first()
            .and_then(|header| header.strip_prefix(&source.beside).ok())
        {
            notes.push(Note::OwnHeader(header.into()));
        }
        notes
    }

    /// The included headers that are below the source's folder, except those of a compiler that is installed there.
    pub fn own_headers(&self, source: &Source) -> Vec<PathBuf> {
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
        self.headers
            .iter()
            .map(|(header, _)| header)
            .filter(is_own)
            .cloned()
            .collect()
    }

    pub fn save(dir: &Path, source: &Source, mut compiled: Compiled) -> Result<Self> {
        let rule = fs::read(dir.join("Main.d")).unwrap_or_default();
        let files = prerequisites(&text::of_output(&rule)).into_iter();
        let mut headers: Vec<_> = files.filter(|file| file.is_absolute()).collect();
        let mut known = Vec::new();
        if let Some(header) = compiled.header.take() {
            // The build does not need the precompiled header's own folder, which may be pruned.
            let is_new = |file: &PathBuf| header.files.iter().all(|(listed, _)| listed != file);
            headers.retain(|file| !file.starts_with(&header.dir) && is_new(file));
            known = header.files;
        }
        known.extend(
            headers
                .into_iter()
                .map(|header| (header.clone(), hash(&header))),
        );
        let is_c = source.language.family == Family::C;
        let record = Self {
            compiled,
            contents: contents(dir),
            binary: is_c
                .then(|| Binary::read(&dir.join(format!("Main{EXE_SUFFIX}"))))
                .flatten()
                .unwrap_or_default(),
            headers: known,
        };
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

fn hash(file: &Path) -> Option<String> {
    digest_file(file).ok()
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
            ..LARGE => hash(entry.path()),
            size => Some(format!("{size} {:?}", file.modified().ok())),
        };
        all += &format!("{:?}", (entry.file_name(), file.permissions(), content));
    }
    digest(all.as_bytes())
}

/// The files in the make rule that `gcc -MD` writes.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let rule = rule
        .replace("\\\n", " ")
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("\\:", ":")
        .replace("$$", "$");
    let words = rule.split([' ', '\n']).filter(|word| !word.is_empty());
    words.map(|word| word.replace('\0', " ").into()).collect()
}
