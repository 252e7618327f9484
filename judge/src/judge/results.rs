//! What judging found, with its evidence.

use super::Attempt;
use super::artifacts::Artifacts;
use crate::build::{Build, source_and_language};
use crate::cases::Case;
use crate::compare::{Difference, Mismatch};
use crate::diagnose::Evidence;
use crate::model::{
    Claim, Conclusion, Crash, CrashKind, Credit, Declared, Doubt, Role, Score, SolutionId, Verdict,
};
use stars_run::{Ending, Limit, Limits, Usage};
use std::path::PathBuf;
use std::sync::Arc;

const MACOS_SIGBUS: i32 = 10;
const WINDOWS_STACK_OVERFLOW: u32 = 0xC000_00FD;

/// How one case ended.
#[derive(Clone)]
pub enum Outcome {
    /// The program did not exit with status 0 within its limits.
    Stopped(Ending, Limits),
    /// The program crashed, and its standard error says why.
    Crashed(Box<Crash>),
    /// The program was not run, since it has `size` bytes of static data.
    StaticData { size: u64, limit: u64 },
    /// The program's runtime ran out of memory before the limit was reached.
    OutOfHeap,
    /// The program called `system`, which Baekjoon forbids.
    CalledSystem,
    /// The output was compared with the expected one, and differs here if anywhere.
    Compared(Option<Mismatch>),
    /// A checker's or an interactor's verdict, and the start of its message.
    Checked(Role, Verdict, String),
    /// The same for PC, with the fraction of the case's points.
    Partial(Role, f64, String),
    /// The program and the interactor each waited for the other.
    Deadlock,
    /// The program was stopped for its time, but the problem has no known limit, so that is no failure.
    GivenUp,
    /// The program kept within its limits, and nothing has checked its output.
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
            Self::Stopped(..) | Self::Crashed(..) | Self::CalledSystem => Verdict::RuntimeError,
            Self::Compared(None) => Verdict::Accepted,
            Self::Unchecked | Self::GivenUp => Verdict::Ran,
            Self::Compared(Some(mismatch)) => match mismatch.kind {
                Difference::Spacing => Verdict::PresentationError,
                _ => Verdict::WrongAnswer,
            },
            Self::Checked(_, verdict, _) => *verdict,
            Self::Partial(..) => Verdict::PartialCredit,
            Self::Deadlock => Verdict::TimeLimitExceeded,
        }
    }

    /// Drops what only the report of the first failure shows, since there may be thousands of cases.
    pub fn abridge(&mut self) {
        if let Self::Checked(.., message) | Self::Partial(.., message) = self {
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
            Self::Stopped(Ending::Signalled(signal), _) => {
                *signal == signal_hook::consts::SIGSEGV
                    || cfg!(target_os = "macos") && *signal == MACOS_SIGBUS
            }
            Self::Stopped(Ending::Faulted(code), _) => *code == WINDOWS_STACK_OVERFLOW,
            _ => false,
        }
    }

    /// Whether it is an RE whose line in the user's source, or whose cause, is known.
    pub fn is_explained(&self) -> bool {
        matches!(self, Self::CalledSystem)
            || self.crash().is_some_and(|crash| crash.location.is_some())
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        match self {
            Self::Compared(mismatch) => *mismatch,
            _ => None,
        }
    }
}

/// One solution's result on one case.
#[derive(Clone)]
pub struct CaseResult {
    pub case: Case,
    pub outcome: Outcome,
    pub usage: Usage,
    /// Whether its wrong output is so long that Baekjoon may say OLE.
    pub may_be_output_limit: bool,
    /// Why the debug build that the case asks for proved nothing, if it did not.
    pub lacks_checks: Option<&'static str>,
    pub reopened_output: bool,
    /// The start of its output, for the first few cases whose answers are missing.
    pub printed: Option<String>,
    /// The end of its standard error, with `--debug`.
    pub stderr: Option<Box<str>>,
}

impl CaseResult {
    /// The plain result of an `attempt` at `case`.
    pub fn of(case: &Case, attempt: Attempt) -> Self {
        Self {
            case: case.clone(),
            outcome: attempt.outcome,
            usage: attempt.run.usage,
            reopened_output: attempt.run.reopened_output,
            may_be_output_limit: false,
            lacks_checks: None,
            printed: None,
            stderr: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict()
    }

    pub fn credit(&self) -> Credit {
        let verdict = self.verdict();
        let fraction = match self.outcome {
            Outcome::Partial(_, fraction, _) => fraction,
            _ if verdict.is_failure() => 0.0,
            _ => 1.0,
        };
        Credit { verdict, fraction }
    }
}

/// One solution's results on one problem. It never changes once it is made.
pub struct Judged {
    /// What the diagnostics know it by.
    pub id: SolutionId,
    pub build: Build,
    /// How many cases were picked. `cases` has fewer after `--fail-fast` or a CE.
    pub case_count: usize,
    /// In the order of the cases.
    pub cases: Vec<CaseResult>,
    /// The evidence about the first case that failed.
    pub evidence: Option<Arc<Evidence>>,
    pub artifacts: Artifacts,
    pub conclusion: Conclusion,
    /// `None` if the problem has no points, or if they would be a guess.
    pub score: Option<Score>,
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        self.conclusion.verdict()
    }

    /// The solution's file or folder, unless it is a command.
    pub fn source(&self) -> Option<PathBuf> {
        source_and_language(&self.build).map(|(source, _)| source)
    }

    /// Whether the solution got what was `declared` for it. A CE never does, and nor does an incomplete run.
    pub fn meets(&self, declared: &Declared) -> bool {
        let verdicts = self
            .cases
            .iter()
            .map(CaseResult::verdict)
            .chain([self.verdict()]);
        !self.conclusion.is_incomplete()
            && declared.is_met(&Vec::from_iter(verdicts))
            && self.false_claim(declared).is_none()
    }

    /// The first of the further claims in `declared` that does not hold.
    pub fn false_claim<'a>(&self, declared: &'a Declared) -> Option<&'a Claim> {
        let verdicts = self.named_verdicts();
        declared
            .claims
            .iter()
            .find(|claim| !claim.holds(&verdicts, self.score.as_ref()))
    }

    pub fn named_verdicts(&self) -> Vec<(&str, Verdict)> {
        self.cases
            .iter()
            .map(|result| (result.case.name.as_str(), result.verdict()))
            .collect()
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict().is_failure())
    }

    /// The result of a failure that did not come again: the `earlier` run of this one's only case takes its place.
    pub fn into_earlier(self, earlier: CaseResult) -> Self {
        let case = self
            .cases
            .into_iter()
            .next()
            .map_or(earlier.case, |result| result.case);
        Self {
            conclusion: Conclusion::new(&[earlier.outcome.verdict()], Vec::new()),
            cases: vec![CaseResult { case, ..earlier }],
            score: None,
            ..self
        }
    }

    /// The result of a search that found nothing, made of this result on the problem's own cases. `verdict` is that of
    /// the search's inputs. A search without a reference asks for the limits alone, so the lack of one is no doubt.
    pub fn into_search(self, verdict: Verdict, mut doubts: Vec<Doubt>) -> Self {
        let own = self.conclusion.doubts().iter();
        doubts.extend(
            own.filter(|doubt| !matches!(doubt, Doubt::NoReference(_)))
                .cloned(),
        );
        Self {
            case_count: 0,
            cases: Vec::new(),
            score: None,
            conclusion: Conclusion::new(&[verdict], doubts),
            ..self
        }
    }
}
