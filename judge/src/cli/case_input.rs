//! Taking the text of a case from a file, a pipe or a paste.

use super::paste::paste;
use crate::report::verbs;
use anyhow::{Context, Result, ensure};
use stars_base::units::MAX_CASE_FILE;
use stars_run::Keyboard;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};

/// An input or an expected output that the user has given.
pub enum CaseText {
    Named(PathBuf),
    /// The text is in a temporary file that has no name, and so needs no cleaning up.
    Spooled(File),
}

/// Standard input. A terminal stays taken from one paste to the next, until this is dropped.
#[derive(Default)]
pub struct Stdin(Option<Keyboard>);

impl Stdin {
    /// Reads `what` from a pipe or a paste. If none comes, the error offers `instead`.
    pub fn read(&mut self, what: &str, instead: &str) -> Result<CaseText> {
        let file = if io::stdin().is_terminal() {
            self.ask_for(what)?
        } else {
            spool(io::stdin())?
        };
        ensure!(
            file.metadata()?.len() > 0,
            "no {what} came: paste it, or give {instead}"
        );
        Ok(CaseText::Spooled(file))
    }

    fn ask_for(&mut self, what: &str) -> Result<File> {
        let keyboard = self.0.take().map_or_else(Keyboard::take, Ok)?;
        verbs::ask_for_paste(what);
        let mut text = BufWriter::new(tempfile::tempfile()?);
        paste(self.0.insert(keyboard), &mut text)?;
        Ok(text.into_inner()?)
    }
}

impl CaseText {
    pub fn file(path: &Path) -> Result<Self> {
        if path.is_file() {
            return Ok(Self::Named(path.into()));
        }
        // It may be a pipe, which can only be read once, so it is copied.
        let spooled = File::open(path).and_then(spool).map(Self::Spooled);
        spooled.with_context(|| format!("cannot read {}", path.display()))
    }

    /// Text from the command line. It gets a last line end, which is hard to type there.
    pub fn typed(text: &str) -> Result<Self> {
        let end = if text.is_empty() || text.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        Ok(Self::Spooled(spool(format!("{text}{end}").as_bytes())?))
    }

    /// A file with the text: the user's own, or else a copy at `spare`.
    pub fn at(self, spare: PathBuf) -> Result<PathBuf> {
        match self {
            Self::Named(path) => Ok(path),
            Self::Spooled(mut file) => {
                file.rewind()?;
                io::copy(&mut file, &mut File::create(&spare)?)?;
                Ok(spare)
            }
        }
    }
}

/// Copies `text` to a temporary file. It stops one byte past the limit of a case, which is enough to refuse it later.
fn spool(text: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut text.take(MAX_CASE_FILE + 1), &mut file)?;
    Ok(file)
}
