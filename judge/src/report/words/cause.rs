//! The likely cause of a failure.

use crate::diagnose::{Cause, Spaces};
use crate::report::terminal::{count, escape};
use stars_run::Files;

const NAME_THE_FILES: &str =
    "If the problem itself asks for files, set input-file and output-file in problem.toml.";

pub fn cause(cause: &Cause) -> String {
    let spaces = |number| count(number, "space");
    match cause.clone() {
        Cause::UsesFile { line, call } => format!(
            "Line {line} calls {call}, so the program uses a file in place of its \
             standard input or output: \
             take that out before you submit.\n  {NAME_THE_FILES}"
        ),
        Cause::NoOutputFile(Files { input, output }) => format!(
            "The program made no {}, where this problem wants the output. \
             Its input is in {}.",
            escape(output.unwrap_or_default()),
            escape(input.unwrap_or("standard input".into()))
        ),
        Cause::MissingFile => format!(
            "The program opens a file that is not there: it gets only standard input.\n  {NAME_THE_FILES}"
        ),
        Cause::Prompt { line } => format!(
            "The prompt of input(...) on line {line} is part of the output: call \
             input() with no text."
        ),
        Cause::StackOverflow => {
            "The stack overflowed: the recursion is too deep or never ends, or a \
             local array is too large."
                .into()
        }
        Cause::RecursionLimit => {
            "Python stops at a depth of 1,000. If the recursion does end, raise that \
             with sys.setrecursionlimit(10**6)."
                .into()
        }
        Cause::NotWhole => "A whole number is expected, and the output has a decimal point. In \
            Python, / always gives one, and // does not."
            .into(),
        Cause::UsesFileInDebug { line } => format!(
            "Line {line} opens a file in place of a standard stream, since --debug \
             defines LOCAL and not ONLINE_JUDGE. \
             This failure may come from that alone: comment the line out, and try again."
        ),
        Cause::VoidMain(line) => format!(
            "Line {line} has void main, which leaves the exit status to chance: write \
             int main, and return 0."
        ),
        Cause::NearNumbers(tolerance) => format!(
            "The numbers agree within {tolerance}. If the problem allows an error, \
             give --tolerance {tolerance}; \
             if not, print as many digits as it asks."
        ),
        Cause::FewDigits(tolerance) => format!(
            "The numbers are close, but not within {tolerance}. Print more digits, as with \
             \"%.10f\" or setprecision, and compute in double and not in float."
        ),
        Cause::LetterCase => "Only the letter case differs. If the problem takes any case, give \
            --ignore-case."
            .into(),
        Cause::OnlyStderr => {
            "Standard output is empty: everything that was printed went to standard error.".into()
        }
        Cause::NoOutput => "The program printed nothing.".into(),
        Cause::NulBytes => {
            "The output has NUL bytes: was a character array never filled with spaces?".into()
        }
        Cause::ByteOrderMark => "The output has a byte order mark (BOM).".into(),
        Cause::ExpectedNotUtf8 => "The expected file is not UTF-8: save it again as UTF-8.".into(),
        Cause::ExpectedTrimmed => {
            "Only the spaces at the ends of lines differ, and the expected file has none.\n  \
             An editor may have trimmed it: save it again with trimming turned off.\n  \
             If the problem really has no spaces there, do not print them."
                .into()
        }
        Cause::CutShort => "The output is cut short: it ends where more is expected.".into(),
        Cause::Extra => "The output goes on after the expected output has ended.".into(),
        Cause::LeadingBlankLine => "The output has a leading blank line.".into(),
        Cause::Padding(Spaces {
            line,
            expected,
            actual,
        }) => {
            let what = if actual < expected {
                "missing"
            } else {
                "too long"
            };
            format!(
                "The right padding is {what}: line {line} ends with {}, not {expected}.",
                spaces(actual)
            )
        }
        Cause::Indent(Spaces {
            line,
            expected,
            actual,
        }) => {
            format!(
                "The leading spaces differ: line {line} starts with {}, not {expected}.",
                spaces(actual)
            )
        }
    }
}
