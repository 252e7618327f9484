//! One solution in one line, for the table of many and for CSV.

use super::table::reason;
use super::words;
use crate::judge::Judged;
use crate::model::{Declared, Verdict};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// None of its text is escaped yet, but for the reason of a case.
#[derive(Debug, Default)]
pub struct Row {
    pub problem: String,
    pub source: String,
    pub language: String,
    /// `None` if it was not judged.
    pub verdict: Option<Verdict>,
    pub declared: Option<Declared>,
    pub is_as_hoped: bool,
    /// How many cases passed, and of how many.
    pub passed: Option<(usize, usize)>,
    pub first_failure: String,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub reason: String,
    pub notes: Vec<String>,
    /// The file with its failing output, or with the compiler's message.
    pub kept: Option<PathBuf>,
}

impl Row {
    pub fn of(judged: &Judged) -> Self {
        let accepted = judged
            .cases
            .iter()
            .filter(|case| case.verdict() == Verdict::Accepted);
        // Where a failure is declared, the one that matters is one that is not.
        let undeclared = judged.declared.and_then(|declared| {
            judged
                .cases
                .iter()
                .find(|case| !declared.allows(case.verdict()))
        });
        let failure = undeclared.or(judged.first_failure());
        let compiler = judged
            .compile_error
            .as_ref()
            .map(|error| first_error(&words::compiler_message(error)));
        let kept = [&judged.kept.transcript, &judged.kept.output]
            .into_iter()
            .find(|file| file.exists());
        Self {
            problem: judged.id.clone(),
            source: judged.source().unwrap_or_default(),
            language: judged.language_name().unwrap_or_default().into(),
            verdict: Some(failure.map_or(judged.verdict(), |case| case.verdict())),
            declared: judged.declared,
            is_as_hoped: judged.is_as_hoped(),
            passed: Some((accepted.count(), judged.picked + judged.unanswered.len())),
            first_failure: failure.map_or(String::new(), |case| case.name.clone()),
            time: judged.worst_time(),
            memory: judged.cases.iter().filter_map(|case| case.memory()).max(),
            reason: compiler
                .or_else(|| reason(&failure?.outcome))
                .unwrap_or_default(),
            notes: judged.notes.iter().map(words::note).collect(),
            kept: kept.cloned(),
        }
    }

    pub fn has_run(&self) -> bool {
        self.verdict
            .is_some_and(|verdict| verdict != Verdict::CompileError)
    }

    pub fn unjudged(problem: &str, source: Option<&Path>, reason: &str) -> Self {
        Self {
            problem: problem.into(),
            source: source.map_or(String::new(), |source| source.to_string_lossy().into()),
            reason: reason.into(),
            ..Self::default()
        }
    }
}

fn first_error(message: &str) -> String {
    let is_error = |line: &&str| {
        ["error:", "error[", "Error:"]
            .iter()
            .any(|sign| line.contains(sign))
    };
    message
        .lines()
        .find(is_error)
        .or(message.lines().next())
        .unwrap_or_default()
        .trim()
        .into()
}

impl Judged {
    pub(super) fn source(&self) -> Option<String> {
        Some(self.solution.as_ref()?.0.to_string_lossy().into())
    }

    pub(super) fn language_name(&self) -> Option<&str> {
        Some(&self.solution.as_ref()?.1.name)
    }
}
