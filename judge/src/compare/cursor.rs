//! Reading a stream while keeping track of the line and the column.

use serde::Serialize;
use stars_base::text::is_continuation;
use std::io::{self, Read};

/// A line and a column, both from 1. Columns count characters, not bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn count_characters(bytes: &[u8]) -> u64 {
    let count = match str::from_utf8(bytes) {
        // std has this compiled already, so it is quick even where this crate is not optimised.
        Ok(text) => text.chars().count(),
        Err(_) => bytes.iter().filter(|&&byte| !is_continuation(byte)).count(),
    };
    count as u64
}

/// How many bytes `a` and `b` have in common at their start.
#[inline]
pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    // Comparing slices is `memcmp`, which is quick even where this crate is not optimised.
    let shorter = a.len().min(b.len());
    let mut same = 0;
    for size in [4096, 512, 64, 8, 1] {
        while same + size <= shorter && a[same..same + size] == b[same..same + size] {
            same += size;
        }
    }
    same
}

/// A buffered reader that knows the line and the column of its next byte.
pub struct Cursor<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// `buffer[next..end]` is unread.
    next: usize,
    end: usize,
    has_ended: bool,
    /// The byte before `buffer[0]`.
    before: u8,
    /// `place` is the place of `buffer[counted]`. It is only brought up to date when needed, since counting many
    /// bytes at once is quicker.
    counted: usize,
    place: Place,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            buffer: vec![0; 16 * 1024],
            next: 0,
            end: 0,
            has_ended: false,
            before: b'\n',
            counted: 0,
            place: Place { line: 1, column: 1 },
        }
    }

    /// The unread bytes of the buffer, which is refilled if there are none. They are empty only at the end of the
    /// stream.
    #[inline]
    pub fn rest(&mut self) -> io::Result<&[u8]> {
        if self.next == self.end && !self.has_ended {
            self.count();
            self.before = self.last();
            self.end = self.source.read(&mut self.buffer)?;
            self.next = 0;
            self.counted = 0;
            self.has_ended = self.end == 0;
        }
        Ok(&self.buffer[self.next..self.end])
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.rest()?.first().copied())
    }

    fn last(&self) -> u8 {
        self.buffer[..self.next]
            .last()
            .copied()
            .unwrap_or(self.before)
    }

    /// Whether the byte before the cursor is part of a word.
    pub fn follows_a_word(&self) -> bool {
        !is_space(self.last())
    }

    /// Skips `count` of the bytes that [`Self::rest`] returned.
    pub fn advance(&mut self, count: usize) {
        self.next += count;
    }

    /// Skips bytes while `wanted` holds, and returns the first for which it does not.
    pub fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let rest = self.rest()?;
            let count = rest.iter().take_while(|&&byte| wanted(byte)).count();
            let stop = rest.get(count).copied();
            self.advance(count);
            if stop.is_some() || count == 0 {
                return Ok(stop);
            }
        }
    }

    /// Skips all that the two have in common, and returns the next byte of each.
    pub fn skip_common(&mut self, other: &mut Cursor) -> io::Result<(Option<u8>, Option<u8>)> {
        loop {
            match common_prefix(self.rest()?, other.rest()?) {
                0 => return Ok((self.peek()?, other.peek()?)),
                count => {
                    self.advance(count);
                    other.advance(count);
                }
            }
        }
    }

    /// The place of the character that the next byte belongs to.
    pub fn place(&mut self) -> io::Result<Place> {
        let inside = self.peek()?.is_some_and(is_continuation);
        self.count();
        let column = (self.place.column - u64::from(inside)).max(1);
        Ok(Place {
            column,
            ..self.place
        })
    }

    /// Brings `place` up to the cursor.
    fn count(&mut self) {
        let mut passed = &self.buffer[self.counted..self.next];
        if let Some(last) = memchr::memrchr(b'\n', passed) {
            self.place.line += memchr::memchr_iter(b'\n', passed).count() as u64;
            self.place.column = 1;
            passed = &passed[last + 1..];
        }
        self.place.column += count_characters(passed);
        self.counted = self.next;
    }
}
