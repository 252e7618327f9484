//! The solutions that come with a problem, and the verdict that each must get.

use super::Submission;
use crate::cases::entries;
use crate::model::Declared;
use crate::model::Verdict::{self, *};
use anyhow::Result;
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
pub const ANY: &[Verdict] = &[
    WrongAnswer,
    PresentationError,
    TimeLimitExceeded,
    RuntimeError,
    MemoryLimitExceeded,
    OutputLimitExceeded,
];

/// What a solution that is declared TLE or RE may get on its other cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// Lesser failures too, as in Kattis's legacy format.
    Lenient,
    /// Only AC, as in Kattis's format of 2025-09.
    Strict,
}

/// The solutions in `root/submissions`, where each folder's name declares a verdict.
pub fn in_folders(root: &Path, rules: Rules) -> Result<Vec<Submission>> {
    let mut all = Vec::new();
    for folder in entries(&root.join("submissions"))? {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let declared = by_folder(&name, rules);
        let sources = match declared {
            Some(_) => entries(&folder)?,
            None => vec![folder],
        };
        all.extend(
            sources
                .into_iter()
                .map(|source| Submission { source, declared }),
        );
    }
    Ok(all)
}

fn by_folder(name: &str, rules: Rules) -> Option<Declared> {
    let is_strict = rules == Rules::Strict;
    Some(match name {
        "accepted" => Declared::ACCEPTED,
        "wrong_answer" => Declared::new("WA", WRONG, &[]),
        "time_limit_exceeded" => Declared::new("TLE", SLOW, if is_strict { &[] } else { WRONG }),
        "run_time_error" => Declared::new("RE", CRASH, if is_strict { &[] } else { ANY }),
        "brute_force" => Declared::new("TLE or RE", UNFINISHED, &[]),
        "rejected" => Declared::new("not AC", ANY, &[]),
        _ => return None,
    })
}
