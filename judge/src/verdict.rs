//! Verdicts, and the evidence that goes with them.

use crate::build::CompileError;
use crate::compare::{Difference, Mismatch};
use crate::evidence::Evidence;
use crate::run::{Ending, Limit, Limits, Usage};
use std::fmt;
use std::path::PathBuf;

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

/// How one case ended.
#[derive(Debug)]
pub enum Outcome {
    /// The program did not exit with status 0 within its limits.
    Stopped(Ending, Limits),
    Compared(Option<Mismatch>),
    /// A checker's verdict, and the start of its message.
    Checked(Verdict, String),
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Stopped(Ending::Exceeded(limit), _) => match limit {
                Limit::Cpu | Limit::Wall => Verdict::TimeLimitExceeded,
                Limit::Memory => Verdict::MemoryLimitExceeded,
                Limit::Output => Verdict::OutputLimitExceeded,
            },
            Self::Stopped(..) => Verdict::RuntimeError,
            Self::Compared(None) => Verdict::Accepted,
            Self::Compared(Some(mismatch)) => match mismatch.kind {
                Difference::Spacing => Verdict::PresentationError,
                _ => Verdict::WrongAnswer,
            },
            Self::Checked(verdict, _) => *verdict,
        }
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        match self {
            Self::Compared(mismatch) => *mismatch,
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct CaseResult {
    pub name: String,
    pub outcome: Outcome,
    pub usage: Usage,
    /// Gathered for the first failing case alone.
    pub evidence: Option<Box<Evidence>>,
}

/// One solution's results on one problem, ready for a [`crate::Report`].
#[derive(Debug)]
pub struct Judged {
    pub(crate) id: String,
    pub(crate) title: Option<String>,
    /// The limits and the comparison, in words.
    pub(crate) rules: String,
    pub(crate) notes: Vec<String>,
    pub(crate) compile_error: Option<CompileError>,
    pub(crate) cases: Vec<CaseResult>,
    /// The file with the first failing output, or with the compiler's message.
    pub(crate) kept: PathBuf,
}

impl Judged {
    /// The verdict of the first case that was not accepted, or else AC.
    pub fn verdict(&self) -> Verdict {
        match (&self.compile_error, self.first_failure()) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some(case)) => case.outcome.verdict(),
            (None, None) => Verdict::Accepted,
        }
    }

    pub(crate) fn first_failure(&self) -> Option<&CaseResult> {
        self.cases
            .iter()
            .find(|case| case.outcome.verdict() != Verdict::Accepted)
    }
}
