//! The reports of C and C++: from the sanitizers, the checked containers and the libraries.

use super::{Trace, first_line, frames, kind_of, line_start};
use crate::model::CrashKind::{self, *};

/// Words in a report of UndefinedBehaviorSanitizer, and the kind of crash that each means.
const UNDEFINED: [(&str, CrashKind); 8] = [
    ("null pointer", NullPointer),
    ("out of bounds", BadIndex),
    ("insufficient space", BadIndex),
    ("division by zero", DivisionByZero),
    ("signed integer overflow", Overflow),
    ("negation of", Overflow),
    ("cannot be represented", Overflow),
    ("value-returning function", MissingReturn),
];

/// Words in a report of AddressSanitizer, and the kind of crash that each means.
const ADDRESS: [(&str, CrashKind); 12] = [
    ("stack-overflow", StackOverflow),
    ("buffer-overflow", BadIndex),
    ("buffer-underflow", BadIndex),
    ("container-overflow", BadIndex),
    ("use-after-", FreedMemory),
    ("free", BadFree),
    ("alloc-dealloc-mismatch", BadFree),
    ("requested allocation size", TooMuchMemory),
    ("out of memory", TooMuchMemory),
    ("FPE", DivisionByZero),
    ("SEGV", BadAddress),
    ("BUS", BadAddress),
];

/// Words in a checked container's report, and the kind of crash that each means.
const CONTAINER: [(&str, CrashKind); 3] = [
    ("out-of-bounds index", BadIndex),
    ("out of bounds", BadIndex),
    ("size()' failed", BadIndex),
];

/// The earliest report in `stderr`. When a library aborts, the sanitizer adds a second report about that abort.
pub fn read(stderr: &str) -> Option<Trace<'_>> {
    let readers = [undefined, container, assertion, exception, address];
    let traces = readers.into_iter().filter_map(|read| read(stderr));
    traces.min_by_key(|trace| trace.before.len())
}

/// Whether a sanitizer's or a checked container's long report has begun by this line.
pub fn starts_dump(line: &str) -> bool {
    let is_header = line.contains("/include/c++/") && line.trim_end().ends_with(':');
    let is_rule = line.trim_end() == "=".repeat(65);
    is_header || is_rule || line.contains(": runtime error: ") || line.contains("AddressSanitizer:")
}

/// Reads UndefinedBehaviorSanitizer's `Main.cpp:5:7: runtime error: division by zero`.
fn undefined(stderr: &str) -> Option<Trace<'_>> {
    let (head, rest) = stderr.split_once(": runtime error: ")?;
    let message = first_line(rest);
    let kind = kind_of(message, &UNDEFINED).unwrap_or(Undefined);
    // The message is dropped where the kind says it all, or where it has an address that changes with every run.
    let message = match kind {
        NullPointer | DivisionByZero | MissingReturn => "",
        _ if message.contains(" 0x") => "",
        _ => message.trim_start_matches("signed integer overflow: "),
    };
    Some(Trace::new(
        stderr,
        line_start(stderr, head.len()),
        Some(kind),
        message,
    ))
}

/// Reads `==7==ERROR: AddressSanitizer: heap-buffer-overflow on address ...`.
fn address(stderr: &str) -> Option<Trace<'_>> {
    let (head, rest) = stderr.split_once("ERROR: AddressSanitizer: ")?;
    let name = first_line(rest).split(" on ").next().unwrap_or_default();
    let (kind, message) = match kind_of(name, &ADDRESS) {
        Some(BadAddress) if rest.contains("points to the zero page") => (Some(NullPointer), ""),
        Some(kind) => (Some(kind), ""),
        None if name == "ABRT" => (None, "the program called abort"),
        None => (Some(Undefined), name.split(':').next().unwrap_or(name)),
    };
    let banner = ["AddressSanitizer:DEADLYSIGNAL", "==========="];
    let start = banner.iter().find_map(|sign| head.rfind(sign));
    Some(Trace::new(
        stderr,
        line_start(stderr, start.unwrap_or(head.len())),
        kind,
        message,
    ))
}

/// Reads the report of libstdc++'s debug mode: a line of a header, `In function:`, and later a paragraph that starts
/// with `Error:`.
fn container(stderr: &str) -> Option<Trace<'_>> {
    let (head, rest) = stderr.split_once("\nIn function:")?;
    let paragraph = rest.split_once("\nError: ")?.1.split("\n\n").next()?;
    let message = Vec::from_iter(paragraph.split_whitespace()).join(" ");
    let kind = kind_of(&message, &CONTAINER).unwrap_or(Container);
    Some(Trace::new(
        stderr,
        line_start(stderr, head.len()),
        Some(kind),
        message.trim_end_matches('.'),
    ))
}

/// Reads a failed assertion: ``Main: Main.cpp:5: int main(): Assertion `n > 0' failed.``
fn assertion(stderr: &str) -> Option<Trace<'_>> {
    let at = stderr
        .rfind("Assertion ")
        .or(stderr.rfind(" assertion ").map(|at| at + 1))?;
    let message = first_line(&stderr[at..]);
    if !message.contains(" failed") {
        return None;
    }
    let is_in_library = stderr[line_start(stderr, at)..at].contains("/c++/");
    let kind = is_in_library.then(|| kind_of(message, &CONTAINER).unwrap_or(Container));
    let mut trace = Trace::new(
        stderr,
        line_start(stderr, at),
        kind,
        message.trim_end_matches('.'),
    );
    // Windows has `Assertion failed: n > 0, file Main.c, line 5`.
    for mark in [", line ", ", Line "] {
        trace.frames.extend(frames(&stderr[at..], mark));
    }
    Some(trace)
}

/// Reads an uncaught exception: libstdc++'s `terminate called after ...` and `what():`, or libc++'s one line.
fn exception(stderr: &str) -> Option<Trace<'_>> {
    let signs = [
        "terminate called after throwing an instance of ",
        "uncaught exception of type ",
    ];
    let (head, rest) = signs.iter().find_map(|sign| stderr.split_once(sign))?;
    let mut message = first_line(rest).trim_matches('\'').to_owned();
    if let Some(what) = rest
        .lines()
        .nth(1)
        .and_then(|line| line.trim().strip_prefix("what():"))
    {
        message = format!("{message}: {}", what.trim());
    }
    Some(Trace::new(
        stderr,
        line_start(stderr, head.len()),
        Some(Uncaught),
        &message,
    ))
}
