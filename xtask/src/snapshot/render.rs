//! The text of a snapshot.
//!
//! insta trims whitespace at the end and reads CRLF as LF. So rows are framed,
//! and the digest is of the raw bytes.

use anyhow::Result;
use sha2::{Digest, Sha256};
use stars_judge::Verdict;
use stars_judge::terminal::escape;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;

const ROWS: usize = 30;
const COLUMNS: usize = 78;

/// The picture looks this far into each line at most.
const REACH: u64 = 1 << 20;

pub fn render(verdict: Verdict, output: &Path) -> Result<String> {
    use Verdict::{MemoryLimitExceeded, OutputLimitExceeded, TimeLimitExceeded};
    // How far a program got before it was stopped is a matter of chance.
    if matches!(
        verdict,
        TimeLimitExceeded | MemoryLimitExceeded | OutputLimitExceeded
    ) {
        return Ok(format!("verdict: {verdict}"));
    }
    let mut output = BufReader::with_capacity(64 * 1024, File::open(output)?);
    let (mut digest, mut line_ends, mut bytes, mut last) = (Sha256::new(), 0, 0, b'\n');
    while let chunk @ &[.., end] = output.fill_buf()? {
        let length = chunk.len();
        digest.update(chunk);
        line_ends += memchr::memchr_iter(b'\n', chunk).count();
        (bytes, last) = (bytes + length, end);
        output.consume(length);
    }
    let lines = line_ends + usize::from(last != b'\n');
    let digest: String = digest
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    output.rewind()?;
    let picture = picture(&mut output, lines)?;
    Ok(format!(
        "verdict: {verdict}\nlines: {lines}\nbytes: {bytes}\nsha256: {digest}\n{picture}"
    ))
}

/// A screen of the top of the output, round the first mark on its first line.
fn picture(output: &mut impl BufRead, lines: usize) -> Result<String> {
    let (mut rows, mut left, mut is_cropped) = (Vec::new(), 0, lines > ROWS);
    for number in 0..lines.min(ROWS) {
        let mut line = Vec::new();
        output.take(REACH).read_until(b'\n', &mut line)?;
        if line.pop_if(|last| *last == b'\n').is_none() {
            output.skip_until(b'\n')?;
        }
        if number == 0 && line.len() > COLUMNS {
            let indent = line.iter().position(|&byte| byte != b' ').unwrap_or(0);
            left = indent.saturating_sub(COLUMNS / 2);
        }
        // A character takes four bytes at most.
        let part = &line[left.min(line.len())..line.len().min(left + 4 * COLUMNS + 4)];
        let text = escape(part);
        is_cropped |= left > 0 || text.chars().count() > COLUMNS;
        rows.push(format!("\n|{text:.COLUMNS$}|"));
    }
    let extent = match is_cropped {
        true => format!(
            "lines 1-{}, columns {}-{}",
            rows.len(),
            left + 1,
            left + COLUMNS
        ),
        false => "whole".into(),
    };
    Ok(format!("picture: {extent}{}", rows.concat()))
}
