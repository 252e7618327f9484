//! Common reasons for a failure.

use super::{Window, WindowLine};
use crate::compare::{Difference, Mismatch, Mode, Place};
use stars_base::units::Tolerance;
use stars_run::{Files, Run};

/// The likely reason why a case failed.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The `call` on this line of the source reads or writes a file in place of a standard stream.
    UsesFile {
        line: usize,
        call: String,
    },
    /// The program crashed while opening a file that does not exist.
    MissingFile,
    /// The problem asks for these files, and the program did not write the output one.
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
    /// This line has `void main`, which leaves the exit status undefined.
    VoidMain(usize),
    /// The output would be accepted with this tolerance.
    NearNumbers(Tolerance),
    /// The numbers are close, but not within this tolerance, which is the problem's own.
    FewDigits(Tolerance),
    /// The output would be accepted if letter case were ignored.
    LetterCase,
    /// The program printed to standard error, and nothing to standard output.
    OnlyStderr,
    NoOutput,
    NulBytes,
    ByteOrderMark,
    ExpectedNotUtf8,
    /// The output is a padded picture, and the expected file is the same with no spaces at its line ends.
    ExpectedTrimmed,
    /// The output is right as far as it goes, but ends early.
    CutShort,
    /// The output goes on after all that was expected.
    Extra,
    LeadingBlankLine,
    /// A line has the wrong number of spaces at its end.
    Padding(Spaces),
    /// A line has the wrong number of spaces at its start.
    Indent(Spaces),
}

/// How many spaces a line should have in some place, and how many it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spaces {
    pub line: u64,
    pub expected: u64,
    pub actual: u64,
}

/// Looks for a cause in what was printed. Each window is centred on the mismatch in its own output.
pub fn in_content(
    run: &Run,
    mismatch: Mismatch,
    expected: &Window,
    actual: &Window,
) -> Option<Cause> {
    let is_blank = run.output_size < 8 && !actual.has(|cell| !cell.trim_ascii().is_empty());
    let only_actual_has = |test| actual.has(test) && !expected.has(test);
    let is_longer_word = !expected.word().is_empty() && actual.word().len() > expected.word().len();
    if is_blank && !run.stderr.is_empty() {
        Some(Cause::OnlyStderr)
    } else if run.output_size == 0 {
        Some(Cause::NoOutput)
    } else if only_actual_has(|cell| cell == [0]) {
        Some(Cause::NulBytes)
    } else if only_actual_has(is_byte_order_mark) {
        Some(Cause::ByteOrderMark)
    } else if expected.has(is_not_utf8) && !actual.has(is_not_utf8) {
        Some(Cause::ExpectedNotUtf8)
    } else if mismatch.kind == Difference::CutShort {
        Some(Cause::CutShort)
    } else if mismatch.kind == Difference::Extra && !is_longer_word {
        Some(Cause::Extra)
    } else {
        None
    }
}

fn is_byte_order_mark(cell: &[u8]) -> bool {
    cell == "\u{feff}".as_bytes()
}

fn is_not_utf8(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_err()
}

/// Looks for a cause in the spaces at the start or the end of a line, and also returns its place in the
/// actual output. Both windows are centred on the line of the mismatch in the expected output.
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

fn leading_blank_line(
    want: &WindowLine,
    got: &WindowLine,
    mismatch: Mismatch,
) -> Option<(Cause, Place)> {
    // A first line that has only spaces may be a real line that has lost its only character.
    let is_added = got.length == 0 || mismatch.kind == Difference::Spacing;
    let holds = want.line == 1 && want.body() > 0 && got.body() == 0 && is_added;
    holds.then_some((Cause::LeadingBlankLine, after(want, 0)))
}

fn indent(want: &WindowLine, got: &WindowLine) -> Option<(Cause, Place)> {
    let holds = want.body() == got.body() && want.body() > 0 && want.indent != got.indent;
    let spaces = Spaces {
        line: want.line,
        expected: want.indent,
        actual: got.indent,
    };
    let place = after(want, want.indent.min(got.indent));
    holds.then_some((Cause::Indent(spaces), place))
}

fn padding(want: &WindowLine, got: &WindowLine, forgiven: u64) -> Option<(Cause, Place)> {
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
fn after(row: &WindowLine, characters: u64) -> Place {
    Place {
        line: row.line,
        column: characters + 1,
    }
}
