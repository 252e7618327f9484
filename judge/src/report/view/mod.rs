//! Everything that a report shows, as flat values. The terminal, JSON, JUnit and CSV all render this.
//!
//! Only the files in this folder read the judge's results. Text is not yet escaped, unless a field says so.

mod from_judged;
mod heading;
#[cfg(feature = "program")]
mod marked;
mod next_steps;
mod outcome;

use crate::compare::Place;
use crate::diagnose::Evidence;
use crate::model::{
    Conclusion, Crash, Declared, Doubt, Findings, Location, Refusal, Score, Validation, Verdict,
};
use crate::report::diagnostic::Diagnostic;
use crate::report::words;
use stars_run::{Limits, Usage};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use from_judged::solution_view;
#[cfg(feature = "program")]
pub use marked::marked_views;
pub use next_steps::search_against;

#[derive(Default)]
pub struct View {
    /// One for each solution on each problem, in the order that they were added.
    pub solutions: Vec<SolutionView>,
    pub failed_checks: Vec<FailedCheck>,
    pub validations: Vec<Validation>,
    /// What `verify` left open about a problem, and not about one of its solutions.
    pub doubts: Vec<ErrorView>,
}

/// A failure that is no verdict, such as a changed snapshot.
pub struct FailedCheck {
    pub problem: String,
    pub name: String,
    pub message: String,
}

