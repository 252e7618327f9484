//! Common reasons for a mismatch.

use super::Window;
use crate::compare::{Difference, Mismatch, Mode, Place};
use crate::run::Run;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    OnlyStderr,
    NoOutput,
    NulBytes,
    ByteOrderMark,
    ExpectedNotUtf8,
    CutShort,
    Extra,
    LeadingBlankLine,
    /// A line with other spaces at its end than it should have.
    Padding {
        line: u64,
        expected: u64,
        actual: u64,
    },
    /// The same at its start.
    Indent {
        line: u64,
        expected: u64,
        actual: u64,
    },
}

impl Cause {
    /// A cause in what was printed. Each window is round its own side's place.
    pub fn of_content(
        run: &Run,
        mismatch: Mismatch,
        expected: &Window,
        actual: &Window,
    ) -> Option<Self> {
        let has = |window: &Window, test: fn(&[u8]) -> bool| {
            window
                .rows
                .iter()
                .flat_map(|row| &row.cells)
                .any(|cell| test(cell))
        };
        let only = |this, other, test| has(this, test) && !has(other, test);
        let is_blank = !has(actual, |cell| !cell.trim_ascii().is_empty()) && run.output_size < 8;
        let causes = [
            (is_blank && !run.stderr.is_empty(), Self::OnlyStderr),
            (run.output_size == 0, Self::NoOutput),
            (only(actual, expected, |cell| cell == [0]), Self::NulBytes),
            (
                only(actual, expected, |cell| cell == "\u{feff}".as_bytes()),
                Self::ByteOrderMark,
            ),
            (
                only(expected, actual, |cell| str::from_utf8(cell).is_err()),
                Self::ExpectedNotUtf8,
            ),
            (mismatch.kind == Difference::CutShort, Self::CutShort),
            (mismatch.kind == Difference::Extra, Self::Extra),
        ];
        causes
            .into_iter()
            .find_map(|(holds, cause)| holds.then_some(cause))
    }

    /// A cause in the spaces round a line, and its place in the actual output.
    /// Both windows are round the line of the expected place.
    pub fn of_layout(
        mode: Mode,
        mismatch: Mismatch,
        expected: &Window,
        actual: &Window,
    ) -> Option<(Self, Place)> {
        let forgiven_padding = match mode {
            Mode::Exact => 0,
            Mode::Boj => 1,
            Mode::Lines => u64::MAX,
            Mode::Tokens => return None,
        };
        let pairs = expected.rows.iter().zip(&actual.rows);
        pairs
            .take_while(|(row, _)| row.line <= expected.centre.line)
            .find_map(|(want, got)| {
                let line = want.line;
                // A first line of spaces may instead have lost its only star.
                let is_added = got.length == 0 || mismatch.kind == Difference::Spacing;
                let (cause, agreed) = if line == 1 && got.body() == 0 && want.body() > 0 && is_added
                {
                    (Self::LeadingBlankLine, 0)
                } else if want.body() != got.body() {
                    return None;
                } else if want.indent != got.indent && want.body() > 0 {
                    let (expected, actual) = (want.indent, got.indent);
                    (
                        Self::Indent {
                            line,
                            expected,
                            actual,
                        },
                        expected.min(actual),
                    )
                } else if want.padding.abs_diff(got.padding) > forgiven_padding {
                    let (expected, actual) = (want.padding, got.padding);
                    (
                        Self::Padding {
                            line,
                            expected,
                            actual,
                        },
                        want.length.min(got.length),
                    )
                } else {
                    return None;
                };
                Some((
                    cause,
                    Place {
                        line,
                        column: agreed + 1,
                    },
                ))
            })
    }
}
