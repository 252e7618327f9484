//! Windows: each program runs in a job object.

mod keyboard;
mod processes;
mod supervise;
#[allow(unsafe_code)]
mod sys;

pub use keyboard::Keyboard;
pub use supervise::Supervisor;
pub use sys::catch_signals;

use super::Containment;
use crate::interrupt::Hold;
use crate::model::Ending;
use anyhow::Result;
use std::fs::{self, File};
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

pub const LINKS_STATICALLY: bool = true;

const UTF_8: u32 = 65001;

/// The supervisor is no process here.
pub fn serve_if_asked() -> Option<Result<()>> {
    None
}

pub fn sees_waiting() -> bool {
    false
}

pub fn containment() -> Containment {
    Containment::None
}

/// A program's stack is set when it is linked.
pub fn stack_ceiling() -> u64 {
    u64::MAX
}

/// While this lasts, the console shows what a program prints as UTF-8, as its source was built.
pub struct Attached {
    code_page: u32,
    _hold: Hold,
}

pub fn attach(command: &mut Command, _stack: u64) -> Attached {
    sys::forbid_dialogs();
    command.env("PYTHONUTF8", "1");
    Attached {
        _hold: Hold::new(),
        code_page: sys::swap_code_page(UTF_8),
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        sys::swap_code_page(self.code_page);
    }
}

pub fn ending_of(status: ExitStatus) -> Ending {
    let status = status.code().unwrap_or(-1);
    match status as u32 {
        code @ (0xC000_0000..=0xC000_FFFF | 0x8000_0003 | 0x4000_0015) => Ending::Faulted(code),
        _ => Ending::Exited(status),
    }
}

/// A file is copied, since only developers and administrators may make links.
pub fn symlink(target: PathBuf, link: PathBuf) -> io::Result<()> {
    if !target.is_dir() {
        return fs::copy(target, link).map(drop);
    }
    std::os::windows::fs::symlink_dir(&target, link).map_err(|error| {
        io::Error::other(format!(
            "give {} by its full path: {error}",
            target.display()
        ))
    })
}

/// The program's ends of two pipes. Until this is dropped, the judge's ends do not see that the program has gone.
#[derive(Debug)]
pub struct Line {
    input: File,
    output: File,
}

impl Line {
    /// Also returns the ends to write the program's input to, and to read its output from.
    pub fn new(_dir: &Path) -> io::Result<(Self, File, File)> {
        let pipe = || {
            io::pipe()
                .map(|(reader, writer)| [OwnedHandle::from(reader), writer.into()].map(File::from))
        };
        let ([input, to], [from, output]) = (pipe()?, pipe()?);
        Ok((Self { input, output }, to, from))
    }
}

/// Not known here, so a relay goes straight to its read.
pub fn is_readable(_pipe: &File) -> bool {
    true
}