/// One solution on one problem. It has a result, errors, or both if the run is incomplete.
#[derive(Default)]
pub struct SolutionView {
    pub problem: String,
    pub source: Option<String>,
    pub language: Option<&'static str>,
    pub declared: Option<Declared>,
    pub result: Option<ResultView>,
    pub errors: Vec<ErrorView>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct ErrorView {
    /// The problem. It is empty if the error is not about one problem.
    pub id: String,
    /// The solution, if the error is about one of several.
    pub source: Option<String>,
    /// That of the doubt or the refusal, if it is one.
    pub code: Option<&'static str>,
    pub message: String,
}

impl ErrorView {
    pub fn of_doubt(problem: &str, doubt: &Doubt) -> Self {
        let diagnostic = Diagnostic::from(doubt);
        Self {
            id: problem.into(),
            source: None,
            code: Some(diagnostic.code),
            message: diagnostic.as_error(),
        }
    }
}

pub struct ResultView {
    pub heading: Heading,
    pub conclusion: Conclusion,
    /// Whether the solution got what was declared for it, or else AC.
    pub is_as_hoped: bool,
    /// What else was declared for it, and does not hold.
    pub false_claim: Option<String>,
    pub score: Option<Score>,
    /// If it has passed although it is declared wrong, the command that looks for a case against it.
    pub search: Option<String>,
    pub compiler_message: Option<String>,
    /// What that message calls the source.
    pub compiled_file: Option<String>,
    pub cases: Vec<CaseView>,
    /// How many cases were picked, whether or not each got a verdict.
    pub case_count: usize,
    /// The first `own_count` are on this solution, and the rest hold for every solution.
    pub diagnostics: Vec<Diagnostic>,
    pub own_count: usize,
    pub failure: Option<FailureView>,
    pub findings: Findings,
    pub unanswered: Vec<UnansweredView>,
    /// The file that keeps the first failure's dialogue, crash or output, or the compiler's message.
    pub artifact: Option<PathBuf>,
}

/// The rules that a solution was judged by.
pub struct Heading {
    pub title: Option<String>,
    pub is_debug: bool,
    /// The limits with the language's allowance.
    pub limits: Limits,
    /// The limits without any allowance.
    pub plain_limits: Limits,
    /// Such as `boj`, `tokens within 1e-6` or `checker`.
    pub decider: String,
    /// An escaped line that says which rules came from a package.
    pub provenance: Option<String>,
    /// A sentence that says whose the cases are, where they could be taken for the site's own.
    pub source_of_cases: Option<String>,
}

pub struct CaseView {
    pub name: String,
    /// The file name of the generator that made its input, if one did.
    pub generator: Option<String>,
    pub verdict: Verdict,
    /// False if only its limits were judged.
    pub is_checked: bool,
    pub usage: Usage,
    pub ran_out_of_cpu: bool,
    pub mismatch: Option<Place>,
    /// The line of an RE, or the one that took most of the time or memory of a TLE or an MLE.
    pub location: Option<Location>,
    /// Why it got its verdict, in one escaped line.
    pub reason: Option<String>,
    /// The end of its standard error, with `--debug`.
    pub stderr: Option<Box<str>>,
}

/// The first case that failed, in full.
pub struct FailureView {
    /// What happened, in escaped lines.
    pub headline: String,
    pub crash: Option<Crash>,
    pub evidence: Arc<Evidence>,
    /// The files to look at, each escaped and with a label.
    pub files: Vec<(&'static str, String)>,
    /// The commands to run next, likewise.
    pub commands: Vec<(&'static str, String)>,
}

/// What a program did on an input that has no expected output.
pub struct UnansweredView {
    pub name: String,
    pub printed: String,
}

impl View {
    /// The solutions that got a verdict, each with its result.
    pub fn results(&self) -> impl Iterator<Item = (&SolutionView, &ResultView)> + Clone {
        results(&self.solutions)
    }

    /// The errors. One that all the solutions of a problem share is listed once.
    pub fn errors(&self) -> Vec<&ErrorView> {
        let mut errors = Vec::new();
        for error in self
            .solutions
            .iter()
            .flat_map(|solution| &solution.errors)
            .chain(&self.doubts)
        {
            if !errors.contains(&error) {
                errors.push(error);
            }
        }
        errors
    }
}

pub fn results(all: &[SolutionView]) -> impl Iterator<Item = (&SolutionView, &ResultView)> + Clone {
    all.iter()
        .filter_map(|solution| Some((solution, solution.result.as_ref()?)))
}

/// Whether solutions are told apart by their files: a problem has several, or they have declared verdicts.
pub fn is_class(all: &[SolutionView]) -> bool {
    let are_classmates = |pair: &[SolutionView]| {
        pair[0].problem == pair[1].problem && pair[0].source != pair[1].source
    };
    all.iter().any(|solution| solution.declared.is_some()) || all.windows(2).any(are_classmates)
}

impl SolutionView {
    /// A problem that could not be judged, or one `source` that could not.
    pub fn unjudged(problem: &str, source: Option<String>, error: &anyhow::Error) -> Self {
        let code = error
            .downcast_ref::<Refusal>()
            .map(|refusal| Diagnostic::from(refusal).code);
        Self {
            problem: problem.into(),
            source: source.clone(),
            errors: vec![ErrorView {
                id: problem.into(),
                source,
                code,
                message: format!("{error:#}"),
            }],
            ..Self::default()
        }
    }

    pub fn is_as_hoped(&self) -> bool {
        self.result
            .as_ref()
            .is_some_and(|result| result.is_as_hoped)
    }

    /// The case that decides: the first whose verdict is not declared, or else the first failure.
    pub fn deciding_case(&self) -> Option<&CaseView> {
        let cases = &self.result.as_ref()?.cases;
        let first_outside =
            |declared: &Declared| cases.iter().find(|case| !declared.allows(case.verdict));
        self.declared
            .as_ref()
            .and_then(first_outside)
            .or(first_outside(&Declared::ACCEPTED))
    }

    /// The verdict for a row of a class, or `None` if it was not judged.
    pub fn row_verdict(&self) -> Option<Verdict> {
        let verdict = self.result.as_ref()?.conclusion.verdict();
        Some(self.deciding_case().map_or(verdict, |case| case.verdict))
    }

    /// Why it got that verdict, or none.
    pub fn row_reason(&self) -> String {
        let Some(result) = self.result.as_ref().filter(|_| self.errors.is_empty()) else {
            return String::from_iter(self.errors.first().map(|error| error.message.as_str()));
        };
        if let Some(message) = &result.compiler_message {
            let with_line = result
                .compiled_file
                .as_deref()
                .and_then(|file| words::placed_error(message, file));
            return with_line.map_or(
                stars_base::text::first_error(message)
                    .unwrap_or_default()
                    .into(),
                |(line, what)| format!("line {line}: {what}"),
            );
        }
        let of_case = || self.deciding_case()?.reason.clone();
        result
            .false_claim
            .clone()
            .or_else(of_case)
            .unwrap_or_default()
    }
}

impl ResultView {
    pub fn has_run(&self) -> bool {
        self.compiler_message.is_none()
    }

    /// The likely cause of its first failure, in words.
    pub fn cause(&self) -> Option<String> {
        self.failure
            .as_ref()?
            .evidence
            .cause
            .as_ref()
            .map(words::cause)
    }

    /// Its notes, and then its doubts.
    pub fn all_diagnostics(&self) -> Vec<Diagnostic> {
        let doubts = self.conclusion.doubts().iter().map(Diagnostic::from);
        self.diagnostics.iter().cloned().chain(doubts).collect()
    }

    pub fn passed(&self) -> usize {
        self.cases
            .iter()
            .filter(|case| case.verdict == Verdict::Accepted)
            .count()
    }

    pub fn worst_time(&self) -> Option<Duration> {
        self.cases.iter().filter_map(|case| case.usage.cpu).max()
    }

    pub fn worst_memory(&self) -> Option<u64> {
        self.cases.iter().filter_map(|case| case.usage.memory).max()
    }
}
