//! The verdicts.

use std::fmt;

/// What the judge says of a run. It displays as the usual letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// AC
    Accepted,
    /// WA
    WrongAnswer,
    /// PE: only the whitespace is wrong.
    PresentationError,
    /// TLE
    TimeLimitExceeded,
    /// MLE
    MemoryLimitExceeded,
    /// OLE
    OutputLimitExceeded,
    /// RE
    RuntimeError,
    /// CE
    CompileError,
}

impl Verdict {
    /// The usual letters, and what they stand for.
    pub(crate) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::PresentationError => ("PE", "presentation error"),
            Self::TimeLimitExceeded => ("TLE", "time limit exceeded"),
            Self::MemoryLimitExceeded => ("MLE", "memory limit exceeded"),
            Self::OutputLimitExceeded => ("OLE", "output limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::CompileError => ("CE", "compile error"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names().0)
    }
}
