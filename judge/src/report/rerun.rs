//! Commands for the user to paste into a shell.

use super::terminal::escape;
use crate::settings::{Contain, Settings};
use os_display::Quotable;
use std::ffi::OsString;

/// The command that judges one case again: `invocation`, with the flags that made `settings`.
pub fn rerun(invocation: &[OsString], settings: &Settings, case: &str) -> String {
    with_flags(invocation, settings, Some(case))
}

/// The command that bundles the file which `invocation` judges, if that is `stars-judge [DIR] FILE`.
pub fn bundle(invocation: &[OsString], settings: &Settings) -> Option<String> {
    let (program, rest) = invocation
        .split_first()
        .filter(|(program, _)| *program == "stars-judge")?;
    let settings = Settings {
        is_debug: false,
        ..settings.clone()
    };
    Some(with_flags(
        &[&[program.clone(), "bundle".into()], rest].concat(),
        &settings,
        None,
    ))
}

fn with_flags(invocation: &[OsString], settings: &Settings, case: Option<&str>) -> String {
    let rules = &settings.flags;
    let checker = rules.checker.as_ref().map(|tool| &tool.source);
    let flags = [
        ("--site", rules.site.map(|site| site.to_string())),
        ("--time", rules.time.map(|time| time.to_string())),
        ("--memory", rules.memory.map(|size| size.to_string())),
        ("--compare", rules.compare.map(|mode| mode.to_string())),
        (
            "--tolerance",
            rules.tolerance.map(|error| error.to_string()),
        ),
        ("--checker", checker.map(|file| file.display().to_string())),
        ("--language", settings.language.clone()),
        ("--case", case.map(Into::into)),
    ];
    let switches = [
        ("--ignore-case", rules.ignore_case == Some(true)),
        ("--debug", settings.is_debug),
        ("--contain", settings.contain == Contain::Yes),
        ("--no-contain", !settings.contains_packages),
    ];
    let end = invocation.iter().position(|word| word == "--");
    let (judge, command) = invocation.split_at(end.unwrap_or(invocation.len()));
    let mut words = judge.to_vec();
    for (switch, is_on) in switches {
        if is_on {
            words.push(switch.into());
        }
    }
    for (flag, value) in flags {
        match value {
            // As a word of its own, such a value would be taken for a flag.
            Some(value) if value.starts_with('-') => words.push(format!("{flag}={value}").into()),
            Some(value) => words.extend([flag.into(), value.into()]),
            None => {}
        }
    }
    words.extend_from_slice(command);
    command_line(&words)
}

/// The words, quoted for this system's shell: bash and its kin, or PowerShell.
pub fn command_line(words: &[OsString]) -> String {
    let quoted = words
        .iter()
        .map(|word| word.maybe_quote().external(true).to_string());
    escape(Vec::from_iter(quoted).join(" "))
}
