//! Reading a paste, with the line editing that a terminal has but no limit on a line.

use anyhow::Result;
use stars_base::text::is_continuation;
use stars_run::Keyboard;
use std::io::Write;
use unicode_width::UnicodeWidthStr;

const CTRL_D: u8 = 0x04;
const CTRL_H: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const BACKSPACE: u8 = 0x7f;

/// Copies keys to `text` until Ctrl-D comes with nothing before it.
pub fn paste(keyboard: &mut Keyboard, text: &mut impl Write) -> Result<()> {
    let mut line = Vec::new();
    loop {
        let kept = match keyboard.next_key()? {
            b'\n' => {
                line.push(b'\n');
                text.write_all(&std::mem::take(&mut line))?;
                continue;
            }
            CTRL_D if line.is_empty() => {
                keyboard.rub_out(0);
                return Ok(());
            }
            CTRL_D => {
                text.write_all(&std::mem::take(&mut line))?;
                0
            }
            BACKSPACE | CTRL_H => start_of_last_character(&line),
            CTRL_W => start_of_last_word(&line),
            CTRL_U => 0,
            key => {
                line.push(key);
                continue;
            }
        };
        keyboard.rub_out(String::from_utf8_lossy(&line.split_off(kept)).width());
    }
}

fn start_of_last_character(line: &[u8]) -> usize {
    line.iter()
        .rposition(|&byte| !is_continuation(byte))
        .unwrap_or(0)
}

fn start_of_last_word(line: &[u8]) -> usize {
    let space = line
        .trim_ascii_end()
        .iter()
        .rposition(u8::is_ascii_whitespace);
    space.map_or(0, |at| at + 1)
}
