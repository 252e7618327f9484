//! Telling a compiler's refusal of a source from the compiler's own failure, which is never a verdict.

use super::CompileFailure;
use super::binary::is_too_large_to_link;
use stars_run::{Ending, Limit, Limits};
use std::ops::RangeInclusive;

/// What compilers, linkers and their runtimes say when they lack something, are killed, or crash.
const SIGNS: &[&str] = &[
    // Memory.
    "out of memory",
    "memory exhausted",
    "Cannot allocate memory",
    "cannot allocate memory",
    "memory allocation of",
    "instance of 'std::bad_alloc'",
    "failed to map segment",
    "failed to reserve",
    "Could not reserve",
    "insufficient memory",
    "The system is out of resources",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    // Disk space, files and processes.
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "Too many open files",
    "too many open files",
    "Resource temporarily unavailable",
    "resource temporarily unavailable",
    "failed to spawn",
    // One of the compiler's own programs was killed.
    "signal terminated program",
    "terminated with signal",
    "unable to execute command",
    "failed due to signal",
    "signal: killed",
    "(SIGKILL)",
    // The compiler crashed.
    "internal compiler error",
    "internal error in ",
    "An exception has occurred in the compiler",
    "Error occurred during initialization of VM",
];

/// A shell exits with 128 plus the number of the signal that killed its command. A compiler may be a shell script.
const KILLED_IN_SHELL: RangeInclusive<i32> = 129..=159;

/// How a compiler refused the source `text`, given its `ending` and the `message` that it printed. `None` means that
/// the compiler failed without deciding anything about the source.
pub fn refusal(
    ending: Ending,
    limits: Limits,
    message: &str,
    text: &str,
) -> Option<CompileFailure> {
    match ending {
        // The source decides how much a compiler computes, allocates and prints. It does not decide how long it waits.
        Ending::Exceeded(Limit::Cpu | Limit::Memory | Limit::Output) => {
            Some(CompileFailure::Stopped(ending, limits))
        }
        Ending::Exceeded(Limit::Wall) | Ending::Signalled(_) | Ending::Faulted(_) => None,
        Ending::Exited(status) if KILLED_IN_SHELL.contains(&status) => None,
        Ending::Exited(_) if is_too_large_to_link(message) => Some(CompileFailure::TooLargeToLink),
        Ending::Exited(_) if message.trim().is_empty() || has_sign(message, text) => None,
        Ending::Exited(_) => Some(CompileFailure::Printed),
    }
}

/// Whether `message` has one of the `SIGNS` in the compiler's own words, and not in a quotation of a source.
fn has_sign(message: &str, text: &str) -> bool {
    let own_words: String = own_lines(message).flat_map(|line| ["\n", line]).collect();
    SIGNS
        .iter()
        .any(|sign| own_words.contains(sign) && !text.contains(sign.trim()))
}

/// The lines of a compiler's `message` but those that quote a source, which may say anything. GCC and rustc put ` | `
/// before a quotation. Before version 17, clang only underlines it.
pub fn own_lines(message: &str) -> impl Iterator<Item = &str> {
    let is_underline =
        |line: &str| line.contains('^') && line.trim_matches([' ', '~', '^']).is_empty();
    let with_next = message.lines().zip(message.lines().skip(1).chain([""]));
    with_next
        .filter(move |(line, next)| !line.contains(" | ") && !is_underline(next))
        .map(|(line, _)| line)
}
