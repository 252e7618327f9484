//! Reading the report that a runtime prints for an uncaught error.

mod native;
mod runtimes;

pub use native::starts_dump;

use super::Family;
use crate::model::CrashKind;

/// What a runtime's report of an uncaught error says.
#[derive(Debug, PartialEq)]
pub struct Trace<'a> {
    /// What the program itself printed before the report.
    pub before: &'a str,
    pub kind: Option<CrashKind>,
    pub message: String,
    /// The places that the report names, from the innermost outwards.
    pub frames: Vec<Frame<'a>>,
}

/// A file and a line that a report names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame<'a> {
    /// The report's line up to the end of the file's path. Where the path starts is not known, since it may have
    /// spaces.
    pub up_to_path: &'a str,
    pub line: usize,
}

impl Frame<'_> {
    /// Whether the frame's path ends in `file`. `a/Main.c` ends in `Main.c`, but `MyMain.c` does not.
    pub fn is_in(&self, file: &str) -> bool {
        let start = self.up_to_path.strip_suffix(file);
        start.is_some_and(|start| start.is_empty() || start.ends_with(['/', '\\', ' ', '(', '"']))
    }
}

/// Finds the report of an uncaught error in `stderr`.
pub fn read(family: Family, stderr: &str) -> Option<Trace<'_>> {
    match family {
        Family::C => native::read(stderr),
        Family::Go => runtimes::go(stderr),
        Family::Java | Family::Kotlin => runtimes::java(stderr),
        Family::Node => runtimes::node(stderr),
        Family::Python => runtimes::python(stderr),
        Family::Rust => runtimes::rust(stderr),
        Family::Other => None,
    }
}

impl<'a> Trace<'a> {
    /// The trace of a report that is `stderr[start..]`, and names places as `file:line`.
    fn new(stderr: &'a str, start: usize, kind: Option<CrashKind>, message: &str) -> Self {
        Self {
            before: &stderr[..start],
            kind,
            message: message.trim().into(),
            frames: frames(&stderr[start..], ":"),
        }
    }
}

/// A frame for each place in `report` where a line number follows `mark`.
fn frames<'a>(report: &'a str, mark: &str) -> Vec<Frame<'a>> {
    let mut frames = Vec::new();
    for text in report.lines() {
        for (at, _) in text.match_indices(mark) {
            let digits = text[at + mark.len()..]
                .split(|c: char| !c.is_ascii_digit())
                .next();
            if let Some(line) = digits.and_then(|digits| digits.parse().ok()) {
                frames.push(Frame {
                    up_to_path: &text[..at],
                    line,
                });
            }
        }
    }
    frames
}

/// The first of `kinds` whose sign is in `text`.
fn kind_of(text: &str, kinds: &[(&str, CrashKind)]) -> Option<CrashKind> {
    kinds
        .iter()
        .find_map(|(sign, kind)| text.contains(sign).then_some(*kind))
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// The offset of the start of the line that has the byte at `at`.
fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    const PIECES: &str = "\n|\n\n|^|별|:|7|    at |\tat |Caused by: |Exception in thread \"|\" |  \
        File \"|\", line \
        |Traceback (most recent call last):|panic: |thread '|' panicked at |', |: runtime error: |In function:|Error: \
        |ERROR: AddressSanitizer: |terminate called |Assertion |what():| failed|has overflowed its stack";

    #[test]
    fn a_hardened_libcxx_names_a_bad_index() {
        let stderr = "/c++/v1/vector.h:412: libc++ Hardening assertion __n < size() failed: \
            vector[] index out of bounds\n";
        assert_eq!(
            read(Family::C, stderr).unwrap().kind,
            Some(CrashKind::BadIndex)
        );
    }

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_text_gives_one_line_and_keeps_what_came_before(
            pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split('|'))), 0..12)
        ) {
            use Family::*;
            let stderr = pieces.concat();
            for trace in [C, Go, Java, Node, Python, Rust].into_iter().filter_map(|family| read(family, &stderr)) {
                prop_assert!(stderr.starts_with(trace.before) && !trace.message.contains('\n'));
            }
        }
    }
}
