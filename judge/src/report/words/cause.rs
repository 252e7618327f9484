//! The likely cause of a failure.

use crate::evidence::{Cause, Spaces};
use crate::report::terminal::count;

pub fn cause(cause: Cause) -> String {
    let spaces = |number| count(number, "space");
    match cause {
        Cause::OnlyStderr => {
            "Standard output is empty: everything that was printed went to standard error.".into()
        }
        Cause::NoOutput => "The program printed nothing.".into(),
        Cause::NulBytes => {
            "The output has NUL bytes: was a character array never filled with spaces?".into()
        }
        Cause::ByteOrderMark => "The output has a byte order mark (BOM).".into(),
        Cause::ExpectedNotUtf8 => "The expected file is not UTF-8: save it again as UTF-8.".into(),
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
