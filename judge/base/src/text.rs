//! Reading text, however an editor saved it.

use crate::units::MB;
use anyhow::{Context, Result, anyhow, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use serde::de::DeserializeOwned;
use std::fmt::Write as _;
use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// The largest source or settings file that is read.
const MAX_SIZE: u64 = 16 * MB;

const BUFFER: usize = 16 * 1024;

const LONGEST_LINE: u64 = 64 * 1024;

/// A file's text as a web form would receive it: no BOM, and LF line ends.
pub fn read(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path)?).replace("\r\n", "\n"))
}

/// The bytes of a text file. Anything but a regular file of at most 16 MB is an error.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let metadata = fs::metadata(path)?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(metadata.len() <= MAX_SIZE, "it is over {}MB", MAX_SIZE / MB);
        Ok(fs::read(path)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The number of the line that has the byte at `offset`. The first line is 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&b| b == b'\n').count()
}

/// An error in the settings file at `path`. It names and quotes the line of `text` that has the byte at `offset`.
pub fn error_at(path: &Path, text: &str, offset: usize, why: &str) -> anyhow::Error {
    let line = line_at(text, offset);
    let shown = text.lines().nth(line - 1).unwrap_or_default();
    // Such a space comes with text that is pasted from a web page, and looks like any other.
    let odd_space = shown.chars().find(|c| c.is_whitespace() && !c.is_ascii());
    let hint = odd_space.map_or(String::new(), |space| {
        format!(
            "\nit has U+{:04X}, which only looks like a space: retype it",
            space as u32
        )
    });
    anyhow!(
        "{}:{line}: {why}\nline {line} is: {shown:.100}{hint}",
        path.display()
    )
}

/// Parses `text`, the content of the TOML file at `path`. An error names the line.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        error_at(path, text, offset, error.message())
    })
}

/// The first `most` bytes of a file that a program wrote, with `...` if there are more. A missing file counts as
/// empty.
pub fn head(path: &Path, most: u64) -> String {
    let mut bytes = Vec::new();
    let _ = fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    if bytes.len() as u64 > most {
        bytes.splice(bytes.len() - 1.., *b"...");
    }
    String::from_utf8_lossy(&bytes).into()
}

/// What a compiler or a program printed. On Windows that has CRLF, and may be in the system's code page.
pub fn of_output(bytes: &[u8]) -> String {
    if cfg!(windows) {
        decode(bytes).replace("\r\n", "\n")
    } else {
        String::from_utf8_lossy(bytes).into()
    }
}

/// Calls `take` with each line of `source`, including its line end. A line of over 64 KB comes in pieces.
pub fn for_each_line(
    source: impl Read,
    mut take: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut source = BufReader::new(source);
    let mut line = Vec::new();
    loop {
        line.clear();
        let mut piece = (&mut source).take(LONGEST_LINE);
        if piece.read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        take(&line)?;
    }
}

/// The last `most` bytes of `text`, or slightly fewer so that no character is cut.
pub fn tail(text: &str, most: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(most))..]
}

/// A relative path as text, with `/` between its parts. Unpacking a zip from Korean Windows leaves names in CP949, so
/// those are decoded.
pub fn of_path(path: &Path) -> String {
    let parts = path.iter().map(|part| {
        part.to_str()
            .map_or_else(|| decode(part.as_encoded_bytes()), String::from)
    });
    parts.collect::<Vec<_>>().join("/")
}

/// `text` in Unicode's composed form (NFC). macOS stores each Korean syllable of a file name as separate letters.
pub fn composed(text: &str) -> String {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfc().collect()
    }
}

/// `bytes` as text, in the encoding that their BOM names, or else in the likeliest one.
pub fn decode(bytes: &[u8]) -> String {
    decode_with_encoding(bytes).0
}

/// Like [`decode`], and also returns the encoding that was used. encoding_rs calls CP949 `EUC_KR`.
pub fn decode_with_encoding(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few bytes fit many encodings. The hint makes CP949 win among those.
    let guess = detector.guess(Some(b"kr"), Utf8Detection::Allow);
    let (text, encoding, _) = guess.decode(bytes);
    (text.into(), encoding)
}

/// Whether `byte` continues a UTF-8 character.
pub fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// A reader that turns CRLF into LF.
pub struct Lf<R> {
    source: BufReader<R>,
    /// A CR was read, and the next byte decides whether it stays.
    has_pending_cr: bool,
}

impl<R: Read> Lf<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: BufReader::with_capacity(BUFFER, source),
            has_pending_cr: false,
        }
    }
}

impl<R: Read> Read for Lf<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            let chunk = self.source.fill_buf()?;
            if std::mem::take(&mut self.has_pending_cr) && chunk.first() != Some(&b'\n') {
                buffer[0] = b'\r';
                return Ok(1);
            }
            if chunk.first() == Some(&b'\r') {
                self.has_pending_cr = true;
                self.source.consume(1);
                continue;
            }
            let chunk = &chunk[..chunk.len().min(buffer.len())];
            let count = memchr::memchr(b'\r', chunk).unwrap_or(chunk.len());
            buffer[..count].copy_from_slice(&chunk[..count]);
            self.source.consume(count);
            return Ok(count);
        }
        Ok(0)
    }
}

/// A path as people see it: from the current folder, if it lies below that. It is not yet escaped.
pub fn shown_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(".").or(path.strip_prefix(here)).ok();
    let short = short.filter(|short| *short != "").unwrap_or(path);
    decoded_path(short)
}

/// A whole path as text. A name in it that is not UTF-8 is decoded, as in [`of_path`].
pub fn decoded_path(path: &Path) -> String {
    if let Some(text) = path.to_str() {
        return text.into();
    }
    let parts = path.iter().map(|part| of_path(part.as_ref()));
    PathBuf::from_iter(parts).to_string_lossy().into()
}

/// Spells out control characters, line ends included, and bytes that are not
/// UTF-8. The result is safe on a terminal and in XML.
pub fn escape(text: impl AsRef<[u8]>) -> String {
    let mut safe = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\0' | '\t' | '\n' | '\r' => safe.extend(c.escape_debug()),
                '\0'..='\x1f' | '\x7f' => drop(write!(safe, "\\x{:02x}", c as u8)),
                // More controls, marks that reorder text, and what XML forbids.
                '\u{80}'..='\u{9f}'
                | '\u{200e}'
                | '\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2066}'..='\u{2069}'
                | '\u{fffe}'
                | '\u{ffff}' => safe.extend(c.escape_unicode()),
                _ => safe.push(c),
            }
        }
        safe.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    safe
}

/// A number and its noun: `1 case`, `2 cases`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as `200,000`.
pub fn with_commas(number: i128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), (number % 1000).abs()),
    }
}

/// The line of a compiler's `message` that has its first error, or else its first line.
pub fn first_error(message: &str) -> Option<&str> {
    let signs = ["error:", "error[", "Error:"];
    let error = message
        .lines()
        .find(|line| signs.iter().any(|sign| line.contains(sign)));
    Some(error.or(message.lines().next())?.trim())
}
