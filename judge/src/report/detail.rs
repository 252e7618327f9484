//! The first failure in full: what happened, where, and what to run next.

use super::terminal::{BAD, DIM, NOTE, count, escape, excerpt, quoted, show};
use super::view::{FailureView, ResultView, UnansweredView};
use super::wrap::{COLUMNS, after_path, clipped, height, wrapped};
use super::{evidence, profile, words};
use crate::model::{Resource, Verdict};
use stars_base::text;

const COMPILER_LINES: usize = 20;
const OUTPUT_LINES: usize = 20;

/// Such as "WA, wrong answer", after a blank line.
pub fn heading(verdict: Verdict) -> String {
    format!("\n{BAD}{verdict}, {}{BAD:#}", words::verdict(verdict))
}

/// All that follows the table of cases.
pub fn details(result: &ResultView) -> String {
    let mut text = String::new();
    if let Some(message) = &result.compiler_message {
        text += &compile_error(result, message);
    }
    if let Some(failure) = &result.failure {
        text += &first_failure(result, failure);
    }
    text.extend(result.unanswered.iter().map(unanswered));
    text
}

fn compile_error(result: &ResultView, message: &str) -> String {
    let lines = excerpt(message.as_bytes(), COMPILER_LINES);
    let lines = String::from_iter(lines.iter().map(|line| compilers_line(line) + "\n"));
    let for_editors = result
        .compiled_file
        .as_deref()
        .and_then(|file| line_for_editors(message, file));
    let mut text = format!(
        "{}:\n{}{lines}",
        heading(Verdict::CompileError),
        for_editors.unwrap_or_default()
    );
    if message.trim_end().lines().count() > COMPILER_LINES
        && let Some(file) = &result.artifact
    {
        text += &format!("\n  {DIM}all of it{DIM:#}  {}\n", show(file));
    }
    text
}

/// `FILE:LINE: error: MESSAGE` for the first place in `file` that a compiler's `message` names, unless it has such a line itself.
fn line_for_editors(message: &str, file: &str) -> Option<String> {
    if message.lines().any(|line| {
        !line.starts_with(' ')
            && [": error: ", ": fatal error: "]
                .iter()
                .any(|sign| line.contains(sign))
    }) {
        return None;
    }
    // rustc may warn before its first error.
    let start = message
        .find("\nerror")
        .filter(|_| message.starts_with("warning"))
        .unwrap_or(0);
    let (number, rest) = message[start..].split(file).skip(1).find_map(|after| {
        let digits = [":", "(", "\", line "]
            .iter()
            .find_map(|mark| after.strip_prefix(mark))?;
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((
            digits[..digits.len() - rest.len()].parse::<u32>().ok()?,
            rest,
        ))
    })?;
    // Go and C# say what is wrong after the place, and the others on a line of its own.
    let same_line = rest
        .lines()
        .next()
        .and_then(|rest| rest.split_once(": "))
        .map(|(_, what)| what);
    let what = same_line.or(text::first_error(message))?;
    let what = what
        .strip_prefix("error")
        .and_then(|rest| rest.split_once(": "))
        .map_or(what, |(_, what)| what);
    Some(after_path(
        &escape(file),
        &format!(":{number}: error: {}\n", escape(what)),
    ))
}

/// A line of a compiler's message. It is not indented, since editors look for the file at the start of a line.
fn compilers_line(line: &str) -> String {
    let place = line
        .match_indices(':')
        .find(|(at, _)| line[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
    match place {
        // A quoted line of the source has a row of marks below it, which must stay aligned.
        _ if line.contains(" | ") => clipped(line, COLUMNS),
        Some((at, _)) if !line.starts_with(' ') && !line[..at].contains(": ") => {
            after_path(&line[..at], &line[at..])
        }
        _ => wrapped(line),
    }
}

/// `details` in at most so many `rows`. It loses its blank lines first, and then its end, which says the least.
pub fn fitted(details: &str, rows: usize) -> String {
    if height(details) <= rows {
        return details.into();
    }
    let lines = details.lines().filter(|line| !line.trim().is_empty());
    let mut lines = Vec::from_iter(lines.map(|line| format!("{line}\n")));
    let all = lines.len();
    if height(&lines.concat()) <= rows {
        return lines.concat();
    }
    while lines.len() > 1 && height(&lines.concat()) >= rows {
        lines.pop();
    }
    let more = count((all - lines.len()) as u64, "more line");
    lines.concat() + &format!("  {DIM}... and {more}, which judging without --watch shows{DIM:#}\n")
}

fn first_failure(result: &ResultView, failure: &FailureView) -> String {
    let case = &failure.evidence.case.name;
    let mut text = wrapped(&format!(
        "{} on {}: {}",
        heading(result.conclusion.verdict()),
        escape(case),
        failure.headline
    ));
    text += &evidence::of_failure(failure);
    let second_look = result.findings.second_look.as_ref();
    let profile = result.findings.profile.as_ref();
    text.extend(
        profile
            .filter(|profile| profile.case == *case)
            .map(profile::text),
    );
    if let Some(look) = second_look.filter(|look| look.case == *case) {
        text += &evidence::second_look(look, failure.crash.is_some());
    }
    text += &evidence::input(&failure.evidence);
    text.push('\n');
    for (label, step) in &failure.next_steps {
        text += &format!("  {DIM}{label:8}{DIM:#}  {step}\n");
    }
    // The first RE may come after the first failure.
    if let Some(look) = second_look.filter(|look| look.case != *case) {
        text += &format!(
            "{} on {}:",
            heading(Verdict::RuntimeError),
            escape(&look.case)
        );
        text += &evidence::second_look(look, false);
    }
    // So may the first TLE or MLE.
    if let Some(profile) = profile.filter(|profile| profile.case != *case) {
        let verdict = match profile.resource {
            Resource::Time => Verdict::TimeLimitExceeded,
            Resource::Memory => Verdict::MemoryLimitExceeded,
        };
        let found = profile::text(profile);
        if !found.is_empty() {
            text += &format!(
                "{} on {}:\n{found}",
                heading(verdict),
                escape(&profile.case)
            );
        }
    }
    text
}

fn unanswered(run: &UnansweredView) -> String {
    let text = format!(
        "\n{NOTE}No verdict{NOTE:#} on {}. The program ",
        escape(&run.name)
    );
    if run.printed.is_empty() {
        return text + "printed nothing.\n";
    }
    text + "printed:\n" + &quoted(excerpt(run.printed.as_bytes(), OUTPUT_LINES))
}
