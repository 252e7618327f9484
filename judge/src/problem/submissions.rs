//! The solutions that come with a problem, and the verdict that each must get.

use super::Submission;
use crate::cases::{self, entries};
use crate::language::Language;
use crate::model::Declared;
use crate::model::Verdict::{self, *};
use anyhow::Result;
use stars_base::text;
use std::path::Path;

// Kattis has no PE, MLE or OLE, so its folders take those for WA and RE.
pub const WRONG: &[Verdict] = &[WrongAnswer, PresentationError];
pub const SLOW: &[Verdict] = &[TimeLimitExceeded];
const CRASH: &[Verdict] = &[RuntimeError, MemoryLimitExceeded, OutputLimitExceeded];
const UNFINISHED: &[Verdict] = &[
    TimeLimitExceeded,
    RuntimeError,
    MemoryLimitExceeded,
    OutputLimitExceeded,
];
const ANY: &[Verdict] = &[
    WrongAnswer,
    PresentationError,
    TimeLimitExceeded,
    RuntimeError,
    MemoryLimitExceeded,
    OutputLimitExceeded,
];

/// A solution that must fail, in whatever way.
pub const REJECTED: Declared = Declared::new("not AC", ANY, &[]);

/// What a solution that is declared TLE or RE may get on its other cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// Lesser failures too, as in Kattis's legacy format.
    Lenient,
    /// Only AC, as in Kattis's format of 2025-09.
    Strict,
}

/// The solutions in `root/submissions`. A tag in a source declares its verdict, or else its folder's name does.
pub fn in_folders(root: &Path, rules: Rules) -> Result<Vec<Submission>> {
    let mut all = Vec::new();
    for folder in entries(&root.join("submissions"))? {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let usual = by_folder(&name, rules);
        let mut sources = entries(&folder)?;
        if folder.is_file() {
            sources.push(folder.clone());
        }
        for source in sources {
            let declared = match tag_in(&source) {
                Some(words) => by_tag(&words),
                None => usual.clone(),
            };
            all.push(Submission { source, declared });
        }
    }
    Ok(all)
}

/// Whether `source` is in a language that the judge knows, or is a folder with such a file.
/// One that is missing counts too, so that it is reported as an error.
pub fn is_known_source(source: &Path) -> bool {
    if source.is_dir() {
        return cases::files(source)
            .map_or(true, |files| files.iter().any(|file| is_known_source(file)));
    }
    // Old packages mark Python 2 in the first line, and it would fail as Python 3.
    let start = text::head(source, 100);
    let first_line = start.lines().next().unwrap_or_default();
    let is_python2 = first_line.starts_with("#!") && first_line.contains("python2");
    !source.exists() || (Language::of(source).is_ok() && !is_python2)
}

/// What follows DOMjudge's `@EXPECTED_RESULTS@:` on its line, in upper case.
fn tag_in(source: &Path) -> Option<String> {
    Language::of(source).ok()?;
    let text = text::read(source).ok()?.to_ascii_uppercase();
    let (_, rest) = text.split_once("@EXPECTED_RESULTS@:")?;
    Some(rest.lines().next().unwrap_or_default().into())
}

/// Reads a list such as `WRONG-ANSWER, RUN-ERROR`. It is `None` unless every word is understood.
fn by_tag(list: &str) -> Option<Declared> {
    let words = list.split(|c: char| !c.is_ascii_alphabetic() && c != '-' && c != '_');
    // The end of a comment, such as `-->`, is no word.
    let words = words.filter(|word| word.contains(char::is_alphabetic));
    let verdicts = words.map(|word| {
        Some(match word.replace('_', "-").as_str() {
            "CORRECT" | "ACCEPTED" => Declared::ACCEPTED,
            "WRONG-ANSWER" | "NO-OUTPUT" => Declared::new("WA", WRONG, &[]),
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => Declared::new("TLE", SLOW, &[]),
            "RUN-ERROR" | "RUN-TIME-ERROR" => Declared::new("RE", CRASH, &[]),
            "MEMORY-LIMIT" => Declared::new("MLE", &[MemoryLimitExceeded], &[]),
            "OUTPUT-LIMIT" => Declared::new("OLE", &[OutputLimitExceeded], &[]),
            _ => return None,
        })
    });
    verdicts
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .reduce(Declared::or)
}

fn by_folder(name: &str, rules: Rules) -> Option<Declared> {
    let is_strict = rules == Rules::Strict;
    Some(match name {
        "accepted" => Declared::ACCEPTED,
        "wrong_answer" => Declared::new("WA", WRONG, &[]),
        "time_limit_exceeded" => Declared::new("TLE", SLOW, if is_strict { &[] } else { WRONG }),
        "run_time_error" => Declared::new("RE", CRASH, if is_strict { &[] } else { ANY }),
        "brute_force" => Declared::new("TLE or RE", UNFINISHED, &[]),
        "rejected" => REJECTED,
        _ => return None,
    })
}
