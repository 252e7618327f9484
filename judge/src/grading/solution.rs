//! The kinds of program that can be judged.

use crate::build::{Build, Builder, Flavour, Program, source_and_language};
use anyhow::{Result, bail, ensure};
use std::ffi::OsString;
use std::path::PathBuf;

/// The program under test.
#[derive(Debug)]
pub enum Solution {
    /// A source file, for the judge to build.
    Source(PathBuf),
    /// Any command.
    Command(Vec<OsString>),
    /// What another tool has built.
    Built(Build),
}

impl Solution {
    pub(crate) fn source(&self) -> Option<PathBuf> {
        match self {
            Self::Source(source) => Some(source.clone()),
            Self::Command(_) => None,
            Self::Built(build) => source_and_language(build).map(|(source, _)| source),
        }
    }

    pub(crate) fn build(&self, builder: &Builder) -> Result<Build> {
        ensure!(
            matches!(self, Self::Source(_)) || builder.language.is_none(),
            "--language needs a source file for the judge to build"
        );
        match self {
            Self::Source(source) => builder.build(source),
            Self::Command(_) if builder.flavour == Flavour::Debug => {
                bail!("--debug needs a source file for the judge to build")
            }
            Self::Command(words) => Ok(Ok(Program::command(words)?)),
            Self::Built(build) => Ok(build
                .clone()
                .map(|program| program.flavoured(builder.flavour))),
        }
    }
}
