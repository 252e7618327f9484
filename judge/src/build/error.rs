//! Why a source did not compile.

use super::remedy::missing_header;
use super::source::Source;
use crate::language::{Language, users_file};
use crate::model::Note;
use stars_run::{Ending, Limits};
use std::path::{Path, PathBuf};

/// The libraries that problems' programs use: how their headers start, their names, and Debian's packages.
const LIBRARIES: [(&str, &str, &str); 2] = [
    ("boost/", "Boost", "libboost-dev"),
    ("gmp", "GMP", "libgmp-dev"),
];

/// A compiler's refusal of a source file.
#[derive(Clone, Debug)]
pub struct CompileError {
    pub(crate) message: String,
    pub(crate) failure: CompileFailure,
    pub(crate) notes: Vec<Note>,
    /// What `message` calls the main source.
    pub(crate) file: Option<String>,
    pub(crate) source: Option<(PathBuf, &'static Language)>,
}

/// How a compiler failed.
#[derive(Clone, Copy, Debug)]
pub enum CompileFailure {
    /// The compiler's message says why.
    Printed,
    /// The compiler was killed before it could finish.
    Stopped(Ending, Limits),
    /// The program's static data is more than can be linked.
    TooLargeToLink,
    /// The source has this many bytes, which is more than the site takes.
    TooLong(usize),
}

impl CompileError {
    /// The error that a compiler described with `message`.
    pub fn new(message: String) -> Self {
        Self {
            message,
            failure: CompileFailure::Printed,
            notes: Vec::new(),
            file: None,
            source: None,
        }
    }

    /// Says which file did not compile, for reports to name.
    pub fn in_source(self, source: &Path) -> Self {
        Self {
            source: Language::of(source)
                .ok()
                .map(|language| (source.into(), language)),
            ..self
        }
    }

    /// Makes the message name the user's file, and adds what is known of its source.
    pub(super) fn explained(mut self, source: &Source) -> Self {
        self.notes.extend(source.encoding_note());
        self.source = Some((source.shown().into(), source.language));
        self.file = Some(source.path.to_string_lossy().into());
        self.notes.extend(source.blame_web_space(&self.message));
        let lacks_acl = |line: &str| line.contains("fatal error") && line.contains("atcoder/");
        if self.message.lines().any(lacks_acl) {
            self.notes
                .push(Note::NoAtcoderLibrary(users_file().unwrap_or_default()));
        }
        let header = missing_header(&self.message).unwrap_or_default();
        let library = LIBRARIES
            .into_iter()
            .find(|(start, ..)| header.starts_with(start));
        self.notes
            .extend(library.map(|(_, name, package)| Note::MissingLibrary { name, package }));
        self.message = self
            .message
            .replace(&source.file_name, &source.path.to_string_lossy());
        self
    }
}

impl std::error::Error for CompileError {}
