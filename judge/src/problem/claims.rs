//! What setters say of a solution besides its folder: `@EXPECTED_GRADES@` in its source, and `submissions.yaml`.
//!
//! A claim that is `None` is one that the judge does not understand.

use super::formats::yaml;
use super::submissions::{CRASH, SLOW, WRONG, anything};
use crate::model::Verdict::{self, *};
use crate::model::{Claim, Declared};
use anyhow::Result;
use glob::Pattern;
use serde_json::Value;
use std::path::Path;

/// The keys of `submissions.yaml` that claim nothing.
const REMARKS: [&str; 4] = [
    "authors",
    "model_solution",
    "use_for_time_limit",
    "language",
];
const OF_VERDICTS: [&str; 2] = ["permitted", "required"];

/// Reads a line such as `AC WA TLE/RTE`, which has a verdict for each group.
pub fn grades(line: &str) -> Option<Claim> {
    // The end of a comment, such as `*/`, is no word.
    let words = line
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphabetic));
    let grades = words.map(|word| verdicts(word.split(['/', '|'])));
    grades.collect::<Option<_>>().map(Claim::Grades)
}

/// The verdicts that Kattis's `words` stand for.
fn verdicts<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<Vec<Verdict>> {
    let of_word = |word| match word {
        "AC" => Some(&[Accepted, Ran, PartialCredit][..]),
        "WA" => Some(WRONG),
        "TLE" => Some(SLOW),
        "RTE" | "RE" => Some(CRASH),
        "MLE" => Some(&[MemoryLimitExceeded][..]),
        _ => None,
    };
    Some(Option::<Vec<_>>::from_iter(words.into_iter().map(of_word))?.concat())
}

/// A `submissions.yaml`, whose keys are patterns of solutions.
pub struct ListedClaims(Value);

impl ListedClaims {
    pub fn read(submissions: &Path) -> Result<Self> {
        yaml::read(&submissions.join("submissions.yaml")).map(Self)
    }

    /// What the `usual` declaration of `folder` becomes. Verdicts under the folder's bare name replace the usual ones.
    pub fn in_place_of_usual(&self, folder: &str, usual: Option<Declared>) -> Option<Declared> {
        let mut usual = usual?;
        let [permitted, required] = OF_VERDICTS.map(|key| !self.0[folder][key].is_null());
        let open = anything("");
        if permitted && !usual.is_accepted() {
            usual.permitted = open.permitted;
        }
        if required || permitted && usual.is_accepted() {
            let permitted = Vec::from_iter(
                open.required
                    .iter()
                    .copied()
                    .filter(|&verdict| permitted || usual.allows(verdict)),
            );
            usual.required = permitted.into();
        }
        Some(usual)
    }

    /// The keys that claim something, but fit none of the solutions at `paths`.
    pub fn unused(&self, paths: &[String]) -> Vec<&String> {
        let is_unused = |key: &&String| {
            let mut claims = Vec::new();
            add_claims(&mut claims, None, &self.0[key]);
            // The format lets a package redefine a folder that it does not have.
            let is_folder = !key.contains(['/', '.']);
            !claims.is_empty()
                && !is_folder
                && !paths.iter().any(|path| Claim::fits(&patterns(key), path))
        };
        yaml::keys(&self.0).filter(is_unused).collect()
    }

    /// The claims about the solution at `path` in `submissions`.
    pub fn of(&self, path: &str) -> Vec<Option<Claim>> {
        let mut claims = Vec::new();
        for key in yaml::keys(&self.0).filter(|key| Claim::fits(&patterns(key), path)) {
            add_claims(&mut claims, None, &self.0[key]);
        }
        claims
    }
}

/// Adds what `settings` claim of the cases that fit `group`, or else of all.
fn add_claims(claims: &mut Vec<Option<Claim>>, group: Option<&str>, settings: &Value) {
    if !settings.is_object() && !settings.is_null() {
        return claims.push(None);
    }
    if OF_VERDICTS.iter().any(|key| !settings[key].is_null()) {
        let [permitted, required] =
            OF_VERDICTS.map(|key| match yaml::words(settings, key).ok()? {
                Some(words) => verdicts(words.iter().map(String::as_str)),
                None => verdicts(["AC", "WA", "TLE", "RTE"]),
            });
        let patterns = group.map_or(patterns("*"), |group| {
            patterns(&format!("{{data/,}}{group}"))
        });
        claims.push(
            permitted
                .zip(required)
                .map(|(permitted, required)| Claim::Cases {
                    patterns,
                    permitted,
                    required,
                }),
        );
    }
    for key in yaml::keys(settings).map(String::as_str) {
        match &settings[key] {
            _ if REMARKS.contains(&key) || OF_VERDICTS.contains(&key) => {}
            range if key == "score" => claims.push(score(group, range)),
            inner if inner.is_object() && group.is_none() => add_claims(claims, Some(key), inner),
            _ => claims.push(None),
        }
    }
}

/// `range` is one number, or a list of two.
fn score(group: Option<&str>, range: &Value) -> Option<Claim> {
    let number = |value| yaml::scalar(value)?.parse::<f64>().ok();
    let (least, most) = match range.as_array().map(Vec::as_slice) {
        Some([least, most]) => (number(least)?, number(most)?),
        _ => (number(range)?, number(range)?),
    };
    let group = group
        .filter(|group| *group != "secret")
        .map(|group| group.trim_start_matches("secret/").into());
    Some(Claim::Score { group, least, most })
}

/// A pattern for each choice in the braces of `text`, as in `a.{py,cpp}`.
fn patterns(text: &str) -> Vec<Pattern> {
    let braces = text
        .split_once('}')
        .and_then(|(start, after)| Some((start.rsplit_once('{')?, after)));
    match braces {
        Some(((before, choices), after)) => choices
            .split(',')
            .flat_map(|choice| patterns(&format!("{before}{choice}{after}")))
            .collect(),
        None => Vec::from_iter(Pattern::new(text.trim_end_matches('/'))),
    }
}
