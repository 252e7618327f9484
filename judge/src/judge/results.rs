//! What judging found, with its evidence.

use crate::build::CompileError;
use crate::compare::{Difference, Mismatch};
use crate::evidence::Evidence;
use crate::model::{Ending, Limit, Limits, Note, Usage, Verdict};
use std::path::PathBuf;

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
    pub(crate) notes: Vec<Note>,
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
