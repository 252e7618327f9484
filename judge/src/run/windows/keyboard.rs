//! The console's keys as they come, since its own line editing cuts a long line in silence.

use super::sys;
use crate::interrupt::{self, Hold};
use anyhow::{Result, bail, ensure};
use std::collections::VecDeque;
use std::io::{self, Write};

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const CTRL_Z: u8 = 0x1a;

/// No line editing and no echo, and Ctrl-C is a key.
const RAW: u32 = 0;

/// Standard input, a key at a time, as a Unix terminal would give them. The console is restored on drop.
pub struct Keyboard {
    saved: u32,
    unread: VecDeque<u8>,
    last: u8,
    /// Only taken for a Ctrl-C key, since nothing could wake a read for Ctrl-Break. Shells reset the console anyway.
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
        let (mut keys, mut echo) = (sys::read_keys()?, Vec::new());
        ensure!(!keys.is_empty(), "the console has closed");
        // The first half of a character, such as an emoji.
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
            echo.extend((!key.is_ascii_control() || key.is_ascii_whitespace()).then_some(key));
        }
        let _ = io::stderr().write_all(&echo);
        Ok(())
    }

    /// Takes back so many columns of the echo.
    pub fn rub_out(&self, columns: usize) {
        let _ = io::stderr().write_all(&b"\x08 \x08".repeat(columns.min(200)));
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // Or else the rest of a paste would go to the shell.
        let _ = sys::swap_input_mode(self.saved, true);
    }
}
