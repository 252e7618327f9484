//! Finding what makes a right program fail in a case's own file: invisible characters, and encodings other than
//! UTF-8.

use crate::cases::reader;
use crate::model::{Note, Oddity};
use encoding_rs::EUC_KR;
use stars_base::text::{self, is_continuation};
use std::io::{self, Read};
use std::path::Path;

const PIECE: u64 = 64 * 1024;

/// A note on the first oddity in a case file. The file is read as a program or a comparison gets it, in pieces.
pub fn find(path: &Path) -> io::Result<Option<Note>> {
    let mut file = reader::open(path)?;
    let mut piece = Vec::new();
    let mut line = 1;
    loop {
        let has_ended = (&mut file).take(PIECE).read_to_end(&mut piece)? == 0;
        // The last bytes wait for the next piece, since a character may go on there.
        let mut end = if has_ended {
            piece.len()
        } else {
            piece.len().saturating_sub(4)
        };
        if let Some((at, oddity)) = first_oddity(&piece)
            && at < end
        {
            return Ok(Some(Note::OddFile {
                file: path.into(),
                line: line + count_line_ends(&piece[..at]),
                oddity,
            }));
        }
        if has_ended {
            return Ok(None);
        }
        // The next piece must start with a whole character.
        while end > 0 && is_continuation(piece[end]) {
            end -= 1;
        }
        line += count_line_ends(&piece[..end]);
        piece.drain(..end);
    }
}

fn count_line_ends(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// The first oddity in `piece`, and its offset.
fn first_oddity(piece: &[u8]) -> Option<(usize, Oddity)> {
    if is_utf16(piece) {
        return Some((0, Oddity::Utf16));
    }
    let lone_cr = memchr::memchr(b'\r', piece).map(|at| (at, Oddity::LoneCr));
    if piece.is_ascii() {
        return lone_cr;
    }
    let valid = piece.utf8_chunks().next()?.valid();
    let space = valid
        .char_indices()
        .find(|(_, c)| Oddity::SPACES.contains(c));
    let invalid =
        (valid.len() < piece.len()).then(|| (valid.len(), encoding_at(piece, valid.len())));
    let found = [
        lone_cr,
        space.map(|(at, c)| (at, Oddity::Space(c))),
        invalid,
    ];
    found.into_iter().flatten().min_by_key(|(at, _)| *at)
}

/// Whether `piece` is UTF-16 without a BOM, which chardetng does not detect. That has a zero byte beside every ASCII
/// character, always on the same side.
fn is_utf16(piece: &[u8]) -> bool {
    let mut zeros = [0, 0];
    for at in memchr::memchr_iter(0, piece) {
        zeros[at % 2] += 1;
    }
    let (most, least) = (zeros[0].max(zeros[1]), zeros[0].min(zeros[1]));
    most > 10 * least && 8 * most >= piece.len()
}

/// Whether the text round `piece[at]`, which is not UTF-8, is CP949 or something else.
fn encoding_at(piece: &[u8], at: usize) -> Oddity {
    // Only one word is decoded. That is quick, and a space is never in the middle of a character.
    let start = piece[..at]
        .iter()
        .rposition(u8::is_ascii_whitespace)
        .unwrap_or(0);
    let length = piece[at..].iter().position(u8::is_ascii_whitespace);
    let end = length.map_or(piece.len(), |length| at + length);
    let (word, encoding) = text::decode_with_encoding(&piece[start..end]);
    if encoding == EUC_KR && !word.contains(char::REPLACEMENT_CHARACTER) {
        Oddity::Cp949
    } else {
        Oddity::NotUtf8
    }
}
