//! What judging found, with its evidence.

use super::artifacts::Artifacts;
use crate::build::Build;
use crate::cases::Case;
use crate::cases::planned::Planned;
use crate::compare::{Difference, Mismatch, Place};
use crate::diagnose::Evidence;
use crate::language::Language;
use crate::model::{Crash, CrashKind, Declared, Diagnostic, Note, Role, Severity, Verdict};
use crate::problem::Spec;
use crate::settings::Settings;
use stars_run::{Ending, Limit, Limits, Usage};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// How one case ended.
#[derive(Debug)]
pub enum Outcome {
    /// The program did not exit with status 0 within its limits.
    Stopped(Ending, Limits),
    /// The program crashed, and its standard error says why.
    Crashed(Box<Crash>),
    /// The program was not run, since it has `size` bytes of static data.
    StaticData { size: u64, limit: u64 },
    /// The program's runtime ran out of memory before the limit was reached.
    OutOfHeap,
    /// The output was compared with the expected one, and differs here if anywhere.
    Compared(Option<Mismatch>),
    /// A checker's or an interactor's verdict, and the start of its message.
    Checked(Role, Verdict, String),
    /// The program and the interactor each waited for the other.
    Deadlock,
    /// The program kept within its limits, and the case has nothing to check its output by.
    Unchecked,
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
            Self::Compared(None) | Self::Unchecked => Verdict::Accepted,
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

    /// Whether it is a crash that a larger stack might have prevented.
    pub fn may_lack_stack(&self) -> bool {
        match self {
            Self::Crashed(crash) => crash.kind == Some(CrashKind::StackOverflow),
            Self::Stopped(ending, _) => matches!(ending, Ending::Signalled(_) | Ending::Faulted(_)),
            _ => false,
        }
    }

    /// Whether it is a crash whose line in the user's source is known.
    pub fn has_line(&self) -> bool {
        self.crash().is_some_and(|crash| crash.location.is_some())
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
    /// How the case was made, if a package's programs made it.
    pub(crate) plan: Option<Arc<Planned>>,
    pub(crate) outcome: Outcome,
    pub(crate) is_checked: bool,
    /// The start of its output, for the first few cases whose answers are missing.
    pub(crate) printed: Option<String>,
    pub(crate) usage: Usage,
    pub(crate) notes: Vec<Note>,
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

    /// False if the case has no answer, and only its limits were judged. AC then means that it kept within them.
    pub fn is_checked(&self) -> bool {
        self.is_checked
    }

    /// The user and system time of the program and its children, if it could be measured.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.usage.cpu
    }

    /// Where in the expected output the comparison first fails, if it does.
    pub fn mismatch(&self) -> Option<Place> {
        Some(self.outcome.mismatch()?.expected)
    }
}

/// One solution's results on one problem, ready for a [`crate::Report`]. It never changes once it is made.
#[derive(Debug)]
pub struct Judged {
    /// The problem's name.
    pub(crate) id: String,
    /// The solution's file and language. A command has neither.
    pub(crate) source: Option<PathBuf>,
    pub(crate) language: Option<&'static Language>,
    pub(crate) spec: Arc<Spec>,
    pub(crate) settings: Settings,
    /// The limits with the language's allowance.
    pub(crate) limits: Limits,
    pub(crate) build: Build,
    /// How many cases were picked. `cases` has fewer after `--fail-fast`, a CE or a missing answer.
    pub(crate) case_count: usize,
    pub(crate) cases: Vec<CaseResult>,
    /// The evidence about the first case that failed.
    pub(crate) evidence: Option<Arc<Evidence>>,
    /// The first case whose verdict is RE.
    pub(crate) first_crash: Option<Case>,
    /// The first case that got no verdict, since its answer is missing.
    pub(crate) missing_answer: Option<Case>,
    /// The runs on such cases.
    pub(crate) unanswered: Vec<CaseResult>,
    pub(crate) notes: Vec<Note>,
    pub(crate) artifacts: Artifacts,
}

impl Judged {
    /// The verdict of the first case that was not accepted, or else AC.
    pub fn verdict(&self) -> Verdict {
        match (&self.build, self.first_failure()) {
            (Err(_), _) => Verdict::CompileError,
            (Ok(_), Some(case)) => case.verdict(),
            (Ok(_), None) => Verdict::Accepted,
        }
    }

    /// What casts doubt on an AC, such as a checker that accepts anything, a line each.
    pub fn warnings(&self) -> Vec<String> {
        let all = self.notes.iter().map(Diagnostic::from);
        let warnings = all.filter(|diagnostic| diagnostic.severity == Severity::Warning);
        warnings.map(|warning| warning.to_string()).collect()
    }

    pub(crate) fn worst_time(&self) -> Option<Duration> {
        self.cases.iter().filter_map(CaseResult::cpu_time).max()
    }

    /// Whether the solution got what was `declared` for it. A CE never does. After a search that found no failure there
    /// are no cases, which counts as AC.
    pub(crate) fn meets(&self, declared: &Declared) -> bool {
        let mut verdicts: Vec<_> = self.cases.iter().map(CaseResult::verdict).collect();
        if self.case_count == 0 {
            verdicts.push(Verdict::Accepted);
        }
        self.build.is_ok() && declared.is_met(&verdicts)
    }

    pub(crate) fn first_failure(&self) -> Option<&CaseResult> {
        self.cases
            .iter()
            .find(|case| case.verdict() != Verdict::Accepted)
    }
}
