//! The reports of Python, the JVM, node, Go and Rust.

use super::{Trace, first_line, frames, kind_of, line_start};
use crate::model::CrashKind::{self, MissingFile, RecursionLimit, StackOverflow};

/// Words in an error, and the kind of crash that each means. These runtimes name their errors well, so only those
/// that the judge has advice for are listed.
const KINDS: [(&str, CrashKind); 11] = [
    ("RecursionError", RecursionLimit),
    ("StackOverflowError", StackOverflow),
    ("Maximum call stack size", StackOverflow),
    ("stack overflow", StackOverflow),
    ("has overflowed its stack", StackOverflow),
    ("FileNotFound", MissingFile),
    ("NoSuchFileException", MissingFile),
    ("ENOENT", MissingFile),
    ("kind: NotFound", MissingFile),
    ("no such file or directory", MissingFile),
    ("cannot find the file", MissingFile),
];

fn trace<'a>(stderr: &'a str, start: usize, message: &str) -> Trace<'a> {
    Trace::new(stderr, start, kind_of(message, &KINDS), message)
}

/// Reads Python's traceback, in which the innermost frame comes last, and then the error. A long one may have lost
/// its heading.
pub fn python(stderr: &str) -> Option<Trace<'_>> {
    let last_frame = stderr.rfind("  File \"")?;
    let start = stderr
        .find("Traceback (most recent call last):")
        .unwrap_or(0);
    let message = stderr[last_frame..]
        .lines()
        .find(|line| !line.starts_with(' '))?;
    let mut frames = frames(&stderr[start..], "\", line ");
    frames.reverse();
    Some(Trace {
        frames,
        ..trace(stderr, start, message)
    })
}

pub fn java(stderr: &str) -> Option<Trace<'_>> {
    const CAUSE: &str = "\nCaused by: ";
    let Some(start) = stderr.find("Exception in thread \"") else {
        let start = stderr.find("Error: Main method")?;
        return Some(trace(stderr, start, first_line(&stderr[start..])));
    };
    let report = &stderr[start..];
    // The last cause is the root of the others.
    let (_, root) = report.rsplit_once(CAUSE).or(report.split_once("\" "))?;
    let frames = [frames(root, ":"), frames(report, ":")].concat();
    Some(Trace {
        frames,
        ..trace(stderr, start, first_line(root))
    })
}

/// Reads node's report: a file and line, that line's source, a line of carets, the error, and then any frames.
pub fn node(stderr: &str) -> Option<Trace<'_>> {
    let lines: Vec<_> = stderr.split_inclusive('\n').collect();
    let is_carets = |line: &&str| line.contains('^') && line.trim().chars().all(|c| c == '^');
    let (first, error) = match lines.iter().rposition(is_carets) {
        Some(carets) => (carets.saturating_sub(2), carets + 1),
        // node prints no carets under a very long line.
        None => {
            let frame = lines.iter().position(|line| line.starts_with("    at "))?;
            (frame.checked_sub(1)?, frame - 1)
        }
    };
    let message = lines[error..].iter().find(|line| !line.trim().is_empty())?;
    Some(trace(stderr, lines[..first].concat().len(), message))
}

pub fn go(stderr: &str) -> Option<Trace<'_>> {
    let start = stderr.find("panic: ").or(stderr.find("fatal error: "))?;
    Some(trace(stderr, start, first_line(&stderr[start..])))
}

/// Reads a panic: `panicked at PLACE:` with the message on the next line, or before Rust 1.73 `panicked at 'MESSAGE',
/// PLACE`.
pub fn rust(stderr: &str) -> Option<Trace<'_>> {
    let Some((head, rest)) = stderr.split_once(" panicked at ") else {
        let signs = [
            "has overflowed its stack",
            "memory allocation of ",
            "Error: ",
        ];
        let start = line_start(stderr, signs.iter().find_map(|sign| stderr.rfind(sign))?);
        return Some(trace(stderr, start, first_line(&stderr[start..])));
    };
    let message = match first_line(rest).strip_prefix('\'') {
        Some(old) => old.rsplit_once("', ").map_or(old, |(message, _)| message),
        None => rest.lines().nth(1).unwrap_or_default(),
    };
    Some(trace(stderr, line_start(stderr, head.len()), message))
}
