//! A program's two streams as named pipes, whose other ends the judge has.

use rustix::fs::{Mode, OFlags};
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

/// The program's ends of its two pipes. The judge holds them until the program has them, since a pipe that nobody
/// writes to is at its end.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pipes {
    pub(super) input: OsString,
    pub(super) output: OsString,
    #[serde(skip)]
    _held: Vec<File>,
}

impl Pipes {
    /// Makes the pipes in `dir`. Also returns the ends to write the program's input to, and to read its output from.
    pub fn new(dir: &Path) -> io::Result<(Self, File, File)> {
        let dir = dir.canonicalize()?;
        let input = dir.join(".to").into_os_string();
        let output = dir.join(".from").into_os_string();
        let (held_input, to_program) = pipe(&input)?;
        let (from_program, held_output) = pipe(&output)?;
        let pipes = Self {
            input,
            output,
            _held: vec![held_input, held_output],
        };
        Ok((pipes, to_program, from_program))
    }

    /// Opens the program's standard input and output. The supervisor calls this.
    pub(super) fn open(&self) -> io::Result<(File, File)> {
        Ok((
            open(&self.input, OFlags::RDONLY)?,
            open(&self.output, OFlags::WRONLY)?,
        ))
    }

    /// Closes the judge's copies of the program's ends, so that it sees when the program closes its own.
    pub fn release(self) -> InputPipe {
        InputPipe(self.input)
    }
}

/// The name of the pipe that is a running program's standard input.
pub struct InputPipe(pub(super) OsString);

impl InputPipe {
    /// Lets a program that opens `/dev/stdin` after the end of its input see that end. Opening a named pipe waits
    /// for a writer, so this is one for a moment.
    pub fn repeat_end(&self) {
        drop(open(&self.0, OFlags::WRONLY));
    }
}

/// Whether reading `pipe` would return at once.
pub fn is_readable(pipe: &File) -> bool {
    super::sys::poll([Some(pipe.as_fd())], Duration::ZERO).is_ok_and(|[is_ready]| is_ready)
}

/// Makes a named pipe, and returns its reading end and its writing end.
fn pipe(path: &OsStr) -> io::Result<(File, File)> {
    let _ = fs::remove_file(path);
    super::sys::make_pipe(path)?;
    Ok((open(path, OFlags::RDONLY)?, open(path, OFlags::WRONLY)?))
}

/// Opens one end without waiting for the other.
fn open(path: &OsStr, end: OFlags) -> io::Result<File> {
    let file = rustix::fs::open(
        path,
        end | OFlags::NONBLOCK | OFlags::CLOEXEC,
        Mode::empty(),
    )?;
    rustix::io::ioctl_fionbio(&file, false)?;
    Ok(file.into())
}
