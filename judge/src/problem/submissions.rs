//! The solutions that come with a problem, and the verdict that each must get.

use super::Submission;
use super::claims::{self, ListedClaims};
use crate::cases::{self, entries};
use crate::language::Language;
use crate::model::Verdict::{self, *};
use crate::model::{Claim, Declared};
use anyhow::Result;
use stars_base::text;
use std::path::Path;

// Kattis has no PE, MLE or OLE, so its folders take those for WA and RE.
pub const WRONG: &[Verdict] = &[WrongAnswer, PresentationError];
pub const SLOW: &[Verdict] = &[TimeLimitExceeded];
pub const CRASH: &[Verdict] = &[RuntimeError, MemoryLimitExceeded, OutputLimitExceeded];
const UNFINISHED: &[Verdict] = &[
    TimeLimitExceeded,
    RuntimeError,
    MemoryLimitExceeded,
    OutputLimitExceeded,
];
const ANY: &[Verdict] = &[
    PartialCredit,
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
    let top = root.join("submissions");
    let listed = ListedClaims::read(&top)?;
    for folder in entries(&top)? {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let usual = listed.in_place_of_usual(&name, by_folder(&name, rules));
        let mut sources = entries(&folder)?;
        if folder.is_file() {
            sources.push(folder.clone());
        }
        for source in sources {
            let text = Language::of(&source)
                .and_then(|_| text::read(&source))
                .unwrap_or_default()
                .to_ascii_uppercase();
            let declared = tag_in(&text, "@EXPECTED_RESULTS@:").map_or(usual.clone(), by_tag);
            let grades = tag_in(&text, "@EXPECTED_GRADES@").map(claims::grades);
            let more = listed
                .of(&text::of_path(source.strip_prefix(&top)?))
                .into_iter()
                .chain(grades);
            let declared =
                Option::<Vec<_>>::from_iter(more).and_then(|more| with_claims(declared, more));
            all.push(Submission { source, declared });
        }
    }
    // A claim about a solution that is not there cannot be held, which `verify` must say.
    let paths = Vec::from_iter(
        all.iter()
            .flat_map(|each| each.source.strip_prefix(&top))
            .map(text::of_path),
    );
    all.extend(listed.unused(&paths).into_iter().map(|key| Submission {
        source: top.join(key),
        declared: None,
    }));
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

/// `declared` with `claims` too. A solution that has only those may get any verdicts.
fn with_claims(declared: Option<Declared>, claims: Vec<Claim>) -> Option<Declared> {
    let mut declared = declared.or((!claims.is_empty()).then(|| anything("by groups")))?;
    if claims
        .iter()
        .any(|claim| matches!(claim, Claim::Score { group: None, .. }))
    {
        declared
            .claims
            .retain(|claim| *claim != Claim::PartOfPoints);
    }
    declared.claims.extend(claims);
    Some(declared)
}

/// A declaration that any solution meets which can be built.
pub fn anything(name: &'static str) -> Declared {
    Declared {
        required: [ANY, &[Accepted]].concat().into(),
        ..Declared::new(name, &[], ANY)
    }
}

/// What follows `tag` on its line of `text`.
fn tag_in<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    Some(text.split_once(tag)?.1.lines().next().unwrap_or_default())
}

/// Reads a list of DOMjudge's, such as `WRONG-ANSWER, RUN-ERROR`. It is `None` unless every word is understood.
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
        "partially_accepted" => Declared {
            claims: vec![Claim::PartOfPoints],
            ..anything("partial")
        },
        _ => return None,
    })
}
