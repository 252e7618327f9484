//! What a build depends on besides its own copy of the source: the files that it reads, and those that it looks for in
//! vain. A build is only reused if all of these are known and unchanged.

use super::listing::Listing;
use crate::cases::is_source;
use crate::store::cache::{digest, digest_file};
use crate::store::stamp::{Stamp, Stamps};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each path is looked at before the compiler starts, so that a file which is saved during the build counts as changed.
#[derive(Default, Serialize, Deserialize)]
pub struct Inputs {
    /// Each path in the order of its use.
    paths: Vec<(PathBuf, PathState)>,
    /// Whether the build may depend on more than `paths`.
    pub has_unknown: bool,
    /// How the paths looked just before this run read them.
    #[serde(skip)]
    pub stamps: Stamps,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum PathState {
    Missing,
    Folder,
    /// A file, with the digest of its content.
    File(String),
}

impl PathState {
    /// The state of a path that has this `stamp`, unless it is a pipe, a device or a file that cannot be read.
    fn of(stamp: Stamp, digest: impl FnOnce() -> Option<String>) -> Option<Self> {
        match stamp {
            Stamp::Missing => Some(Self::Missing),
            Stamp::Folder => Some(Self::Folder),
            Stamp::File { .. } => digest().map(Self::File),
            Stamp::Stream => None,
        }
    }
}

impl Inputs {
    /// Adds `path`, and returns its content if it is a file.
    pub fn read(&mut self, path: &Path) -> Option<Vec<u8>> {
        let mut content = None;
        let state = PathState::of(self.stamps.add(path), || {
            content = fs::read(path).ok();
            content.as_deref().map(digest)
        });
        match state {
            // A record is JSON, which can only hold names in Unicode.
            Some(state) if path.to_str().is_some() => self.paths.push((path.into(), state)),
            _ => self.has_unknown = true,
        }
        content
    }

    /// Whether every path is as it was. Their `stamps` are taken again.
    pub fn are_unchanged(&mut self) -> bool {
        self.stamps = Stamps::default();
        self.paths.iter().all(|(path, old)| {
            let now = PathState::of(self.stamps.add(path), || digest_file(path).ok());
            now.as_ref() == Some(old)
        })
    }

    /// Checks the inputs after the compiler has ended, against its own `listing`.
    pub fn finish(&mut self, listing: &Listing) {
        // If a file has changed in the meantime, nothing tells which version of it the compiler saw.
        self.has_unknown |= self.stamps != self.stamps.again();
        self.has_unknown |= listing.reads_environment;
        let known: HashSet<_> = self.files().map(|(file, _)| file.as_os_str()).collect();
        let mut unknown = listing.files.clone();
        unknown.retain(|file| !known.contains(file.as_os_str()));
        if !unknown.is_empty() {
            // A compiler may spell a path in its own way.
            let real: HashSet<_> = known.iter().flat_map(fs::canonicalize).collect();
            unknown.retain(|file| !file.canonicalize().is_ok_and(|file| real.contains(&file)));
        }
        for file in unknown {
            self.stamps.add(&file);
            self.has_unknown = true;
        }
    }

    /// Whether the first files of these inputs are all the files of `other`, with the same contents. Any file
    /// that is called `except` is left out.
    pub fn start_with(&self, other: &Self, except: &str) -> bool {
        let files = self.files().filter(|(path, _)| !path.ends_with(except));
        files.take(other.files().count()).eq(other.files())
    }

    /// The first file that has this name.
    pub fn file_called(&self, name: &str) -> Option<&PathBuf> {
        self.files()
            .map(|(path, _)| path)
            .find(|path| path.ends_with(name))
    }

    /// Whether GCC would find a precompiled header in place of any of the paths.
    pub fn has_precompiled_header(&self) -> bool {
        self.paths
            .iter()
            .any(|(path, _)| path.with_added_extension("gch").exists())
    }

    /// The files that are named like sources or headers.
    pub fn sources(&self) -> Vec<PathBuf> {
        let paths = self.files().map(|(path, _)| path);
        paths
            .filter(|path| is_source(&path.to_string_lossy()))
            .cloned()
            .collect()
    }

    /// A digest of the contents of all the files.
    pub fn digest(&self) -> String {
        let states = Vec::from_iter(self.files().map(|(_, state)| state));
        digest(format!("{states:?}").as_bytes())
    }

    fn files(&self) -> impl Iterator<Item = &(PathBuf, PathState)> {
        let paths = self.paths.iter();
        paths.filter(|(_, state)| matches!(state, PathState::File(_)))
    }
}
