//! The solutions that come with a problem, and the verdict that each must get.

use super::Problem;
use super::formats::entries;
use crate::model::Verdict::{self, *};
use crate::model::{Declared, Format};
use std::path::PathBuf;

// Kattis has no PE, MLE or OLE.
const WRONG: &[Verdict] = &[WrongAnswer, PresentationError];
const SLOW: &[Verdict] = &[TimeLimitExceeded];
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

/// A source, and what it must get if the judge understands that.
pub type Submission = (PathBuf, Option<Declared>);

impl Problem {
    pub(crate) fn submissions(&self) -> Vec<Submission> {
        let (home, format) = match &self.package {
            Some(package) => (package.file.parent().unwrap_or(&self.dir), package.format),
            None => (self.home(), Format::KattisLegacy),
        };
        let tagged = self.package.iter().flat_map(|package| &package.tagged);
        let mut all = Vec::from_iter(tagged.map(|(source, tag)| (source.clone(), by_tag(tag))));
        for folder in entries(&home.join("submissions")) {
            match by_folder(
                &folder.file_name().unwrap_or_default().to_string_lossy(),
                format,
            ) {
                Some(declared) => all.extend(
                    entries(&folder)
                        .into_iter()
                        .map(|source| (source, Some(declared))),
                ),
                None => all.push((folder, None)),
            }
        }
        all
    }
}

fn by_folder(name: &str, format: Format) -> Option<Declared> {
    let is_strict = format == Format::Kattis;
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

fn by_tag(tag: &str) -> Option<Declared> {
    Some(match tag {
        "main" | "accepted" => Declared::ACCEPTED,
        "wrong-answer" => Declared::new("WA", WRONG, &[]),
        "presentation-error" => Declared::new("PE", &[PresentationError], &[]),
        "time-limit-exceeded" => Declared::new("TLE", SLOW, &[]),
        "memory-limit-exceeded" => Declared::new("MLE", &[MemoryLimitExceeded], &[]),
        "time-limit-exceeded-or-accepted" => {
            Declared::new("TLE or AC", &[TimeLimitExceeded, Accepted], &[])
        }
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            Declared::new("TLE or MLE", &[TimeLimitExceeded, MemoryLimitExceeded], &[])
        }
        "rejected" => Declared::new("not AC", ANY, &[]),
        _ => return None,
    })
}
