//! The first failure in full: what happened, where, and what to run next.

use super::evidence::{evidence, input, second_look};
use super::next_steps::foot;
use super::table::reason;
use super::terminal::{BAD, DIM, NOTE, escape, excerpt, show};
use super::words;
use crate::judge::{CaseResult, Judged, Outcome, Unanswered};
use crate::model::{Ending, Verdict};
use std::ffi::OsString;

const FLUSH: &str =
    "  The usual cause is a missing flush after printing, in the program or in the interactor:
  flush=True in Python, std::endl or fflush(stdout) in C and C++, and the writer's flush elsewhere.
";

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
            text += &format!("\n  {DIM}all of it{DIM:#}  {}\n", show(&judged.kept.output));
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
        Outcome::Crashed(crash) => escape(words::crash(crash)) + "\n",
        Outcome::Compared(_) => reason(&case.outcome).unwrap_or_default() + "\n",
        Outcome::Deadlock => format!("both sides wait for the other\n{FLUSH}"),
        Outcome::Checked(role, _, message) if message.is_empty() => {
            format!("the {role} gave no message\n")
        }
        Outcome::Checked(role, _, message) => {
            format!(
                "the {role} says\n{}",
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
    text += &second_look(case);
    if let Some(evidence) = &case.evidence {
        text += &input(&evidence.input);
        text += &foot(judged, evidence, invocation);
    }
    let is_later_crash =
        |other: &&CaseResult| other.second_look.is_some() && other.evidence.is_none();
    if let Some(later) = judged.cases.iter().find(is_later_crash) {
        text += &format!(
            "{} on {}:{}",
            heading(later.verdict()),
            escape(&later.name),
            second_look(later)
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
            text += &format!("printed:\n{}", quoted(lines));
        }
    }
    text
}

pub fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    indented(lines.into_iter().map(|line| format!("| {line}")))
}

pub fn indented(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
        .collect()
}
