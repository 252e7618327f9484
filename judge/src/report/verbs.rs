//! What the verbs say besides verdicts.

use super::rerun::command_line;
use super::terminal::{count, escape, excerpt, say, say_verbatim, show, tell};
use super::wrap::wrapped;
use super::{Status, detail, evidence, table, words};
use crate::build::Build;
use crate::cases::Case;
use crate::model::{Crash, Diagnostics, Doubt, Verdict};
use crate::report::diagnostic::Diagnostic;
use crate::tasks::bundle::Bundle;
use crate::tasks::stress::Stocked;
use anyhow::Result;
use stars_run::{Ending, Limits};
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub fn watching() {
    tell("Watching for changes. Ctrl-C stops.\n\n");
}

pub fn ask_for_paste(what: &str) {
    tell(&format!(
        "Paste the {what}, then press Ctrl-D on a line of its own:\n"
    ));
}

pub fn added(case: &Case, next: &[OsString]) -> Result<()> {
    let input = show(&case.input);
    let expected = show(&case.expected);
    say(&format!(
        "Added {input} and {expected}. Next: {}\n",
        command_line(next)
    ))
}

pub fn filled(files: &[PathBuf]) -> Result<()> {
    if files.is_empty() {
        return say("Every input has its expected output.\n");
    }
    files
        .iter()
        .try_for_each(|file| say(&format!("Added {}\n", show(file))))
}

pub fn stocked(
    Stocked {
        cases,
        largest,
        most_equal,
    }: &Stocked,
) -> Result<()> {
    let mut text = String::from_iter(
        cases
            .iter()
            .map(|case| format!("Added {}\n", show(&case.input))),
    );
    let largest = largest
        .as_ref()
        .map(|size| format!(", up to {}", escape(size.to_string())));
    text += &format!(
        "{} with the reference's answers{}\n",
        count(cases.len() as u64, "case"),
        largest.unwrap_or_default()
    );
    if *most_equal > 1 && 2 * most_equal > cases.len() {
        text += &wrapped(&format!(
            "  note: {most_equal} of the {} answers are equal, so a program that only prints that would pass most of these: \
             narrow the values, or write a generator that plants other answers\n",
            cases.len()
        ));
    }
    say(&text)
}

/// The line that says that `bundle` is in `file`, and has `passed` so many cases.
pub fn bundled(file: &Path, bundle: &Bundle, passed: usize) -> String {
    let judging = match passed {
        0 => "but NOT judged on any answer".into(),
        _ => format!("and accepted on {}", count(passed as u64, "case")),
    };
    let language = bundle
        .submit_as
        .as_ref()
        .map(|language| format!(". Submit it as {language}"));
    format!(
        "{}: {}, {}; compiled alone {judging}{}\n",
        show(file),
        count(bundle.text.len() as u64, "byte"),
        count(bundle.text.lines().count() as u64, "line"),
        language.unwrap_or_default()
    )
}

pub fn not_written(file: &Path, status: Status) {
    let advice = if status == Status::Broken {
        " With --no-judge, it is only compiled."
    } else {
        ""
    };
    tell(&format!("{} was not written.{advice}\n", show(file)));
}

/// Says which `source` serves as a reference or a generator, unless the user has `named` it.
pub fn using(source: Option<&PathBuf>, named: &Option<PathBuf>) {
    if let (Some(source), None) = (source, named) {
        tell(&format!("Using {}\n", show(source)));
    }
}

/// Prints the notes that nothing has shown yet.
pub fn notes(diagnostics: &Diagnostics) {
    for note in diagnostics.for_report_of_rest() {
        tell(&table::note(&Diagnostic::from(&note)));
    }
}

/// Prints doubts as notes, in a verb whose result they do not bear on.
pub fn doubts(doubts: &[Doubt]) {
    doubts
        .iter()
        .for_each(|doubt| tell(&table::note(&doubt.into())));
}

/// Says what came of a `build` that is not going to be judged.
pub fn built(diagnostics: &Diagnostics, build: &Build) -> Status {
    let own = build
        .as_ref()
        .map_or_else(|error| &error.notes, |program| &program.notes);
    own.iter().for_each(|note| diagnostics.add(note.clone()));
    notes(diagnostics);
    let Err(error) = build else {
        return Status::Passed;
    };
    let lines = excerpt(words::compiler_message(error).as_bytes(), usize::MAX).join("\n");
    tell(&format!(
        "{}:\n{lines}\n",
        detail::heading(Verdict::CompileError)
    ));
    Status::Failed
}

/// Passes on what a program wrote to its output `file`.
pub fn relay_output(file: &Path) -> Result<()> {
    let relay =
        |line: &[u8]| say_verbatim(&String::from_utf8_lossy(line)).map_err(io::Error::other);
    Ok(stars_base::text::for_each_line(File::open(file)?, relay)?)
}

/// Passes on what a program wrote to standard error.
pub fn relay_stderr(text: &str) {
    if !text.is_empty() {
        tell(&(excerpt(text.as_bytes(), usize::MAX).join("\n") + "\n"));
    }
}

pub fn crashed(ending: Ending, limits: &Limits, crash: Option<&Crash>) {
    let what = match crash {
        Some(crash) => escape(words::crash(crash)),
        None => format!("the program {}", words::ending(ending, limits)),
    };
    let headline = wrapped(&format!(
        "{}: {what}\n",
        detail::heading(Verdict::RuntimeError)
    ));
    tell(&(headline + &crash.map(evidence::source_line).unwrap_or_default()));
}
