//! Taking the text of a case from a file, a pipe or a paste.

use crate::model::MAX_CASE_FILE;
use crate::report::verbs;
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};

/// Text from the user.
pub enum Given {
    Named(PathBuf),
    /// In a file that has no name, and so needs no cleaning up.
    Spooled(File),
}

impl Given {
    /// From `file`, or else from a paste.
    pub fn read(file: Option<&Path>, what: &str, instead: &str) -> Result<Self> {
        match file.filter(|file| *file != "-") {
            Some(file) if file.is_file() => return Ok(Self::Named(file.into())),
            Some(pipe) => {
                let spooled = File::open(pipe).map_err(Into::into).and_then(Self::spool);
                return spooled.with_context(|| format!("cannot read {}", pipe.display()));
            }
            None if io::stdin().is_terminal() => {
                verbs::ask_for_paste(what);
            }
            None => {}
        }
        match Self::spool(io::stdin())? {
            Self::Spooled(file) if file.metadata()?.len() == 0 => {
                bail!("no {what} came: paste it, or give {instead}")
            }
            pasted => Ok(pasted),
        }
    }

    pub fn spool(text: impl Read) -> Result<Self> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut text.take(MAX_CASE_FILE + 1), &mut file)?;
        file.rewind()?;
        Ok(Self::Spooled(file))
    }

    /// A path to the text: its own, or else `spare`.
    pub fn at(self, spare: PathBuf) -> Result<PathBuf> {
        match self {
            Self::Named(path) => Ok(path),
            Self::Spooled(mut file) => {
                io::copy(&mut file, &mut File::create(&spare)?)?;
                Ok(spare)
            }
        }
    }
}
