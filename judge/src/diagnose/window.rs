//! Cutting the few lines and columns round one place out of an output of any size.

use crate::compare::{Cursor, Place, count_characters};
use stars_base::text::is_continuation;
use std::io::{self, Read};

const LINES_AROUND: u64 = 2;
const COLUMNS_AROUND: u64 = 32;

/// The part of an output round `centre`. Each character in it is called a cell.
pub struct Window {
    pub centre: Place,
    /// The column of each row's first cell.
    pub first_column: u64,
    pub rows: Vec<WindowLine>,
}

/// Part of one line, and the shape of all of it.
#[derive(Default)]
pub struct WindowLine {
    pub line: u64,
    /// The bytes of each character in the window.
    pub cells: Vec<Vec<u8>>,
    /// The number of characters in the whole line.
    pub length: u64,
    /// The number of spaces at the line's start. A line of spaces counts them both here and in `padding`.
    pub indent: u64,
    /// The number of spaces at the line's end.
    pub padding: u64,
    /// False if the output ends on this line, without a line end.
    pub has_line_end: bool,
}

impl Window {
    pub fn read(source: &mut dyn Read, centre: Place) -> io::Result<Self> {
        let mut cursor = Cursor::new(source);
        let first_line = centre.line.saturating_sub(LINES_AROUND).max(1);
        let mut window = Self {
            centre,
            first_column: centre.column.saturating_sub(COLUMNS_AROUND).max(1),
            rows: Vec::new(),
        };
        for _ in 1..first_line {
            if !read_line(&mut cursor, |_| {})? {
                return Ok(window);
            }
        }
        let columns = window.first_column..centre.column + COLUMNS_AROUND;
        for line in first_line..=centre.line + LINES_AROUND {
            let mut row = WindowLine {
                line,
                ..WindowLine::default()
            };
            let has_line_end = read_line(&mut cursor, |bytes| row.extend(bytes, &columns))?;
            window.rows.push(WindowLine {
                has_line_end,
                ..row
            });
            if !has_line_end {
                break;
            }
        }
        Ok(window)
    }

    /// The word that has the centre, or that ends just before it.
    pub fn word(&self) -> String {
        let Some(row) = self.rows.iter().find(|row| row.line == self.centre.line) else {
            return String::new();
        };
        let centre = (self.centre.column - self.first_column) as usize;
        let (before, after) = row.cells.split_at(centre.min(row.cells.len()));
        let is_blank = |cell: &Vec<u8>| cell.trim_ascii().is_empty();
        let first_half = before.rsplit(is_blank).next().unwrap_or_default();
        let second_half = after.split(is_blank).next().unwrap_or_default();
        let bytes = [first_half.concat(), second_half.concat()].concat();
        String::from_utf8_lossy(&bytes).into()
    }

    /// Whether any cell passes `test`.
    pub fn has(&self, test: fn(&[u8]) -> bool) -> bool {
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        cells.any(|cell| test(cell))
    }
}

/// Hands one line to `visit` in pieces, and says whether it had a line end.
fn read_line(cursor: &mut Cursor, mut visit: impl FnMut(&[u8])) -> io::Result<bool> {
    loop {
        let rest = cursor.rest()?;
        let end = memchr::memchr(b'\n', rest);
        let count = end.map_or(rest.len(), |end| end + 1);
        visit(&rest[..end.unwrap_or(count)]);
        cursor.advance(count);
        if end.is_some() || count == 0 {
            return Ok(end.is_some());
        }
    }
}

impl WindowLine {
    /// Adds the next `bytes` of the line. Only the characters in `columns` are kept as cells.
    fn extend(&mut self, bytes: &[u8], columns: &std::ops::Range<u64>) {
        let is_blank = |byte: &&u8| **byte == b' ';
        if self.indent == self.length {
            self.indent += bytes.iter().take_while(is_blank).count() as u64;
        }
        let padding = bytes.iter().rev().take_while(is_blank).count();
        if padding < bytes.len() {
            self.padding = 0;
        }
        self.padding += padding as u64;

        let after = self.length + count_characters(bytes);
        if after + 1 < columns.start || self.length >= columns.end {
            self.length = after;
            return;
        }
        for &byte in bytes {
            let starts_cell = !is_continuation(byte) || self.length == 0;
            self.length += u64::from(starts_cell);
            if !columns.contains(&self.length) {
                continue;
            }
            match self.cells.last_mut() {
                // No character has more than four bytes, so any others are dropped.
                Some(cell) if !starts_cell => {
                    if cell.len() < 4 {
                        cell.push(byte);
                    }
                }
                _ => self.cells.push(vec![byte]),
            }
        }
    }

    /// The number of characters between the indent and the padding.
    pub fn body(&self) -> u64 {
        self.length.saturating_sub(self.indent + self.padding)
    }
}
