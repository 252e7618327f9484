//! The file that a program's standard error goes to.

use stars_base::units::MB;
use stars_base::{scratch, text};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The bytes kept from the end of the log. They hold the longest stack trace that Java prints, whose error comes
/// first.
const TAIL: u64 = 48 * 1024;

/// Standard error may have no limit, so past this size only its end is kept.
const MAX_SIZE: u64 = 64 * MB;

#[derive(Debug)]
pub struct Log {
    path: PathBuf,
    pub file: File,
    /// How many bytes have been cut from the start of the file.
    dropped: u64,
}

impl Log {
    /// Opens an empty log at `path`. Most runs print nothing there, so an empty file is used again.
    pub fn open(path: &Path) -> io::Result<Self> {
        let is_empty = path.metadata().is_ok_and(|log| log.len() == 0);
        let file = if is_empty {
            scratch::writing().open(path)?
        } else {
            scratch::recreate(path)?
        };
        Ok(Self {
            path: path.into(),
            file,
            dropped: 0,
        })
    }

    /// How many bytes the program has written, including any that were cut.
    pub fn written(&self) -> io::Result<u64> {
        Ok(self.dropped + self.file.metadata()?.len())
    }

    pub fn was_cut(&self) -> bool {
        self.dropped > 0
    }

    fn tail_bytes(&self) -> io::Result<Vec<u8>> {
        let size = self.file.metadata()?.len();
        let mut tail = Vec::new();
        // The file is opened again, since seeking in `self.file` would move the program's position too. That fails if
        // the program has removed the file.
        if size > 0
            && let Ok(mut file) = File::open(&self.path)
        {
            file.seek(SeekFrom::Start(size.saturating_sub(TAIL)))?;
            file.take(TAIL).read_to_end(&mut tail)?;
        }
        Ok(tail)
    }

    /// The end of the log, as text.
    pub fn tail(&self) -> io::Result<String> {
        let tail = self.tail_bytes()?;
        // A tail that starts in the middle of a character would not be recognised as UTF-8.
        let start = if tail.len() as u64 == TAIL {
            let first_bytes = tail.iter().take(3);
            first_bytes
                .take_while(|&&byte| text::is_continuation(byte))
                .count()
        } else {
            0
        };
        Ok(text::of_output(&tail[start..]))
    }

    /// Cuts the log down to its tail if it is too large, so that a program cannot fill the disk.
    pub fn trim(&mut self) -> io::Result<()> {
        if self.file.metadata()?.len() > MAX_SIZE {
            let tail = self.tail_bytes()?;
            self.dropped = self.written()?.saturating_sub(tail.len() as u64);
            self.file.set_len(0)?;
            self.file.rewind()?;
            self.file.write_all(&tail)?;
        }
        Ok(())
    }
}
