//! The first failure in full: what happened, where, and what to run next.

use super::table::reason;
use super::terminal::{BAD, DIM, escape, excerpt, last_lines, show};
use super::{panes, words};
use crate::evidence::Evidence;
use crate::judge::{CaseResult, Judged, Outcome};
use crate::model::Verdict;
use crate::options::Options;
use std::ffi::OsString;

const COMPILER_LINES: usize = 20;
const CHECKER_LINES: usize = 8;

pub fn problem(judged: &Judged, rerun: impl Fn(&str) -> String) -> String {
    let heading =
        |verdict: Verdict| format!("\n{BAD}{verdict}, {}{BAD:#}", words::verdict(verdict));
    if let Some(error) = &judged.compile_error {
        let message = indented(excerpt(
            words::compiler_message(error).as_bytes(),
            COMPILER_LINES,
        ));
        let mut text = format!("{}:\n{message}", heading(Verdict::CompileError));
        if error.message.trim_end().lines().count() > COMPILER_LINES {
            text += &format!("\n  {DIM}all of it{DIM:#}  {}\n", show(&judged.kept));
        }
        return text;
    }
    let Some(case) = judged.first_failure() else {
        return String::new();
    };
    let what = match &case.outcome {
        Outcome::Stopped(ending, limits) => {
            format!("the program {}\n", words::ending(*ending, limits))
        }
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
        text += &format!("  {DIM}rerun{DIM:#}     {}\n", rerun(&case.name));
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

/// `invocation` for one case, written so that it can be pasted into a shell.
pub fn rerun(invocation: &[OsString], options: &Options, case: &str) -> String {
    let mut flags = options.verdict_flags();
    match case.starts_with('-') {
        true => flags.push(format!("--case={case}")),
        false => flags.extend(["--case".into(), case.into()]),
    }
    let mut words: Vec<_> = invocation
        .iter()
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let end = words
        .iter()
        .position(|word| word == "--")
        .unwrap_or(words.len());
    words.splice(end..end, flags);
    words
        .iter()
        .map(|word| quote(word))
        .collect::<Vec<_>>()
        .join(" ")
}

fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=+,:@".contains(c);
    if escape(word) != word {
        format!(
            "$'{}'",
            escape(word.replace('\\', "\\\\").replace('\'', "\\'"))
        )
    } else if word.is_empty() || !word.chars().all(is_plain) {
        format!("'{}'", word.replace('\'', "'\\''"))
    } else {
        word.into()
    }
}
