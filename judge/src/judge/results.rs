//! What judging found, with its evidence.

use super::{Kept, SecondLook, Settings, Unanswered};
use crate::build::CompileError;
use crate::cases::Case;
use crate::compare::{Difference, Mismatch, Place};
use crate::evidence::Evidence;
use crate::language::Language;
use crate::model::{Crash, Declared, Ending, Limit, Limits, Note, Role, Usage, Verdict};
use crate::problem::Spec;
use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// How one case ended.
#[derive(Debug)]
pub enum Outcome {
    /// The program did not exit with status 0 within its limits.
    Stopped(Ending, Limits),
    /// The same, and its standard error says why.
    Crashed(Box<Crash>),
    /// The program was not run, since it has `size` bytes of static data.
    StaticData {
        size: u64,
        limit: u64,
    },
    /// Its runtime ran out of memory before the limit did.
    OutOfHeap,
    Compared(Option<Mismatch>),
    /// A checker's or an interactor's verdict, and the start of its message.
    Checked(Role, Verdict, String),
    /// The program and the interactor each waited for the other.
    Deadlock,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Stopped(Ending::Exceeded(limit), _) => match limit {
                Limit::Cpu | Limit::Wall => Verdict::TimeLimitExceeded,
                Limit::Memory => Verdict::MemoryLimitExceeded,
                Limit::Output => Verdict::OutputLimitExceeded,
            },
            Self::StaticData { .. } | Self::OutOfHeap => Verdict::MemoryLimitExceeded,
            Self::Stopped(..) | Self::Crashed(..) => Verdict::RuntimeError,
            Self::Compared(None) => Verdict::Accepted,
            Self::Compared(Some(mismatch)) => match mismatch.kind {
                Difference::Spacing => Verdict::PresentationError,
                _ => Verdict::WrongAnswer,
            },
            Self::Checked(_, verdict, _) => *verdict,
            Self::Deadlock => Verdict::TimeLimitExceeded,
        }
    }

    /// Drops what only the report of the first failure shows, since there may be thousands of cases.
    pub fn abridge(&mut self) {
        if let Self::Checked(.., message) = self {
            *message = format!("{message:.200}");
        }
    }

    pub fn crash(&self) -> Option<&Crash> {
        match self {
            Self::Crashed(crash) => Some(crash),
            _ => None,
        }
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        match self {
            Self::Compared(mismatch) => *mismatch,
            _ => None,
        }
    }
}

/// One solution's result on one case.
#[derive(Debug)]
pub struct CaseResult {
    pub(crate) name: String,
    pub(crate) outcome: Outcome,
    pub(crate) usage: Usage,
    pub(crate) notes: Vec<Note>,
    /// Gathered for the first failing case alone.
    pub(crate) evidence: Option<Box<Evidence>>,
    /// Taken at the first RE alone, where the run itself named no line.
    pub(crate) second_look: Option<Box<SecondLook>>,
    /// The end of its standard error, with `--debug`.
    pub(crate) stderr: Option<Box<str>>,
}

impl CaseResult {
    /// The case's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its verdict.
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict()
    }

    /// The user and system time of the program and its children, if it could be measured.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.usage.cpu
    }

    /// The time on the clock.
    pub fn wall_time(&self) -> Duration {
        self.usage.wall
    }

    /// Peak memory in bytes, if it could be measured.
    pub fn memory(&self) -> Option<u64> {
        self.usage.memory
    }

    pub(crate) fn crash(&self) -> Option<&Crash> {
        let found = self
            .second_look
            .as_ref()
            .and_then(|look| look.found.as_ref().ok()?.as_ref());
        found.or(self.outcome.crash())
    }

    /// Where in the expected output the comparison first fails, if it does.
    pub fn mismatch(&self) -> Option<Place> {
        Some(self.outcome.mismatch()?.expected)
    }
}

/// The notes on `results`. What many cases have in common is said once, of the first.
pub fn first_notes(results: &[CaseResult]) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    for note in results.iter().flat_map(|result| &result.notes) {
        if !notes
            .iter()
            .any(|said| discriminant(said) == discriminant(note))
        {
            notes.push(note.clone());
        }
    }
    let evidence = results.iter().filter_map(|result| result.evidence.as_ref());
    notes.extend(evidence.flat_map(|evidence| evidence.notes.clone()));
    notes
}

/// Those of `cases` whose result is AC.
pub fn accepted<'a>(cases: &[&'a Case], results: &[CaseResult]) -> Vec<&'a Case> {
    let pairs = cases.iter().zip(results);
    pairs
        .filter(|(_, result)| result.verdict() == Verdict::Accepted)
        .map(|(case, _)| *case)
        .collect()
}

/// One solution's results on one problem, ready for a [`crate::Report`].
#[derive(Debug)]
pub struct Judged {
    pub(crate) id: String,
    /// Its source and its language.
    pub(crate) solution: Option<(PathBuf, &'static Language)>,
    /// In `verify`, what it must get.
    pub(crate) declared: Option<Declared>,
    /// How many cases were picked, of which `--fail-fast` or a CE may have left some out.
    pub(crate) picked: usize,
    pub(crate) spec: Arc<Spec>,
    pub(crate) language: Option<&'static Language>,
    pub(crate) is_debug: bool,
    pub(crate) limits: Limits,
    pub(crate) settings: Settings,
    pub(crate) notes: Vec<Note>,
    pub(crate) compile_error: Option<CompileError>,
    pub(crate) cases: Vec<CaseResult>,
    /// The first RE, and its number in `cases`.
    pub(crate) first_crash: Option<(usize, Case)>,
    pub(crate) unanswered: Vec<Unanswered>,
    pub(crate) kept: Kept,
}

impl Judged {
    /// The verdict of the first case that was not accepted, or else AC.
    pub fn verdict(&self) -> Verdict {
        match (&self.compile_error, self.first_failure()) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some(case)) => case.verdict(),
            (None, None) => Verdict::Accepted,
        }
    }

    /// The result on each case, in order. There are none after a CE.
    pub fn cases(&self) -> &[CaseResult] {
        &self.cases
    }

    pub(crate) fn worst_time(&self) -> Option<Duration> {
        self.cases.iter().filter_map(CaseResult::cpu_time).max()
    }

    /// Whether it got what was declared for it, or else AC.
    pub(crate) fn is_as_hoped(&self) -> bool {
        let verdicts = Vec::from_iter(self.cases.iter().map(CaseResult::verdict));
        self.compile_error.is_none()
            && self
                .declared
                .unwrap_or(Declared::ACCEPTED)
                .is_met(&verdicts)
    }

    pub(crate) fn first_failure(&self) -> Option<&CaseResult> {
        self.cases
            .iter()
            .find(|case| case.verdict() != Verdict::Accepted)
    }
}
