//! Common reasons for a failure.

use super::{Row, Window};
use crate::compare::{Difference, Mismatch, Mode, Place};
use crate::run::{Files, Run};
use crate::units::Tolerance;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// This line turns a standard stream, or the reading of the input, to a file.
    UsesFile {
        line: usize,
        call: String,
    },
    MissingFile,
    /// The problem asks for these files.
    NoOutputFile(Files),
    /// Python's `input` printed the text that it was given on this line.
    Prompt {
        line: usize,
    },
    StackOverflow,
    RecursionLimit,
    /// A whole number was printed with a decimal point.
    NotWhole,
    /// The file is opened only because `--debug` has other macros than the online judge.
    UsesFileInDebug {
        line: usize,
    },
    /// The line that has it.
    VoidMain(usize),
    /// All numbers agree within this.
    NearNumbers(Tolerance),
    LetterCase,
    OnlyStderr,
    NoOutput,
    NulBytes,
    ByteOrderMark,
    ExpectedNotUtf8,
    /// The output is a padded picture, and the expected file is the same with no spaces at its line ends.
    ExpectedTrimmed,
    CutShort,
    Extra,
    LeadingBlankLine,
    /// A line with other spaces at its end than it should have.
    Padding(Spaces),
    /// The same at its start.
    Indent(Spaces),
}

/// How many spaces a line should have in some place, and how many it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spaces {
    pub line: u64,
    pub expected: u64,
    pub actual: u64,
}

/// A cause in what was printed. Each window is round its own side's place.
pub fn in_content(
    run: &Run,
    mismatch: Mismatch,
    expected: &Window,
    actual: &Window,
) -> Option<Cause> {
    let is_blank = run.output_size < 8 && !actual.has(|cell| !cell.trim_ascii().is_empty());
    let only_actual_has = |test| actual.has(test) && !expected.has(test);
    let is_longer_word = !expected.word().is_empty() && actual.word().len() > expected.word().len();
    let causes = [
        (is_blank && !run.stderr.is_empty(), Cause::OnlyStderr),
        (run.output_size == 0, Cause::NoOutput),
        (only_actual_has(|cell| cell == [0]), Cause::NulBytes),
        (only_actual_has(is_byte_order_mark), Cause::ByteOrderMark),
        (
            expected.has(is_not_utf8) && !actual.has(is_not_utf8),
            Cause::ExpectedNotUtf8,
        ),
        (mismatch.kind == Difference::CutShort, Cause::CutShort),
        (
            mismatch.kind == Difference::Extra && !is_longer_word,
            Cause::Extra,
        ),
    ];
    causes
        .into_iter()
        .find_map(|(holds, cause)| holds.then_some(cause))
}

fn is_byte_order_mark(cell: &[u8]) -> bool {
    cell == "\u{feff}".as_bytes()
}

fn is_not_utf8(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_err()
}

/// A cause in the spaces round a line, and its place in the actual output.
/// Both windows are round the line of the expected place.
pub fn in_layout(
    mode: Mode,
    mismatch: Mismatch,
    expected: &Window,
    actual: &Window,
) -> Option<(Cause, Place)> {
    let forgiven_padding = match mode {
        Mode::Exact => 0,
        Mode::Boj => 1,
        Mode::Lines => u64::MAX,
        Mode::Tokens => return None,
    };
    let pairs = expected.rows.iter().zip(&actual.rows);
    let mut so_far = pairs.take_while(|(want, _)| want.line <= expected.centre.line);
    so_far.find_map(|(want, got)| {
        leading_blank_line(want, got, mismatch)
            .or_else(|| indent(want, got))
            .or_else(|| padding(want, got, forgiven_padding))
    })
}

fn leading_blank_line(want: &Row, got: &Row, mismatch: Mismatch) -> Option<(Cause, Place)> {
    // A first line of spaces may instead have lost its only star.
    let is_added = got.length == 0 || mismatch.kind == Difference::Spacing;
    let holds = want.line == 1 && want.body() > 0 && got.body() == 0 && is_added;
    holds.then_some((Cause::LeadingBlankLine, after(want, 0)))
}

fn indent(want: &Row, got: &Row) -> Option<(Cause, Place)> {
    let holds = want.body() == got.body() && want.body() > 0 && want.indent != got.indent;
    let spaces = Spaces {
        line: want.line,
        expected: want.indent,
        actual: got.indent,
    };
    let place = after(want, want.indent.min(got.indent));
    holds.then_some((Cause::Indent(spaces), place))
}

fn padding(want: &Row, got: &Row, forgiven: u64) -> Option<(Cause, Place)> {
    let holds = want.body() == got.body() && want.padding.abs_diff(got.padding) > forgiven;
    let spaces = Spaces {
        line: want.line,
        expected: want.padding,
        actual: got.padding,
    };
    let place = after(want, want.length.min(got.length));
    holds.then_some((Cause::Padding(spaces), place))
}

/// The place that follows the first `characters` of `row`.
fn after(row: &Row, characters: u64) -> Place {
    Place {
        line: row.line,
        column: characters + 1,
    }
}
