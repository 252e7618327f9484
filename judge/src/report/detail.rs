//! The first failure in full: what happened, where, and what to run next.

use super::rerun::rerun;
use super::table::reason;
use super::terminal::{BAD, DIM, NOTE, escape, excerpt, last_lines, show};
use super::{panes, words};
use crate::evidence::Evidence;
use crate::judge::{CaseResult, Judged, Outcome, Unanswered};
use crate::model::{Ending, Verdict};
use std::ffi::OsString;

const COMPILER_LINES: usize = 20;
const OUTPUT_LINES: usize = 20;
const CHECKER_LINES: usize = 8;

pub fn heading(verdict: Verdict) -> String {
    format!("\n{BAD}{verdict}, {}{BAD:#}", words::verdict(verdict))
}

pub fn problem(judged: &Judged, invocation: &[OsString]) -> String {
    if let Some(error) = &judged.compile_error {
        let whole = words::compiler_message(error);
        let message = indented(excerpt(whole.as_bytes(), COMPILER_LINES));
        let mut text = format!("{}:\n{message}", heading(Verdict::CompileError));
        if whole.trim_end().lines().count() > COMPILER_LINES {
            text += &format!("\n  {DIM}all of it{DIM:#}  {}\n", show(&judged.kept));
        }
        return text;
    }
    let Some(case) = judged.first_failure() else {
        return String::new();
    };
    let what = match &case.outcome {
        Outcome::Stopped(..) | Outcome::StaticData { .. } | Outcome::OutOfHeap => format!(
            "the program {}\n",
            reason(&case.outcome).unwrap_or_default()
        ),
        Outcome::Compared(_) => reason(&case.outcome).unwrap_or_default() + "\n",
        Outcome::Checked(_, message) if message.is_empty() => {
            "the checker gave no message\n".into()
        }
        Outcome::Checked(_, message) => {
            format!(
                "the checker says\n{}",
                indented(excerpt(message.as_bytes(), CHECKER_LINES))
            )
        }
    };
    let mut text = format!(
        "{} on {}: {what}",
        heading(judged.verdict()),
        escape(&case.name)
    );
    text += &evidence(case);
    if let Some(Evidence { case, .. }) = case.evidence.as_deref() {
        text += &format!("\n  {DIM}input{DIM:#}     {}\n", show(&case.input));
        text += &format!("  {DIM}expected{DIM:#}  {}\n", show(&case.expected));
        text += &format!("  {DIM}actual{DIM:#}    {}\n", show(&judged.kept));
        text += &format!(
            "  {DIM}rerun{DIM:#}     {}\n",
            rerun(invocation, &judged.settings, &case.name)
        );
    }
    text
}

/// What the program printed for the inputs that have no expected output.
pub fn unanswered(inputs: &[Unanswered]) -> String {
    let mut text = String::new();
    for Unanswered { name, printed, .. } in inputs {
        let Some(printed) = printed else { continue };
        text += &format!(
            "\n{NOTE}No verdict{NOTE:#} on {}, which has no expected output. The program ",
            escape(name)
        );
        if printed.ending != Ending::Exited(0) {
            text += &format!("{}, and ", words::ending(printed.ending, &printed.limits));
        }
        if printed.text.is_empty() {
            text += "printed nothing.\n";
        } else {
            let lines = excerpt(printed.text.as_bytes(), OUTPUT_LINES);
            text += &format!(
                "printed:\n{}",
                indented(lines.iter().map(|line| format!("| {line}")))
            );
        }
    }
    text
}

/// The cause, the two windows and the end of standard error, as far as there are any.
pub fn evidence(case: &CaseResult) -> String {
    let Some(evidence) = &case.evidence else {
        return String::new();
    };
    let mut text = indented(evidence.cause.map(words::cause));
    if let Some(windows) = &evidence.windows {
        text += &format!("\n{}", indented(panes::side_by_side(windows)));
    }
    let stderr = last_lines(&evidence.stderr);
    if !stderr.is_empty() {
        text += "\n  Standard error ends with:\n";
        text += &indented(stderr.iter().map(|line| format!("| {line}")));
    }
    text
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
        .collect()
}
