//! The error that ended a program.

use crate::model::{Crash, CrashKind};

/// One line, not yet escaped.
pub fn crash(crash: &Crash) -> String {
    let Some(kind) = crash.kind else {
        return crash.message.clone();
    };
    let name = match kind {
        // A runtime's own message says as much.
        CrashKind::MissingFile | CrashKind::StackOverflow | CrashKind::RecursionLimit
            if !crash.message.is_empty() =>
        {
            return crash.message.clone();
        }
        CrashKind::MissingFile => "a file is missing",
        CrashKind::StackOverflow | CrashKind::RecursionLimit => "a stack overflow",
        CrashKind::NullPointer => "a null pointer is used",
        CrashKind::BadIndex => "an index is out of bounds",
        CrashKind::BadAddress => {
            "memory is used that is not the program's, through a bad index or pointer"
        }
        CrashKind::DivisionByZero => "a division by zero",
        CrashKind::Overflow => "a signed integer overflow",
        CrashKind::MissingReturn => "a missing return: the function ends without giving its value",
        CrashKind::FreedMemory => {
            "memory is used after it was freed, or after its variable has gone"
        }
        CrashKind::BadFree => "memory is freed twice, or in the wrong way",
        CrashKind::TooMuchMemory => "far too much memory is asked for",
        CrashKind::Container => "a container or an iterator is misused",
        CrashKind::Uncaught => "an uncaught exception",
        CrashKind::Undefined => "undefined behaviour",
    };
    match crash.message.as_str() {
        "" => name.into(),
        message => format!("{name} ({message})"),
    }
}
