//! The files that are kept of a solution's first failure.

use super::Context;
use super::case::Attempt;
use crate::build::{Build, Program, source_and_language};
use crate::store::cache::Cache;
use anyhow::Result;
use stars_base::text;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Artifacts {
    cache: Cache,
    /// What the program printed, or else the compiler's message.
    pub output: PathBuf,
    pub stderr: PathBuf,
    pub transcript: PathBuf,
}

impl Artifacts {
    /// Names the files for `build`, and removes an earlier run's.
    pub fn new(context: &Context, build: &Build) -> Self {
        let Context { cache, problem, .. } = context;
        // A command has no source, and that of a bundle is no file of the user's.
        let is_generated = build.as_ref().is_ok_and(Program::is_generated);
        let source = source_and_language(build).filter(|_| !is_generated);
        let source = source.as_ref().map(|(source, _)| source.as_path());
        let id = source
            .and_then(Path::file_name)
            .map_or(problem.id(), |name| text::decoded_path(name.as_ref()));
        let places = Vec::from_iter(source.into_iter().chain([problem.dir.as_path()]));
        let [output, stderr, transcript] =
            ["txt", "stderr.txt", "talk.txt"].map(|end| cache.output(&id, &places, end));
        let _ = [&output, &stderr, &transcript].map(fs::remove_file);
        Self {
            cache: cache.clone(),
            output,
            stderr,
            transcript,
        }
    }

    pub fn keep_message(&self, message: &str) -> Result<()> {
        self.cache
            .keep(&self.output, |file| fs::write(file, message))
    }

    pub fn keep_attempt(&self, attempt: &Attempt, program: &Program) -> Result<()> {
        let output = &attempt.output;
        self.cache.keep(&self.output, |file| {
            fs::rename(output, file).or_else(|_| fs::copy(output, file).map(drop))
        })?;
        if let Some(transcript) = &attempt.transcript {
            self.cache.keep(&self.transcript, |file| {
                fs::write(file, transcript.to_file())
            })?;
        }
        let _ = fs::remove_file(&self.stderr);
        match &attempt.stderr {
            Some(stderr) => self
                .cache
                .keep(&self.stderr, |file| translate(stderr, file, program)),
            None => Ok(()),
        }
    }
}

/// Copies standard error, with the user's own file in place of the copy that was built.
fn translate(from: &Path, to: &Path, program: &Program) -> io::Result<()> {
    let from = File::open(from)?;
    let mut to = BufWriter::new(File::create(to)?);
    text::for_each_line(from, |line| match str::from_utf8(line) {
        Ok(text) if text.contains('.') => to.write_all(program.translate(text).as_bytes()),
        _ => to.write_all(line),
    })?;
    to.flush()
}
