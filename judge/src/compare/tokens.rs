//! Comparing word by word, with an optional tolerance for numbers.

use super::cursor::common_prefix;
use super::{Cursor, Leniency, Mismatch, count_characters, is_space};
use stars_base::text::is_continuation;
use stars_base::units::Tolerance;
use std::io;

/// Longer words are compared in pieces of this size, and are never numbers.
const PIECE: usize = 1024;

pub fn compare(
    expected: &mut Cursor,
    actual: &mut Cursor,
    leniency: Leniency,
) -> io::Result<Option<Mismatch>> {
    let mut wanted = Vec::new();
    let mut got = Vec::new();
    let mut inside_word = false;
    loop {
        if !inside_word {
            skip_common_words(expected, actual)?;
            if leniency.exact_spaces && !skip_same_spaces(expected, actual)? {
                return Mismatch::here(expected, actual).map(Some);
            }
            let next_expected = expected.skip(is_space)?;
            let next_actual = actual.skip(is_space)?;
            if next_expected.is_none() || next_actual.is_none() {
                return Mismatch::here(expected, actual)?.unless_ended(expected, actual);
            }
        }
        let mut mismatch = Mismatch::here(expected, actual)?;
        read_piece(expected, &mut wanted)?;
        read_piece(actual, &mut got)?;
        if leniency.ignore_case {
            wanted.make_ascii_lowercase();
            got.make_ascii_lowercase();
        }
        if wanted != got {
            let tolerance = leniency.tolerance.filter(|_| !inside_word);
            match tolerance.and_then(|tolerance| is_close(&wanted, &got, tolerance)) {
                Some(true) => {}
                Some(false) => return Ok(Some(mismatch)),
                None => {
                    let same = common_prefix(&wanted, &got);
                    mismatch.expected.column += characters_before(&wanted, same);
                    mismatch.actual.column += characters_before(&got, same);
                    return Ok(Some(mismatch));
                }
            }
        }
        inside_word = wanted.len() == PIECE;
    }
}

/// The fast path: skips the whole words that both buffers start with.
fn skip_common_words(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<()> {
    let rest = expected.rest()?;
    let same = &rest[..common_prefix(rest, actual.rest()?)];
    let count = same.iter().rposition(|&byte| is_space(byte)).unwrap_or(0);
    expected.advance(count);
    actual.advance(count);
    Ok(())
}

/// Skips the whitespace that both outputs have next, and says whether it was the same.
fn skip_same_spaces(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<bool> {
    let next_space =
        |cursor: &mut Cursor| io::Result::Ok(cursor.peek()?.filter(|&byte| is_space(byte)));
    loop {
        match (next_space(expected)?, next_space(actual)?) {
            (None, None) => return Ok(true),
            (wanted, got) if wanted != got => return Ok(false),
            _ => {
                expected.advance(1);
                actual.advance(1);
            }
        }
    }
}

/// Reads the next word into `piece`, or its next `PIECE` bytes if it is longer.
fn read_piece(cursor: &mut Cursor, piece: &mut Vec<u8>) -> io::Result<()> {
    piece.clear();
    loop {
        let rest = cursor.rest()?;
        let room = rest.iter().take(PIECE - piece.len());
        let count = room.take_while(|&&byte| !is_space(byte)).count();
        if count == 0 {
            return Ok(());
        }
        piece.extend_from_slice(&rest[..count]);
        cursor.advance(count);
    }
}

/// How many columns lie between the first character of `piece` and the one that has the byte at `at`.
fn characters_before(piece: &[u8], at: usize) -> u64 {
    let is_inside = |at: usize| u64::from(piece.get(at).copied().is_some_and(is_continuation));
    (count_characters(&piece[..at]) + is_inside(0)).saturating_sub(is_inside(at))
}

/// Whether two numbers agree within `tolerance`. `None` unless both words are finite numbers.
fn is_close(wanted: &[u8], got: &[u8], tolerance: Tolerance) -> Option<bool> {
    let number = |word: &[u8]| {
        let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
        (word.len() < PIECE && number.is_finite()).then_some(number)
    };
    let (wanted, got) = (number(wanted)?, number(got)?);
    // An error of exactly the tolerance passes, although the decimals were rounded to binary.
    let rounding = f64::EPSILON * wanted.abs().max(got.abs());
    Some((wanted - got).abs() <= tolerance.round(wanted) + rounding)
}
