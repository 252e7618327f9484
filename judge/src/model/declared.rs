//! What a problem's author says that one of its solutions must get.

use super::Verdict::{self, *};
use super::{SLACK, Score};
use glob::{MatchOptions, Pattern};
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    /// Such as `TLE`.
    pub name: Cow<'static, str>,
    /// Some case must get one of these.
    pub required: Cow<'static, [Verdict]>,
    /// Other cases may get these too, or AC.
    pub permitted: &'static [Verdict],
    pub claims: Vec<Claim>,
}

/// Something more that must hold of a solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// It gets some of the points, but not all.
    PartOfPoints,
    /// Its score, or that of one group, is from `least` to `most`.
    Score {
        group: Option<String>,
        least: f64,
        most: f64,
    },
    /// For each group in order, its first failure is one of these verdicts. AC stands for none.
    Grades(Vec<Vec<Verdict>>),
    /// Of the cases that fit one of `patterns`, all get a `permitted` verdict, and some a `required` one.
    Cases {
        patterns: Vec<Pattern>,
        permitted: Vec<Verdict>,
        required: Vec<Verdict>,
    },
}

impl Claim {
    /// `verdicts` has each case's name.
    pub fn holds(&self, verdicts: &[(&str, Verdict)], score: Option<&Score>) -> bool {
        match self {
            Self::PartOfPoints => {
                score.is_some_and(|score| score.points.0 > SLACK && !score.is_full())
            }
            Self::Score { group, least, most } => {
                let points = score.and_then(|score| match group {
                    Some(name) => score.points_in(name),
                    None => Some(score.points),
                });
                points.is_some_and(|points| (least - SLACK..=most + SLACK).contains(&points.0))
            }
            Self::Grades(declared) => {
                let grades = Self::grades(verdicts, score);
                grades.len() == declared.len()
                    && grades
                        .iter()
                        .zip(declared)
                        .all(|(grade, allowed)| allowed.contains(grade))
            }
            Self::Cases {
                patterns,
                permitted,
                required,
            } => {
                let mut own = verdicts
                    .iter()
                    .filter(|(case, _)| Self::fits(patterns, case))
                    .map(|(_, verdict)| verdict);
                own.clone().all(|verdict| permitted.contains(verdict))
                    && own.any(|verdict| required.contains(verdict))
            }
        }
    }

    /// The first failure in each group, or else AC. Without a score, each folder of cases but `sample` is a group.
    pub fn grades(verdicts: &[(&str, Verdict)], score: Option<&Score>) -> Vec<Verdict> {
        if let Some(score) = score {
            let groups = score.groups.iter().filter(|group| group.name != "sample");
            return groups
                .map(|group| {
                    group
                        .failure
                        .as_ref()
                        .map_or(Accepted, |(_, verdict)| *verdict)
                })
                .collect();
        }
        let mut grades: Vec<(&str, Verdict)> = Vec::new();
        for (case, verdict) in verdicts {
            let Some((folder, _)) = case
                .rsplit_once('/')
                .filter(|(folder, _)| !folder.ends_with("sample"))
            else {
                continue;
            };
            let verdict = if verdict.is_failure() {
                *verdict
            } else {
                Accepted
            };
            match grades.iter_mut().find(|(known, _)| *known == folder) {
                Some((_, grade @ Accepted)) => *grade = verdict,
                Some(_) => {}
                None => grades.push((folder, verdict)),
            }
        }
        grades.into_iter().map(|(_, grade)| grade).collect()
    }

    /// Whether one of `patterns` fits `path` or a folder above it. A `*` does not stand for a `/`.
    pub fn fits(patterns: &[Pattern], path: &str) -> bool {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        let mut ends = path
            .match_indices('/')
            .map(|(at, _)| at)
            .chain([path.len()]);
        ends.any(|end| {
            patterns
                .iter()
                .any(|pattern| pattern.matches_with(&path[..end], options))
        })
    }
}

impl Declared {
    pub const ACCEPTED: Self = Self::new("AC", &[Accepted], &[]);

    /// In `verify`, a solution is only stopped at this many times its time limit,
    /// to show whether it is too slow by a safe margin.
    pub const OVERTIME: u32 = 2;

    pub const fn new(
        name: &'static str,
        required: &'static [Verdict],
        permitted: &'static [Verdict],
    ) -> Self {
        Self {
            name: Cow::Borrowed(name),
            required: Cow::Borrowed(required),
            permitted,
            claims: Vec::new(),
        }
    }

    /// Either of two verdicts, and no other.
    pub fn or(self, other: Self) -> Self {
        Self {
            name: format!("{} or {}", self.name, other.name).into(),
            required: [self.required, other.required].concat().into(),
            permitted: &[],
            claims: Vec::new(),
        }
    }

    /// Whether it must pass every case.
    pub fn is_accepted(&self) -> bool {
        *self.required == [Accepted] && self.permitted.is_empty()
    }

    pub fn allows(&self, verdict: Verdict) -> bool {
        !verdict.is_failure()
            || verdict == PartialCredit && !self.is_accepted()
            || self.required.contains(&verdict)
            || self.permitted.contains(&verdict)
    }

    /// A case that only ran is as good as an accepted one here, since it has nothing to fail but its limits.
    pub fn is_met(&self, verdicts: &[Verdict]) -> bool {
        let is_required = |&verdict| {
            self.required
                .contains(if verdict == Ran { &Accepted } else { &verdict })
        };
        verdicts.iter().all(|&verdict| self.allows(verdict)) && verdicts.iter().any(is_required)
    }
}
