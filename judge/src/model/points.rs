//! Points for groups of cases. Every format's scoring reads into this one flat model.

use super::Verdict;
use std::collections::HashMap;
use std::fmt;

/// Sums of fractions that are closer than this are equal.
pub const SLACK: f64 = 1e-6;

/// Some cases, and what they are worth together. A group without points is only there to be needed.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub points: f64,
    /// The name of each case, in order, with its weight among the others.
    pub cases: Vec<(String, f64)>,
    pub payment: Payment,
    /// It gets nothing if a case fails in one of the groups with these names, or in one that those need.
    pub needs: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Payment {
    /// The worst case decides.
    ForAll,
    ForEach,
    /// For each case before the first that fails.
    UntilFailure,
}

/// A case's verdict, and the fraction of its points that it has earned.
#[derive(Clone, Copy)]
pub struct Credit {
    pub verdict: Verdict,
    pub fraction: f64,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Score {
    pub points: Points,
    pub max: Points,
    pub groups: Vec<GroupScore>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct GroupScore {
    pub name: String,
    pub points: Points,
    pub max: Points,
    /// Its first case that is not accepted.
    #[serde(skip)]
    pub failure: Option<(String, Verdict)>,
    /// A group that it needs, and that has failed.
    #[serde(skip)]
    pub lacks: Option<String>,
}

/// A number of points. It displays with up to two decimals.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Points(pub f64);

impl Score {
    /// What a problem without points is worth, where a checker gives a part of it or a class is graded.
    pub const USUAL: f64 = 100.0;

    /// The points that it got in the group of this `name`, if there is one.
    pub fn points_in(&self, name: &str) -> Option<Points> {
        let group = self.groups.iter().find(|group| group.name == name)?;
        Some(group.points)
    }

    /// The score in a problem without points, if the `verdict` is enough to tell it.
    pub fn usual(verdict: Verdict) -> Option<Self> {
        let points = match verdict {
            Verdict::Ran | Verdict::PartialCredit => return None,
            Verdict::Accepted => Self::USUAL,
            _ => 0.0,
        };
        Some(Self {
            points: Points(points),
            max: Points(Self::USUAL),
            groups: Vec::new(),
        })
    }

    /// `credits` has the cases that were judged, by their names. `None` if a group has none of those.
    pub fn of(groups: &[Group], credits: &HashMap<&str, Credit>) -> Option<Self> {
        let has_failed = |group: &Group| {
            group
                .judged(credits)
                .any(|(.., credit)| credit.has_failed())
        };
        let mut scores = Vec::new();
        for group in groups.iter().filter(|group| group.points > 0.0) {
            let lacks = group
                .needed(groups)
                .into_iter()
                .find(|needed| has_failed(needed));
            let fraction = group.fraction(credits)?;
            let failure = group
                .judged(credits)
                .find(|(.., credit)| credit.verdict.is_failure());
            scores.push(GroupScore {
                name: group.name.clone(),
                points: Points(if lacks.is_some() {
                    0.0
                } else {
                    fraction * group.points
                }),
                max: Points(group.points),
                failure: failure.map(|(case, _, credit)| (case.into(), credit.verdict)),
                lacks: lacks.map(|needed| needed.name.clone()),
            });
        }
        Some(Self {
            points: Points(scores.iter().map(|group| group.points.0).sum()),
            max: Points(scores.iter().map(|group| group.max.0).sum()),
            groups: scores,
        })
    }

    pub fn is_full(&self) -> bool {
        self.points.0 > self.max.0 - SLACK
    }
}

impl Credit {
    /// A part of the points is no failure here.
    pub fn has_failed(self) -> bool {
        self.verdict.is_failure() && self.verdict != Verdict::PartialCredit
    }
}

impl Group {
    /// A group whose cases all weigh the same, and that needs no other.
    pub fn new<'a>(
        name: &str,
        points: f64,
        payment: Payment,
        cases: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        Self {
            name: name.into(),
            points,
            cases: cases.into_iter().map(|case| (case.clone(), 1.0)).collect(),
            payment,
            needs: Vec::new(),
        }
    }

    fn judged<'a>(
        &'a self,
        credits: &'a HashMap<&str, Credit>,
    ) -> impl Iterator<Item = (&'a str, f64, Credit)> {
        self.cases.iter().filter_map(|(case, weight)| {
            Some((case.as_str(), *weight, *credits.get(case.as_str())?))
        })
    }

