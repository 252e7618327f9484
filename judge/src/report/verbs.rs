//! What the verbs say besides verdicts.

use super::rerun::command_line;
use super::terminal::{count, escape, excerpt, say, show, tell};
use super::wrap::wrapped;
use super::{detail, evidence, table, words};
use crate::build::CompileError;
use crate::cases::Case;
use crate::model::{Crash, Diagnostic, Note, Verdict};
use anyhow::Result;
use stars_run::{Ending, Limits};
use std::ffi::OsString;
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

/// The line that says where a bundle with this `text` is.
pub fn bundled(file: &Path, text: &str, is_judged: bool) -> String {
    format!(
        "{}: {}, {}; compiled alone {}\n",
        show(file),
        count(text.len() as u64, "byte"),
        count(text.lines().count() as u64, "line"),
        if is_judged {
            "and accepted"
        } else {
            "but NOT judged"
        }
    )
}

pub fn not_written(file: &Path) {
    tell(&format!("{} was not written.\n", show(file)));
}

pub fn using(source: &Path) {
    tell(&format!("Using {}\n", show(source)));
}

pub fn notes(notes: &[Note]) {
    for note in notes {
        tell(&table::note(&Diagnostic::from(note)));
    }
}

pub fn did_not_compile(error: &CompileError) {
    let lines = excerpt(error.to_string().as_bytes(), usize::MAX).join("\n");
    tell(&format!(
        "{}:\n{lines}\n",
        detail::heading(Verdict::CompileError)
    ));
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
