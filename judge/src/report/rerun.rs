//! Commands for the user to paste into a shell.

use super::terminal::escape;
use crate::flags::Flags;
use os_display::Quotable;
use std::ffi::OsString;

/// The command that judges one case again: `invocation`, with those of `flags` that bear on verdicts.
pub fn rerun(invocation: &[OsString], flags: &Flags, case: &str) -> String {
    with_flags(invocation, flags, Some(case))
}

/// The command that gives the file which `invocation` judges to `verb`, if that is `stars-judge [DIR] FILE`.
pub fn with_verb(verb: &str, invocation: &[OsString], flags: &Flags) -> Option<String> {
    let (program, rest) = invocation
        .split_first()
        .filter(|(program, _)| *program == "stars-judge")?;
    let flags = Flags {
        debug: false,
        ..flags.clone()
    };
    Some(with_flags(
        &[&[program.clone(), verb.into()], rest].concat(),
        &flags,
        None,
    ))
}

pub fn with_flags(invocation: &[OsString], flags: &Flags, case: Option<&str>) -> String {
    let rules = &flags.rules;
    let checker = rules.checker.as_ref();
    let options = [
        ("--site", rules.build.site.map(|site| site.to_string())),
        ("--time", rules.time.map(|time| time.to_string())),
        ("--memory", rules.memory.map(|size| size.to_string())),
        ("--compare", rules.compare.map(|mode| mode.to_string())),
        (
            "--tolerance",
            rules.tolerance.map(|error| error.to_string()),
        ),
        ("--checker", checker.map(|file| file.display().to_string())),
        ("--language", rules.build.language.clone()),
        ("--case", case.map(Into::into)),
    ];
    let switches = [
        ("--ignore-case", rules.ignore_case),
        ("--debug", flags.debug),
        ("--contain", rules.containment.contain),
        ("--no-contain", rules.containment.no_contain),
    ];
    let end = invocation.iter().position(|word| word == "--");
    let (judge, command) = invocation.split_at(end.unwrap_or(invocation.len()));
    let mut words = judge.to_vec();
    for (switch, is_on) in switches {
        if is_on {
            words.push(switch.into());
        }
    }
    let ignored = rules
        .ignore
        .iter()
        .map(|pattern| ("--ignore", Some(pattern.clone())));
    for (flag, value) in ignored.chain(options) {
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
