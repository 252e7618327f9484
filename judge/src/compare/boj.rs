//! Baekjoon's whitespace rule, as inferred from recorded verdicts.
//!
//! A line end matches a line end, one space and a line end, or a lone space.
//! Any other difference is a presentation error if the outputs agree without
//! their whitespace, and a wrong answer if they do not.

use super::{Cursor, Difference, Mismatch, is_space};
use std::io::{self, Read};

pub fn compare(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<Option<Mismatch>> {
    loop {
        match expected.skip_common(actual)? {
            (Some(b'\n'), Some(b' ')) => pass_line_end(expected, actual)?,
            (Some(b' '), Some(b'\n')) => pass_line_end(actual, expected)?,
            _ => break,
        }
    }
    let mut found = Mismatch::here(expected, actual)?.unless_ended(expected, actual)?;
    if let Some(mismatch) = found
        .as_mut()
        .filter(|found| found.kind == Difference::Other)
    {
        let (expected, actual) = (&mut Ink(expected), &mut Ink(actual));
        if Cursor::new(expected).skip_common(&mut Cursor::new(actual))? == (None, None) {
            mismatch.kind = Difference::Spacing;
        }
    }
    Ok(found)
}

fn pass_line_end(at_line_end: &mut Cursor, at_space: &mut Cursor) -> io::Result<()> {
    at_line_end.advance(1);
    at_space.advance(1);
    if at_space.peek()? == Some(b'\n') {
        at_space.advance(1);
    }
    Ok(())
}

/// The rest of an output without its whitespace.
struct Ink<'a, 'b>(&'a mut Cursor<'b>);

impl Read for Ink<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 {
            let rest = self.0.rest()?;
            let passed = rest.len().min(buffer.len());
            if passed == 0 {
                break;
            }
            for block in rest[..passed]
                .chunks(32)
                .filter(|block| *block != [b' '; 32])
            {
                // Storing every byte and counting only some leaves no branch to mispredict.
                for &byte in block {
                    buffer[kept] = byte;
                    kept += usize::from(!is_space(byte));
                }
            }
            self.0.advance(passed);
        }
        Ok(kept)
    }
}
