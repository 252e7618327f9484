//! Reading the console a key at a time. Its own line editing would cut a long line without warning.

use super::sys;
use anyhow::{Result, bail, ensure};
use stars_base::interrupt::{self, Hold};
use std::collections::VecDeque;
use std::io::{self, Write};

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const CTRL_Z: u8 = 0x1a;

/// The console mode with no line editing and no echo, in which Ctrl-C is an ordinary key.
const RAW: u32 = 0;

/// Standard input, a key at a time, as a Unix terminal would give them. The console is restored on drop.
pub struct Keyboard {
    saved: u32,
    unread: VecDeque<u8>,
    last: u8,
    /// Delays the exit until the console is restored. It is only taken once Ctrl-C is read: after Ctrl-Break nothing
    /// could wake the read, and shells reset the console anyway.
    hold: Option<Hold>,
}

impl Keyboard {
    pub fn take() -> Result<Self> {
        Ok(Self {
            hold: None,
            saved: sys::swap_input_mode(RAW, false)?,
            unread: VecDeque::new(),
            last: 0,
        })
    }

    pub fn next_key(&mut self) -> Result<u8> {
        loop {
            match self.unread.pop_front() {
                Some(CTRL_C) => {
                    self.hold = Some(Hold::new());
                    interrupt::receive();
                    bail!("interrupted");
                }
                Some(key) => return Ok(key),
                None => self.receive()?,
            }
        }
    }

    fn receive(&mut self) -> Result<()> {
        let mut keys = sys::read_keys()?;
        let mut echo = Vec::new();
        ensure!(!keys.is_empty(), "the console has closed");
        // The read ended in the first half of a surrogate pair, as for an emoji.
        if let Some(0xD800..0xDC00) = keys.last() {
            keys.extend(sys::read_keys()?);
        }
        for key in String::from_utf16_lossy(&keys).bytes() {
            let key = match (std::mem::replace(&mut self.last, key), key) {
                // People end a paste with Ctrl-Z and Enter.
                (b'\r', b'\n') | (CTRL_Z, b'\r') => continue,
                (_, b'\r') => b'\n',
                (_, CTRL_Z) => CTRL_D,
                (_, key) => key,
            };
            self.unread.push_back(key);
            if !key.is_ascii_control() || key.is_ascii_whitespace() {
                echo.push(key);
            }
        }
        let _ = io::stderr().write_all(&echo);
        Ok(())
    }

    /// Erases the last `columns` columns of the echo.
    pub fn rub_out(&self, columns: usize) {
        let _ = io::stderr().write_all(&b"\x08 \x08".repeat(columns.min(200)));
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // Unread keys are discarded, or else the rest of a paste would go to the shell.
        let _ = sys::swap_input_mode(self.saved, true);
    }
}
