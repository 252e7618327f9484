//! A large output scaled down, with one row for each band of lines:
//!
//! ```text
//!    1-64 90e1a7c2 |########|
//!  65-128 5b7d03f1 |###  ###|
//! ```
//!
//! A row has the band's line numbers, a digest of its bytes, and a cell for each run of columns.
//!
//! A change to one band must leave the rows above it as they were, so that a plain diff
//! points at that band. So the scale is chosen in a way that one line rarely affects.

use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

/// The picture has at most this many rows and columns.
const MAX_ROWS: u64 = 36;
const MAX_COLUMNS: u64 = 56;

/// A band's row is drawn from at most this many of its lines, evenly spaced.
const MAX_SAMPLES: u64 = 16;

/// An output file, open for reading.
pub type OutputReader = BufReader<File>;

struct Band {
    /// The band's line numbers, such as `65-128`.
    lines: String,
    /// The first four bytes of the SHA-256 of the band.
    digest: u32,
    samples: Vec<LineSpan>,
}

/// Where a line starts in the file, and its length without the line end.
struct LineSpan {
    start: u64,
    length: u64,
}

pub fn picture(output: &mut OutputReader, lines: u64) -> io::Result<String> {
    let height = lines.div_ceil(MAX_ROWS).next_power_of_two();
    output.rewind()?;
    let mut bands = Vec::new();
    for number in 0..lines.div_ceil(height) {
        let first = number * height + 1;
        bands.push(read_band(output, first, lines.min(first + height - 1))?);
    }
    let width = usual_width(&bands);
    let cell_width = width.div_ceil(MAX_COLUMNS).max(1);
    // The gutter fits the line numbers of a full picture, so that adding a band does not widen it.
    let gutter = 2 * (MAX_ROWS * height).to_string().len() + 1;

    let mut picture = format!("each cell is {height} by {cell_width} (lines by bytes)");
    for band in &bands {
        let row = draw(output, band, width.div_ceil(cell_width), cell_width)?;
        picture += &format!("\n{:>gutter$} {:08x} |{row}", band.lines, band.digest);
    }
    Ok(picture)
}

/// The range of lines that a row of the picture starts with, or `None` for any other text.
pub fn lines_of(row: &str) -> Option<&str> {
    let range = row.split_whitespace().next()?;
    let (first, last) = range.split_once('-')?;
    (first.parse::<u64>().is_ok() && last.parse::<u64>().is_ok()).then_some(range)
}

fn read_band(output: &mut OutputReader, first: u64, last: u64) -> io::Result<Band> {
    let mut digest = Sha256::new();
    let mut samples = Vec::new();
    let mut left = last + 1 - first;
    let step = left.div_ceil(MAX_SAMPLES);
    while left > 0 {
        let start = output.stream_position()?;
        let mut length = 0;
        visit_lines(output, 1, |piece| {
            digest.update(piece);
            length += piece.strip_suffix(b"\n").unwrap_or(piece).len() as u64;
        })?;
        samples.push(LineSpan { start, length });
        let passed = step.min(left);
        visit_lines(output, passed - 1, |piece| digest.update(piece))?;
        left -= passed;
    }
    let digest = digest.finalize();
    Ok(Band {
        lines: format!("{first}-{last}"),
        digest: u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]),
        samples,
    })
}

/// Reads up to `limit` lines, and returns how many there were. `visit` gets their bytes in pieces
/// of any size, so that no long line is held in memory.
pub fn visit_lines(
    output: &mut OutputReader,
    limit: u64,
    mut visit: impl FnMut(&[u8]),
) -> io::Result<u64> {
    let mut lines = 0;
    let mut is_inside_line = false;
    while lines < limit {
        let mut piece = output.fill_buf()?;
        if piece.is_empty() {
            return Ok(lines + u64::from(is_inside_line));
        }
        for end in memchr::memchr_iter(b'\n', piece) {
            lines += 1;
            if lines == limit {
                piece = &piece[..=end];
                break;
            }
        }
        visit(piece);
        is_inside_line = !piece.ends_with(b"\n");
        let length = piece.len();
        output.consume(length);
    }
    Ok(lines)
}

/// The length of the longest sampled line, ignoring the longest one in every 32 as outliers.
fn usual_width(bands: &[Band]) -> u64 {
    let samples = bands.iter().flat_map(|band| &band.samples);
    let mut lengths: Vec<u64> = samples.map(|line| line.length).collect();
    lengths.sort_unstable();
    lengths.truncate(lengths.len() - lengths.len() / 32);
    lengths.last().copied().unwrap_or(0)
}

/// Draws a band's cells. The row ends in `|`, or in `>` if a sampled line is too long to fit.
fn draw(output: &mut OutputReader, band: &Band, cells: u64, cell_width: u64) -> io::Result<String> {
    let mut marks = vec![0; cells as usize];
    let mut bytes = Vec::new();
    for line in &band.samples {
        output.seek(SeekFrom::Start(line.start))?;
        let mut line = output.take(line.length);
        for marks in &mut marks {
            bytes.clear();
            (&mut line).take(cell_width).read_to_end(&mut bytes)?;
            *marks += (bytes.len() - memchr::memchr_iter(b' ', &bytes).count()) as u64;
        }
    }
    let area = band.samples.len() as u64 * cell_width;
    let mut row: String = marks.iter().map(|&marks| shade(marks, area)).collect();
    let is_cut = |line: &LineSpan| line.length > cells * cell_width;
    let has_cut_line = band.samples.iter().any(is_cut);
    row.push(if has_cut_line { '>' } else { '|' });
    Ok(row)
}

/// The character for a cell in which `marks` of `area` bytes are not spaces.
fn shade(marks: u64, area: u64) -> char {
    match 100 * marks / area {
        _ if marks == 0 => ' ',
        0..5 => '.',
        5..25 => ':',
        25..50 => '+',
        _ => '#',
    }
}
