//! Commands for the user to paste into a shell.

use super::terminal::escape;
use crate::settings::{Contain, Settings};
use std::ffi::OsString;

/// `invocation` for one case, under the same rules.
pub fn rerun(invocation: &[OsString], settings: &Settings, case: &str) -> String {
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
        ("--case", Some(case.into())),
    ];
    let switches = [
        ("--ignore-case", rules.ignore_case == Some(true)),
        ("--debug", settings.is_debug),
        ("--contain", settings.contain == Contain::Yes),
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
    let quote = if cfg!(windows) {
        quote_for_powershell
    } else {
        quote
    };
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

fn quote_for_powershell(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./\\=+:".contains(c);
    // It splits `-a.b` in two.
    let is_split = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain) && !is_split {
        return word.into();
    }
    // It takes curly quotes for straight ones.
    let doubled = |c: char| {
        c.to_string()
            .repeat(if "'‘’‚‛".contains(c) { 2 } else { 1 })
    };
    format!("'{}'", String::from_iter(escape(word).chars().map(doubled)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn powershell_gets_plain_paths_bare_and_all_else_in_single_quotes() {
        let words = [
            r"C:\풀이\a.py",
            "--time=1.5s",
            "--",
            "a b",
            "$x",
            "a,b",
            "@a",
            "it's’",
            "-a.b",
            "",
        ];
        let line = words.map(super::quote_for_powershell).join(" ");
        assert_eq!(
            line,
            r"C:\풀이\a.py --time=1.5s -- 'a b' '$x' 'a,b' '@a' 'it''s’’' '-a.b' ''"
        );
    }
}
