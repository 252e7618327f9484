//! Reading the terminal a key at a time. Its own line editing would cut a long line without warning.

use super::sys;
use anyhow::{Result, ensure};
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use stars_base::interrupt::{self, Hold};
use std::collections::VecDeque;
use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

/// The longest line that the terminal's line editing keeps, counting the line end.
const LONGEST_LINE: usize = if cfg!(target_os = "linux") {
    4096
} else {
    1024
};

const CTRL_D: u8 = 4;

/// Standard input, a key at a time. The terminal is restored on drop, and Ctrl-C waits for that.
pub struct Keyboard {
    saved: Termios,
    unread: VecDeque<u8>,
    _hold: Hold,
}

impl Keyboard {
    pub fn take() -> Result<Self> {
        let mut keyboard = Self {
            saved: termios::tcgetattr(io::stdin())?,
            unread: VecDeque::new(),
            _hold: Hold::new(),
        };
        let mut modes = keyboard.saved.clone();
        modes.local_modes.remove(LocalModes::ICANON);
        modes.special_codes[SpecialCodeIndex::VMIN] = 1;
        modes.special_codes[SpecialCodeIndex::VTIME] = 0;
        // After Ctrl-Z the shell would hand the terminal back with its line editing on.
        modes.special_codes[SpecialCodeIndex::VSUSP] = libc::_POSIX_VDISABLE;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &modes)?;
        keyboard.take_early_keys()?;
        Ok(keyboard)
    }

    /// Reads what was pasted before line editing was turned off, and fails if a line of it was cut.
    fn take_early_keys(&mut self) -> Result<()> {
        self.receive(Duration::ZERO)?;
        // While it edits lines, Linux stores a Ctrl-D as a zero.
        for key in self.unread.iter_mut().filter(|key| **key == 0) {
            *key = CTRL_D;
        }
        let first_line = self
            .unread
            .iter()
            .take_while(|key| ![b'\n', CTRL_D].contains(key));
        ensure!(
            first_line.count() < LONGEST_LINE - 1,
            "the terminal cut a long line that was pasted too early: paste it again after the prompt"
        );
        Ok(())
    }

    pub fn next_key(&mut self) -> Result<u8> {
        loop {
            interrupt::check()?;
            match self.unread.pop_front() {
                Some(key) => return Ok(key),
                None => self.receive(Duration::from_millis(20))?,
            }
        }
    }

    fn receive(&mut self, timeout: Duration) -> Result<()> {
        if sys::poll([Some(io::stdin().as_fd())], timeout)? == [true] {
            let mut keys = [0; 8192];
            let count = rustix::io::read(io::stdin(), &mut keys)?;
            ensure!(count > 0, "the terminal has closed");
            self.unread.extend(&keys[..count]);
        }
        Ok(())
    }

    /// Erases the echo of a control key, such as `^D`, and `columns` more columns before it.
    pub fn rub_out(&self, columns: usize) {
        let modes = self.saved.local_modes;
        if modes.contains(LocalModes::ECHO) {
            let key = if modes.contains(LocalModes::ECHOCTL) {
                2
            } else {
                0
            };
            let _ = rustix::io::write(io::stdin(), &b"\x08 \x08".repeat((key + columns).min(200)));
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // Unread keys are discarded, or else the rest of a paste would go to the shell.
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Flush, &self.saved);
    }
}
