//! What a failed program's standard error says of its failure.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq)]
pub struct Crash {
    pub kind: Option<CrashKind>,
    /// The error in the runtime's or the sanitizer's own words. It may be empty.
    pub message: String,
    pub location: Option<Location>,
}

/// Errors that the judge has words or advice for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrashKind {
    NullPointer,
    BadIndex,
    BadAddress,
    DivisionByZero,
    Overflow,
    MissingReturn,
    FreedMemory,
    BadFree,
    TooMuchMemory,
    /// A container, an iterator or an algorithm of C++ was misused.
    Container,
    Uncaught,
    Undefined,
    StackOverflow,
    /// Python's own, which is far below the stack's.
    RecursionLimit,
    MissingFile,
}

/// A line of the user's own source.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
    /// What is on that line.
    #[serde(skip)]
    pub text: String,
}

/// What came of running an RE again in a debug build.
#[derive(Clone, Debug)]
pub struct SecondLook {
    pub case: String,
    /// The error that the debug build met, if any, or else why it could not be tried.
    pub found: Result<Option<Crash>, String>,
}
