//! The first failure in full: what happened, where, and what to run next.

use super::screen::{Details, Worth};
use super::terminal::{BAD, DIM, NOTE, escape, excerpt, quoted, show};
use super::view::{FailureView, ResultView, UnansweredView};
use super::wrap::{COLUMNS, after_path, clipped, wrapped};
use super::{evidence, profile, words};
use crate::model::{Resource, Verdict};
use std::path::Path;

const COMPILER_LINES: usize = 20;
const OUTPUT_LINES: usize = 20;

/// Such as "WA, wrong answer", after a blank line.
pub fn heading(verdict: Verdict) -> String {
    format!("\n{BAD}{verdict}, {}{BAD:#}", words::verdict(verdict))
}

/// All that follows the table of cases.
pub fn details(result: &ResultView) -> Details {
    let mut details = Details::default();
    if let Some(message) = &result.compiler_message {
        details.add(
            Worth::Cause,
            &compile_error(result, message, result.artifact.as_deref()),
        );
    }
    if let Some(failure) = &result.failure {
        first_failure(&mut details, result, failure, &str::to_owned);
    }
    for run in &result.unanswered {
        details.add(Worth::Evidence, &unanswered(run));
    }
    details
}

/// Like [`details`], for someone else's machine: it names no file of the judge's, and `hide` takes paths out of what programs said.
#[cfg(feature = "program")]
pub fn for_student(result: &ResultView, hide: &dyn Fn(&str) -> String) -> String {
    let mut details = Details::default();
    if let Some(message) = &result.compiler_message {
        details.add(Worth::Cause, &compile_error(result, &hide(message), None));
    }
    if let Some(failure) = &result.failure {
        let failure = FailureView {
            headline: hide(&failure.headline),
            crash: failure.crash.clone(),
            evidence: failure.evidence.clone(),
            files: Vec::new(),
            commands: Vec::new(),
        };
        first_failure(&mut details, result, &failure, hide);
    }
    details.text().trim_end().to_owned() + "\n"
}

/// `whole` is the file that has all of the `message`.
fn compile_error(result: &ResultView, message: &str, whole: Option<&Path>) -> String {
    let lines = excerpt(message.as_bytes(), COMPILER_LINES);
    let lines = String::from_iter(lines.iter().map(|line| compilers_line(line) + "\n"));
    let for_editors = result.compiled_file.as_deref().and_then(|file| {
        let (number, what) = words::placed_error(message, file)?;
        Some(after_path(
            &escape(file),
            &format!(":{number}: error: {}\n", escape(what)),
        ))
    });
    let mut text = format!(
        "{}:\n{}{lines}",
        heading(Verdict::CompileError),
        for_editors.unwrap_or_default()
    );
    if message.trim_end().lines().count() > COMPILER_LINES
        && let Some(file) = whole
    {
        text += &format!("\n  {DIM}all of it{DIM:#}  {}\n", show(file));
    }
    text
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

fn first_failure(
    details: &mut Details,
    result: &ResultView,
    failure: &FailureView,
    hide: &dyn Fn(&str) -> String,
) {
    let case = &failure.evidence.case.name;
    let headline = format!(
        "{} on {}: {}",
        heading(result.conclusion.verdict()),
        escape(case),
        failure.headline
    );
    details.add(
        Worth::Cause,
        &(wrapped(&headline) + &evidence::cause(failure)),
    );
    details.add(Worth::Evidence, &evidence::outputs(failure, hide));
    let second_look = result.findings.second_look.as_ref();
    let profile = result.findings.profile.as_ref();
    if let Some(profile) = profile.filter(|profile| profile.case == *case) {
        details.add(Worth::Cause, &profile::text(profile));
    }
    if let Some(look) = second_look.filter(|look| look.case == *case) {
        details.add(
            Worth::Cause,
            &evidence::second_look(look, failure.crash.is_some()),
        );
    }
    details.add(
        Worth::Evidence,
        &(evidence::input(&failure.evidence) + "\n"),
    );
    for (worth, steps) in [
        (Worth::Path, &failure.files),
        (Worth::Command, &failure.commands),
    ] {
        for (label, step) in steps {
            details.add(worth, &format!("  {DIM}{label:8}{DIM:#}  {step}\n"));
        }
    }
    // The first RE may come after the first failure.
    if let Some(look) = second_look.filter(|look| look.case != *case) {
        let found = evidence::second_look(look, false);
        details.add(
            Worth::Evidence,
            &format!(
                "{} on {}:{found}",
                heading(Verdict::RuntimeError),
                escape(&look.case)
            ),
        );
    }
    // So may the first TLE or MLE.
    if let Some(profile) = profile.filter(|profile| profile.case != *case) {
        let verdict = match profile.resource {
            Resource::Time => Verdict::TimeLimitExceeded,
            Resource::Memory => Verdict::MemoryLimitExceeded,
        };
        let found = profile::text(profile);
        if !found.is_empty() {
            details.add(
                Worth::Evidence,
                &format!(
                    "{} on {}:\n{found}",
                    heading(verdict),
                    escape(&profile.case)
                ),
            );
        }
    }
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
