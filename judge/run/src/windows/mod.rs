//! Windows: each program runs in a job object.

mod keyboard;
mod processes;
mod supervise;
#[allow(unsafe_code)]
mod sys;

pub use keyboard::Keyboard;
pub use supervise::Supervisor;
pub use sys::catch_signals;

use super::wall_time::Thread;
use crate::Ending;
use anyhow::Result;
use stars_base::interrupt::Hold;
use std::fs::{self, File};
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

pub const LINKS_STATICALLY: bool = true;

const UTF_8: u32 = 65001;

/// On Windows the supervisor is not a process, so this process is never asked to be one.
pub fn serve_if_asked() -> Option<Result<()>> {
    None
}

pub fn measures_queue_time() -> bool {
    false
}

/// One of the judge's own threads. The judge does not sample threads on Windows.
pub struct OwnThread;

impl OwnThread {
    pub fn current() -> Self {
        Self
    }

    pub(super) fn sample(&self) -> Option<Thread> {
        None
    }
}

pub fn can_contain() -> bool {
    false
}

/// The largest stack that a program can be given. Windows has no such limit: the linker sets the size.
pub fn stack_ceiling() -> u64 {
    u64::MAX
}

/// While this value exists, the console shows a program's output as UTF-8, which its source was built as.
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

/// Links to a folder, but copies a file, since only administrators and Developer Mode may make links.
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

/// The program's ends of two pipes. The judge holds them until the program has them.
#[derive(Debug)]
pub struct Pipes {
    input: File,
    output: File,
}

impl Pipes {
    /// Makes the pipes. Also returns the ends to write the program's input to, and to read its output from.
    pub fn new(_dir: &Path) -> io::Result<(Self, File, File)> {
        let pipe = || {
            io::pipe()
                .map(|(reader, writer)| [OwnedHandle::from(reader), writer.into()].map(File::from))
        };
        let [input, to] = pipe()?;
        let [from, output] = pipe()?;
        Ok((Self { input, output }, to, from))
    }

    /// Closes the judge's copies of the program's ends, so that it sees when the program closes its own.
    pub fn release(self) -> InputPipe {
        InputPipe
    }
}

/// A running program's standard input. On Windows it has no name.
pub struct InputPipe;

impl InputPipe {
    /// No program can open its input again, so none needs to be told of its end twice.
    pub fn repeat_end(&self) {}
}

/// Windows cannot say whether a pipe is readable, so a relay goes straight to its `read`.
pub fn is_readable(_pipe: &File) -> bool {
    true
}
