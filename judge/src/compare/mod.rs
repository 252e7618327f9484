//! Comparing two outputs as streams, in constant memory.

mod boj;
mod cursor;
#[cfg(test)]
mod tests;
mod tokens;

pub use cursor::{Cursor, Place, count_characters, is_space};

use serde::Deserialize;
use stars_base::text::Lf;
use stars_base::units::Tolerance;
use std::fmt;
use std::io::{self, Read};

/// A way to compare an output with the expected one.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Baekjoon's rule, the only one that gives PE.
    Boj,
    /// Byte for byte.
    Exact,
    /// Line by line, without the whitespace at their ends.
    Lines,
    /// Word by word.
    Tokens,
}

impl Mode {
    /// This comparison, with no leniency.
    pub fn strictly(self) -> Comparison {
        Comparison {
            mode: self,
            leniency: Leniency::default(),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Boj => "boj",
            Self::Exact => "exact",
            Self::Lines => "lines",
            Self::Tokens => "tokens",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The rule by which an output is compared with the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    /// Used by [`Mode::Tokens`] alone.
    pub leniency: Leniency,
}

/// When two words that differ still match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leniency {
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// The whitespace between the words must be the same too, as Kattis may ask.
    pub exact_spaces: bool,
}

/// Where a comparison first fails, in each output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    pub expected: Place,
    pub actual: Place,
    pub kind: Difference,
}

/// How the two outputs differ at a mismatch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Difference {
    /// Only the whitespace differs. [`Mode::Boj`] alone reports this, as a presentation error.
    Spacing,
    /// The actual output has only whitespace left.
    CutShort,
    /// The expected output has only whitespace left.
    Extra,
    Other,
}

impl Comparison {
    /// An actual output as this comparison reads it: with CRLF as LF, unless the mode is exact.
    pub fn view<'a>(self, actual: impl Read + 'a) -> Box<dyn Read + 'a> {
        match self.mode {
            Mode::Exact => Box::new(actual),
            _ => Box::new(Lf::new(actual)),
        }
    }

    /// The first mismatch, or `None` if the output is accepted.
    pub fn run(self, expected: &mut dyn Read, actual: impl Read) -> io::Result<Option<Mismatch>> {
        let mut actual = self.view(actual);
        let expected = &mut Cursor::new(expected);
        let actual = &mut Cursor::new(&mut actual);
        match self.mode {
            Mode::Boj => boj::compare(expected, actual),
            Mode::Exact => exact(expected, actual),
            Mode::Lines => lines(expected, actual),
            Mode::Tokens => tokens::compare(expected, actual, self.leniency),
        }
    }
}

impl Mismatch {
    /// A mismatch at the places of the two cursors.
    fn here(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<Self> {
        Ok(Self {
            expected: expected.place()?,
            actual: actual.place()?,
            kind: Difference::Other,
        })
    }

    /// Skips whitespace in both outputs. Returns `None` if both have then ended, and otherwise this mismatch with its
    /// kind set by which has.
    fn unless_ended(self, expected: &mut Cursor, actual: &mut Cursor) -> io::Result<Option<Self>> {
        let kind = match (expected.skip(is_space)?, actual.skip(is_space)?) {
            (None, None) => return Ok(None),
            (Some(_), None) => Difference::CutShort,
            (None, Some(_)) => Difference::Extra,
            (Some(_), Some(_)) => Difference::Other,
        };
        Ok(Some(Self { kind, ..self }))
    }
}

fn exact(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<Option<Mismatch>> {
    if expected.skip_common(actual)? == (None, None) {
        return Ok(None);
    }
    let mismatch = Mismatch::here(expected, actual)?;
    // Here even whitespace at the very end is a difference.
    Ok(mismatch.unless_ended(expected, actual)?.or(Some(mismatch)))
}

fn lines(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<Option<Mismatch>> {
    let is_padding = |byte| byte != b'\n' && is_space(byte);
    loop {
        expected.skip_common(actual)?;
        let mismatch = Mismatch::here(expected, actual)?;
        if (expected.skip(is_padding)?, actual.skip(is_padding)?) != (Some(b'\n'), Some(b'\n')) {
            return mismatch.unless_ended(expected, actual);
        }
    }
}
