//! Baekjoon's whitespace rule, as inferred from recorded verdicts.
//!
//! A line end matches a line end, one space and a line end, or a lone space.
//! Any other difference is a presentation error if the outputs have the same
//! words, and a wrong answer if they do not.

use super::{Cursor, Difference, Leniency, Mismatch, is_space, tokens};
use std::io;

pub fn compare(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<Option<Mismatch>> {
    loop {
        match expected.skip_common(actual)? {
            (Some(b'\n'), Some(b' ')) => pass_line_end(expected, actual)?,
            (Some(b' '), Some(b'\n')) => pass_line_end(actual, expected)?,
            _ => break,
        }
    }
    // `ab` against `a b` is a wrong answer, although the rest of each output has the same words.
    let splits_a_word = expected.follows_a_word()
        && expected.peek()?.is_some_and(is_space) != actual.peek()?.is_some_and(is_space);
    let mut found = Mismatch::here(expected, actual)?.unless_ended(expected, actual)?;
    if let Some(mismatch) = &mut found
        && mismatch.kind == Difference::Other
        && !splits_a_word
        && tokens::compare(expected, actual, Leniency::default())?.is_none()
    {
        mismatch.kind = Difference::Spacing;
    }
    Ok(found)
}

/// Skips a line end in one output, and the space that matches it in the other, with any line end after that space.
fn pass_line_end(at_line_end: &mut Cursor, at_space: &mut Cursor) -> io::Result<()> {
    at_line_end.advance(1);
    at_space.advance(1);
    if at_space.peek()? == Some(b'\n') {
        at_space.advance(1);
    }
    Ok(())
}
