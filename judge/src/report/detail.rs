//! The first failure in full: what happened, where, and what to run next.

use super::rerun::rerun;
use super::table::reason;
use super::terminal::{BAD, BOLD, DIM, NOTE, escape, excerpt, last_lines, shorten, show};
use super::{panes, table, words};
use crate::evidence::{Cause, Evidence, Exchanges, Head};
use crate::judge::{CaseResult, Judged, Outcome, Settings, Unanswered};
use crate::model::{Crash, CrashKind, Ending, Limit, Location, Note, Verdict};
use crate::run::Speaker;
use std::ffi::OsString;

const FLUSH: &str =
    "  The usual cause is a missing flush after printing, in the program or in the interactor:
  flush=True in Python, std::endl or fflush(stdout) in C and C++, and the writer's flush elsewhere.
";

const COMPILER_LINES: usize = 20;
const OUTPUT_LINES: usize = 20;
const CHECKER_LINES: usize = 8;
const INPUT_LINES: usize = 8;
const INPUT_COLUMNS: usize = 100;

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

/// What running the case again in a debug build showed.
fn second_look(case: &CaseResult) -> String {
    let Some(look) = &case.second_look else {
        return String::new();
    };
    let mut text = match &look.found {
        Ok(Some(crash)) => {
            let is_new_overflow =
                crash.kind == Some(CrashKind::StackOverflow) && case.outcome.crash().is_none();
            let cause = is_new_overflow.then(|| words::cause(&Cause::StackOverflow));
            format!(
                "\n  A debug build finds: {}\n{}{}",
                escape(words::crash(crash)),
                indented(cause),
                source_line(crash)
            )
        }
        Ok(None) => "\n  A debug build finds nothing more.\n".into(),
        Err(error) => {
            let why = excerpt(format!("{error:#}").as_bytes(), CHECKER_LINES);
            format!("\n  A debug build could not be tried:\n{}", quoted(why))
        }
    };
    if look.lacks_sanitizers {
        text += &table::notes(&[Note::NoSanitizers]);
    }
    text
}

/// A command that may help, and what it is for.
fn suggestion(judged: &Judged) -> Option<(Settings, &'static str)> {
    let (language, mut settings) = (
        judged.language.filter(|_| !judged.is_debug)?,
        judged.settings.clone(),
    );
    let is_slow = matches!(
        judged.first_failure()?.outcome,
        Outcome::Stopped(Ending::Exceeded(Limit::Cpu), _)
    );
    // A missing return can make a loop endless.
    let is_warned = judged
        .notes
        .iter()
        .any(|note| matches!(note, Note::Warning { .. }));
    match judged.verdict() {
        verdict
            if !language.debug.is_empty()
                && (verdict == Verdict::WrongAnswer || is_slow && is_warned) =>
        {
            settings.is_debug = true;
            Some((settings, "checks for overflows and bad indexes"))
        }
        _ if is_slow => {
            settings.language = Some(language.faster.clone()?);
            Some((settings, "often faster, and the online judge has it too"))
        }
        _ => None,
    }
}

fn input(head: &Head) -> String {
    if head.bytes.is_empty() {
        return "\n  The input is empty.\n".into();
    }
    let mut lines = excerpt(&head.bytes, usize::MAX);
    let is_whole = head.is_whole
        && lines.len() <= INPUT_LINES
        && lines
            .iter()
            .all(|line| line.chars().count() <= INPUT_COLUMNS);
    lines.truncate(INPUT_LINES);
    let title = if is_whole {
        "The input is"
    } else {
        "The input starts with"
    };
    format!(
        "\n  {title}:\n{}",
        quoted(lines.iter().map(|line| shorten(line, INPUT_COLUMNS)))
    )
}

/// The files to look at, and the commands to run next.
fn foot(judged: &Judged, evidence: &Evidence, invocation: &[OsString]) -> String {
    let (case, kept) = (&evidence.case, &judged.kept);
    let mut rows = vec![("input", show(&case.input))];
    rows.extend(case.has_answer.then(|| ("expected", show(&case.expected))));
    if !judged.is_interactive || kept.output.metadata().is_ok_and(|file| file.len() > 0) {
        rows.push(("actual", show(&kept.output)));
    }
    rows.extend(
        evidence
            .exchanges
            .as_ref()
            .map(|_| ("dialogue", show(&kept.transcript))),
    );
    if kept.stderr.exists() {
        let remark = if evidence.stderr_was_cut {
            " (only its end: it was a flood)"
        } else {
            ""
        };
        rows.push(("stderr", show(&kept.stderr) + remark));
    }
    rows.push(("rerun", rerun(invocation, &judged.settings, &case.name)));
    if let Some((settings, why)) = suggestion(judged) {
        rows.push((
            "try",
            format!(
                "{}  {DIM}# {why}{DIM:#}",
                rerun(invocation, &settings, &case.name)
            ),
        ));
    }
    let row = |(name, value)| format!("  {DIM}{name:8}{DIM:#}  {value}\n");
    "\n".to_owned() + &String::from_iter(rows.into_iter().map(row))
}

/// A line of the user's source, under its place.
pub fn source_line(crash: &Crash) -> String {
    let Some(Location { file, line, text }) = &crash.location else {
        return String::new();
    };
    let text = excerpt(text.trim().as_bytes(), 1).concat();
    format!(
        "\n  {BOLD}{}:{line}{BOLD:#}\n  {line} | {text}\n",
        escape(file)
    )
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

/// The cause, the two windows and the end of standard error, as far as there are any.
pub fn evidence(case: &CaseResult) -> String {
    let Some(evidence) = &case.evidence else {
        return String::new();
    };
    let mut text = indented(evidence.cause.as_ref().map(words::cause));
    text.extend(case.outcome.crash().map(source_line));
    if let Some(crash) = &evidence.side_crash {
        text += &format!(
            "  It also reported an error: {}\n{}",
            escape(words::crash(crash)),
            source_line(crash)
        );
    }
    if let Some(windows) = &evidence.windows {
        text += &format!("\n{}", indented(panes::side_by_side(windows)));
    }
    text.extend(evidence.exchanges.as_ref().map(exchanges));
    let stderr = last_lines(&evidence.stderr);
    if !stderr.is_empty() {
        text += "\n  Standard error ends with:\n";
        text += &quoted(stderr);
    }
    text
}

fn exchanges(Exchanges { lines, is_whole }: &Exchanges) -> String {
    if lines.is_empty() {
        return "\n  Neither side said anything.\n".into();
    }
    let row = |(speaker, line): &(Speaker, Vec<u8>)| {
        let name = match speaker {
            Speaker::Solution => "program",
            Speaker::Interactor => "interactor",
        };
        let remark = if line.ends_with(b"\n") {
            ""
        } else {
            "  (no line end)"
        };
        format!(
            "{name:>10} | {}{remark}",
            shorten(&excerpt(line, 1).concat(), INPUT_COLUMNS)
        )
    };
    let title = if *is_whole {
        "The dialogue"
    } else {
        "The dialogue ends with"
    };
    format!("\n  {title}:\n{}", indented(lines.iter().map(row)))
}

pub fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    indented(lines.into_iter().map(|line| format!("| {line}")))
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
        .collect()
}