    /// How much of its points its own cases have earned.
    fn fraction(&self, credits: &HashMap<&str, Credit>) -> Option<f64> {
        if self.payment == Payment::ForAll {
            return self
                .judged(credits)
                .map(|(.., credit)| credit.fraction)
                .reduce(f64::min);
        }
        let paid = self
            .judged(credits)
            .take_while(|(.., credit)| self.payment == Payment::ForEach || !credit.has_failed());
        let earned = paid.fold(0.0, |sum, (_, weight, credit)| {
            sum + weight * credit.fraction
        });
        let all: f64 = self.judged(credits).map(|(_, weight, _)| weight).sum();
        (all > 0.0).then(|| earned / all)
    }

    /// Those of `groups` that it needs, directly or not.
    fn needed<'a>(&self, groups: &'a [Self]) -> Vec<&'a Self> {
        let mut found: Vec<&Self> = Vec::new();
        let mut waiting = Vec::from_iter(self.needs.iter().rev());
        while let Some(name) = waiting.pop() {
            if found.iter().all(|group| group.name != *name)
                && let Some(group) = groups.iter().find(|group| group.name == *name)
            {
                waiting.splice(..0, group.needs.iter().rev());
                found.push(group);
            }
        }
        found
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // It rounds down, so that nearly all of the points never look like all.
        f.pad(&((self.0 * 100.0 + SLACK).floor() / 100.0).to_string())
    }
}

impl serde::Serialize for Points {
    /// A whole number has no decimal point.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0 / SLACK).round() / SLACK.recip() {
            whole if whole.fract() == 0.0 => serializer.serialize_i64(whole as i64),
            other => serializer.serialize_f64(other),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.points, self.max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Payment::*;

    /// The score of three groups of two cases each. The third needs the second, which needs the first.
    fn score(payment: Payment, fractions: [f64; 6]) -> String {
        let names = ["a", "b", "c", "d", "e", "f"].map(String::from);
        let group = |at: usize, points, needs: &[&str]| Group {
            needs: needs.iter().map(|&name| name.into()).collect(),
            ..Group::new(&at.to_string(), points, payment, &names[2 * at..2 * at + 2])
        };
        let credit = |fraction| {
            let verdict = match fraction {
                0.0 => Verdict::WrongAnswer,
                1.0 => Verdict::Accepted,
                _ => Verdict::PartialCredit,
            };
            Credit { verdict, fraction }
        };
        let credits = names
            .iter()
            .map(String::as_str)
            .zip(fractions.map(credit))
            .collect();
        Score::of(
            &[
                group(0, 10.0, &[]),
                group(1, 30.0, &["0"]),
                group(2, 60.0, &["1"]),
            ],
            &credits,
        )
        .unwrap()
        .to_string()
    }

    #[test]
    fn each_payment_gives_its_own_part() {
        let last_group = |fractions: [f64; 2]| {
            [ForAll, ForEach, UntilFailure]
                .map(|payment| score(payment, [1.0, 1.0, 1.0, 1.0, fractions[0], fractions[1]]))
        };
        assert_eq!(last_group([1.0, 0.0]), ["40/100", "70/100", "70/100"]);
        assert_eq!(last_group([0.0, 1.0]), ["40/100", "70/100", "40/100"]);
        assert_eq!(last_group([0.5, 1.0]), ["70/100", "85/100", "85/100"]);
        assert_eq!(last_group([0.99999, 1.0])[1], "99.99/100");
    }

    #[test]
    fn a_failure_takes_every_group_that_needs_it_but_a_part_of_the_points_does_not() {
        assert_eq!(score(ForEach, [1.0, 0.0, 1.0, 1.0, 1.0, 1.0]), "5/100");
        assert_eq!(score(ForAll, [1.0, 0.5, 1.0, 1.0, 1.0, 1.0]), "95/100");
    }
}
