//! What a case's own file may have that makes a right program fail.

use crate::cases::reader;
use crate::compare::is_continuation;
use crate::model::{Note, Oddity};
use encoding_rs::EUC_KR;
use std::io::{self, Read};
use std::path::Path;

const PIECE: u64 = 64 * 1024;

/// The first oddity in a case file, as a program or a comparison gets it.
pub fn find(path: &Path) -> io::Result<Option<Note>> {
    let (mut file, mut piece, mut line) = (reader::open(path)?, Vec::new(), 1);
    loop {
        let has_ended = (&mut file).take(PIECE).read_to_end(&mut piece)? == 0;
        // The last bytes wait for the next piece, since a character may go on there.
        let whole = if has_ended {
            piece.len()
        } else {
            piece.len().saturating_sub(4)
        };
        let found = first_oddity(&piece).filter(|(at, _)| *at < whole);
        let mut passed = found.map_or(whole, |(at, _)| at);
        while found.is_none()
            && passed > 0
            && piece.get(passed).copied().is_some_and(is_continuation)
        {
            passed -= 1;
        }
        line += memchr::memchr_iter(b'\n', &piece[..passed]).count() as u64;
        if found.is_some() || has_ended {
            return Ok(found.map(|(_, oddity)| Note::OddFile {
                file: path.into(),
                line,
                oddity,
            }));
        }
        piece.drain(..passed);
    }
}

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
    let rest = &piece[valid.len()..];
    let invalid = (!rest.is_empty()).then(|| (valid.len(), encoding_of(rest)));
    let found = [
        lone_cr,
        space.map(|(at, c)| (at, Oddity::Space(c))),
        invalid,
    ];
    found.into_iter().flatten().min_by_key(|(at, _)| *at)
}

/// UTF-16 has a zero beside every ASCII character, always on the same side.
fn is_utf16(piece: &[u8]) -> bool {
    let mut zeros = [0, 0];
    for at in memchr::memchr_iter(0, piece) {
        zeros[at % 2] += 1;
    }
    let (most, least) = (zeros[0].max(zeros[1]), zeros[0].min(zeros[1]));
    most > 10 * least && 8 * most >= piece.len()
}

/// For bytes that start with what is not UTF-8.
fn encoding_of(bytes: &[u8]) -> Oddity {
    let (text, _) = EUC_KR.decode_without_bom_handling(&bytes[..bytes.len().min(4)]);
    match text.starts_with(char::REPLACEMENT_CHARACTER) {
        true => Oddity::NotUtf8,
        false => Oddity::Cp949,
    }
}
