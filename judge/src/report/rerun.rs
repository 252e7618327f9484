//! Commands for the user to paste into a shell.

use super::terminal::escape;
use crate::judge::{Contain, Settings};
use std::ffi::OsString;

/// `invocation` for one case, under the same rules.
pub fn rerun(invocation: &[OsString], settings: &Settings, case: &str) -> String {
    let flags = [
        ("--site", settings.site.map(|site| site.to_string())),
        ("--time", settings.time.map(|time| time.to_string())),
        ("--memory", settings.memory.map(|size| size.to_string())),
        ("--compare", settings.compare.map(|mode| mode.to_string())),
        (
            "--tolerance",
            settings.leniency.tolerance.map(|error| error.to_string()),
        ),
        (
            "--checker",
            settings
                .checker
                .as_ref()
                .map(|file| file.display().to_string()),
        ),
        ("--language", settings.language.clone()),
        ("--case", Some(case.into())),
    ];
    let end = invocation.iter().position(|word| word == "--");
    let (judge, command) = invocation.split_at(end.unwrap_or(invocation.len()));
    let mut words = judge.to_vec();
    words.extend(
        settings
            .leniency
            .ignore_case
            .then(|| "--ignore-case".into()),
    );
    words.extend(settings.is_debug.then(|| "--debug".into()));
    words.extend((settings.contain == Contain::Yes).then(|| "--contain".into()));
    for (flag, value) in flags {
        match value {
            // On its own, it would be taken for a flag.
            Some(value) if value.starts_with('-') => words.push(format!("{flag}={value}").into()),
            Some(value) => words.extend([flag.into(), value.into()]),
            None => {}
        }
    }
    words.extend_from_slice(command);
    command_line(&words)
}

pub fn command_line(words: &[OsString]) -> String {
    let quoted = words.iter().map(|word| quote(&word.to_string_lossy()));
    quoted.collect::<Vec<_>>().join(" ")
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
