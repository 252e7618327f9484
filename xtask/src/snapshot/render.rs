//! The text of a snapshot: a summary of an output, and a picture of it.
//!
//! insta trims trailing whitespace and reads CRLF as LF. So each row of the picture is put
//! between `|` marks, and the summary has a digest of the output's exact bytes.

use super::bands::{self, OutputReader, visit_lines};
use anyhow::Result;
use sha2::{Digest, Sha256};
use stars_judge::Verdict;
use stars_judge::terminal::escape;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;

/// An output of up to this many lines and columns is shown as it is. A larger one is scaled down.
const MAX_WHOLE_LINES: u64 = 30;
const MAX_WHOLE_COLUMNS: usize = 78;

const PICTURE: &str = "\npicture: ";

/// The verdicts whose snapshots have nothing else. How far a program got before it was stopped is a matter of chance.
const STOPPED: [Verdict; 3] = [
    Verdict::TimeLimitExceeded,
    Verdict::MemoryLimitExceeded,
    Verdict::OutputLimitExceeded,
];

pub fn open(output: &Path) -> io::Result<OutputReader> {
    Ok(BufReader::with_capacity(64 * 1024, File::open(output)?))
}

/// The text of the snapshot of a run that got `verdict` and printed the file `output`.
pub fn render(verdict: Verdict, output: &Path) -> Result<String> {
    if STOPPED.contains(&verdict) {
        return Ok(format!("verdict: {verdict}"));
    }
    let mut output = open(output)?;
    let mut digest = Sha256::new();
    let lines = visit_lines(&mut output, u64::MAX, |piece| digest.update(piece))?;
    let bytes = output.stream_position()?;
    let digest = hex(digest);

    output.rewind()?;
    let picture = match whole_picture(&mut output, lines, bytes)? {
        Some(picture) => picture,
        None => bands::picture(&mut output, lines)?,
    };
    Ok(format!(
        "verdict: {verdict}\nlines: {lines}\nbytes: {bytes}\nsha256: {digest}{PICTURE}{picture}"
    ))
}

/// A picture that shows the whole output, or `None` if the output is too large for that.
fn whole_picture(output: &mut OutputReader, lines: u64, bytes: u64) -> io::Result<Option<String>> {
    // A character takes four bytes at most.
    if lines > MAX_WHOLE_LINES || bytes > MAX_WHOLE_LINES * (4 * MAX_WHOLE_COLUMNS as u64 + 1) {
        return Ok(None);
    }
    let mut picture = String::from("whole");
    for line in output.split(b'\n') {
        let text = escape(line?);
        if text.chars().count() > MAX_WHOLE_COLUMNS {
            return Ok(None);
        }
        picture += &format!("\n|{text}|");
    }
    Ok(Some(picture))
}

/// The letters of the verdict that a snapshot's text starts with, such as `AC`.
pub fn verdict(text: &str) -> &str {
    let first_line = text.lines().next().unwrap_or_default();
    first_line.trim_start_matches("verdict: ")
}

/// A snapshot's text without its picture.
pub fn summary(text: &str) -> &str {
    text.split_once(PICTURE)
        .map_or(text, |(summary, _)| summary)
}

/// Whether `text` has all the parts of a snapshot, down to the picture of its last line.
pub fn is_complete(text: &str) -> bool {
    let Some((summary, picture)) = text.split_once(PICTURE) else {
        return STOPPED
            .iter()
            .any(|verdict| text == format!("verdict: {verdict}"));
    };
    let fields: Vec<_> = summary.lines().map(|line| line.split_once(": ")).collect();
    let [
        Some(("verdict", _)),
        Some(("lines", lines)),
        Some(("bytes", _)),
        Some(("sha256", _)),
    ] = fields[..]
    else {
        return false;
    };
    let rows: Vec<_> = picture.lines().skip(1).collect();
    let is_closed = |row: &&str| {
        row.split_once('|')
            .is_some_and(|(_, rest)| rest.ends_with(['|', '>']))
    };
    let has_last_line = if is_whole(text) {
        lines.parse() == Ok(rows.len())
    } else {
        let last_band = rows.last().and_then(|row| bands::lines_of(row));
        last_band.is_some_and(|range| range.ends_with(&format!("-{lines}")))
    };
    is_cropped_version_1(text) || (has_last_line && rows.iter().all(is_closed))
}

/// Whether a snapshot shows its output as it is.
pub fn is_whole(text: &str) -> bool {
    text.contains(&format!("{PICTURE}whole"))
}

/// Whether a snapshot shows only a corner of a large output, as version 1 of the format did.
/// For a small output, the two versions of the format are identical.
pub fn is_cropped_version_1(text: &str) -> bool {
    text.contains(&format!("{PICTURE}lines 1-"))
}

pub fn hex(digest: Sha256) -> String {
    let bytes = digest.finalize();
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
