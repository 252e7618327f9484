//! Systems on which the judge cannot run programs. It compiles, and says where it can.

use super::{Job, Run};
use crate::model::Ending;
use anyhow::{Result, bail};
use std::io;
use std::path::{Path, PathBuf};

pub const LINKS_STATICALLY: bool = false;

const ADVICE: &str = "the judge needs Linux or macOS. On Windows, run `wsl --install` \
    and use it inside WSL2: https://learn.microsoft.com/windows/wsl/install";

pub fn ensure_supported() -> Result<()> {
    bail!(ADVICE)
}

#[derive(Debug)]
pub enum Supervisor {}

impl Supervisor {
    pub fn start(_folder: &Path) -> Result<Self> {
        bail!(ADVICE)
    }

    pub(super) fn run(
        &mut self,
        _job: &Job,
        _still_wanted: &dyn Fn() -> Result<()>,
    ) -> Result<Run> {
        match *self {}
    }
}

pub enum Keyboard {}

impl Keyboard {
    pub fn take() -> Result<Self> {
        bail!(ADVICE)
    }

    pub fn next_key(&mut self) -> Result<u8> {
        match *self {}
    }

    pub fn rub_out(&self, _columns: usize) {}
}

pub fn catch_signals() {
    crate::interrupt::catch(signal_hook::consts::SIGINT);
}

pub fn stack_ceiling() -> u64 {
    u64::MAX
}

pub fn attach(_command: &mut std::process::Command, _stack: u64) {}

pub fn ending_of(status: std::process::ExitStatus) -> Ending {
    Ending::Exited(status.code().unwrap_or(-1))
}

pub fn serve_if_asked() -> Option<Result<()>> {
    None
}

pub fn symlink(_target: PathBuf, _link: PathBuf) -> io::Result<()> {
    Err(io::Error::other(ADVICE))
}
