//! Building a source file, once for each content, set of flags and compiler.

mod binary;
mod compiler;
mod program;
mod record;
mod source;

pub use program::{Program, paths_in};

use crate::model::{Activity, Ending, Limits, Note, Observer, Work};
use crate::run;
use crate::store::cache::{self, Cache};
use anyhow::{Context, Result};
use compiler::Compiler;
use record::Record;
use source::Source;
use std::path::Path;

/// A program, or the reason for its CE.
pub type Build = Result<Program, CompileError>;

/// A compiler's refusal of a source file.
#[derive(Clone, Debug)]
pub struct CompileError {
    pub(crate) message: String,
    pub(crate) refusal: Refusal,
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    /// The compiler's message says why.
    Printed,
    /// The compiler was killed before it could finish.
    Stopped(Ending, Limits),
    /// The program's static data is more than can be linked.
    TooLargeToLink,
}

impl CompileError {
    /// The error that a compiler described with `message`.
    pub fn new(message: String) -> Self {
        Self {
            message,
            refusal: Refusal::Printed,
            notes: Vec::new(),
        }
    }

    /// Makes the message name the user's file at `path`, and adds what is known of its source.
    fn about(mut self, source: &Source, path: &Path) -> Self {
        self.notes.extend_from_slice(&source.notes);
        self.notes.extend(source.blame_web_space(&self.message));
        self.message = self
            .message
            .replace(&source.file_name, &path.to_string_lossy());
        self
    }
}

impl std::error::Error for CompileError {}

/// Builds programs into a cache.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub(crate) cache: &'a Cache,
    pub(crate) observer: Observer<'a>,
}

impl<'a> Builder<'a> {
    /// A builder that tells nobody what it does.
    pub fn new(cache: &'a Cache) -> Self {
        Self {
            cache,
            observer: &|_| {},
        }
    }

    /// Tells `observer` when a compiler starts and ends.
    pub fn observed_by(self, observer: Observer<'a>) -> Self {
        Self { observer, ..self }
    }

    /// Builds a source file as the online judge would, or finds it built.
    pub fn build(&self, path: &Path) -> Result<Build> {
        run::ensure_supported()?;
        let source = Source::read(path)?;
        let compiler = Compiler::find(&source)?;
        let dir = self.cache.builds().join(compiler.key()?);
        let built = match Record::load(&dir) {
            Some(record) => Ok(record),
            None => {
                let _building = Activity::start(self.observer, Work::Building(path), 0);
                compiler.compile_into(&dir, self.cache)?
            }
        };
        let record = match built {
            Ok(record) => record,
            Err(error) => return Ok(Err(error.about(&source, path))),
        };
        cache::touch(&dir);
        Ok(Ok(Program {
            command: compiler.command(&source.language.run, &dir, "")?,
            language: Some(source.language),
            mentions: Vec::new(),
            static_data: record.binary.static_data,
            renames: vec![
                (format!("{}/", dir.display()), String::new()),
                (source.file_name.clone(), path.to_string_lossy().into()),
            ],
            notes: [source.notes.clone(), record.notes(&source)].concat(),
        }))
    }

    /// Builds the problem's `role`, such as its checker. A CE is then the judge's own failure.
    pub(crate) fn build_tool(&self, role: &str, path: &Path) -> Result<Program> {
        let program = self.build(path).and_then(|build| Ok(build?));
        program.with_context(|| format!("cannot build the {role} {}", path.display()))
    }
}
