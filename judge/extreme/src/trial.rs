//! What came of one run of the validator, as `finish` in `stand-in/run.h` reports it.

use crate::plan::InputPlan;
use serde::{Deserialize, Serialize};
use stars_shape::InputSize;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TrialEnd {
    Legal,
    /// A check failed, or the validator crashed or hung.
    #[default]
    Rejected,
    TooLarge,
}

#[derive(Clone, Debug, Default)]
pub struct Trial {
    pub end: TrialEnd,
    pub values: i64,
    pub checks_passed: i64,
    /// The number of the last line that has a value, from 0.
    pub line: i64,
    pub bytes: i64,
    /// In the order of their first values.
    pub places: Vec<ReadPlace>,
}

/// A place in the validator that reads a value. For a word, the numbers are those of its length.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReadPlace {
    pub key: String,
    pub is_word: bool,
    pub count: i64,
    pub low: i64,
    pub high: i64,
    pub greatest: i64,
    pub last_line: i64,
}

impl Trial {
    pub fn parse(report: &str) -> Self {
        Self::read(report).unwrap_or_default()
    }

    fn read(report: &str) -> Option<Self> {
        let mut lines = report.rsplit_once("backwards ")?.1.lines().map(|line| {
            let (word, rest) = line.split_once(' ')?;
            let numbers = rest.split_whitespace().map(|number| number.parse().ok());
            Some((word, numbers.collect::<Option<Vec<i64>>>()?))
        });
        let (end, numbers) = lines.next()??;
        let [values, checks_passed, line, bytes] = numbers.try_into().ok()?;
        let place = |line: Option<(&str, Vec<i64>)>| {
            let (key, numbers) = line?;
            let [is_word, count, low, high, greatest, last_line] = numbers.try_into().ok()?;
            Some(ReadPlace {
                key: key.into(),
                is_word: is_word != 0,
                count,
                low,
                high,
                greatest,
                last_line,
            })
        };
        Some(Self {
            end: match end {
                "legal" => TrialEnd::Legal,
                "large" => TrialEnd::TooLarge,
                _ => TrialEnd::Rejected,
            },
            values,
            checks_passed,
            line,
            bytes,

            places: lines.map(place).collect::<Option<_>>()?,
        })
    }

    pub fn is_legal(&self) -> bool {
        self.end == TrialEnd::Legal
    }

    /// How far it got. Greater is better.
    pub fn progress(&self) -> (bool, bool, i64, i64) {
        (
            self.is_legal(),
            self.end != TrialEnd::TooLarge,
            self.values,
            self.checks_passed,
        )
    }

    pub fn sizes<'a>(&'a self, plan: &'a InputPlan) -> impl Iterator<Item = &'a ReadPlace> {
        self.places
            .iter()
            .filter(|place| plan.rules.get(&place.key).is_some_and(|rule| rule.is_size))
    }

    /// Whether it has at least about half of each size that `earlier` had under `plan`, as far as it got.
    pub fn keeps_sizes_of(&self, earlier: &Self, plan: &InputPlan) -> bool {
        let is_lowered = |before: &ReadPlace| {
            self.places
                .iter()
                .any(|after| after.key == before.key && after.greatest < before.greatest / 2 - 1)
        };
        let is_skipped = |before: &ReadPlace| {
            self.is_legal() && self.places.iter().all(|after| after.key != before.key)
        };
        !earlier
            .sizes(plan)
            .any(|before| is_lowered(before) || is_skipped(before))
    }

    /// Its greatest size, or in an input without one, the greatest of the numbers that come only once.
    pub fn size(&self, plan: &InputPlan) -> Option<InputSize> {
        let greatest = |places: &mut dyn Iterator<Item = &ReadPlace>| {
            places
                .min_by_key(|place| -i128::from(place.greatest))
                .cloned()
        };
        let mut single = self
            .places
            .iter()
            .filter(|place| place.count == 1 && !place.is_word);
        let place = greatest(&mut self.sizes(plan)).or_else(|| greatest(&mut single))?;
        let name = match place.key.split_once(':')?.1.trim_end_matches('_') {
            "" => "size".into(),
            name if place.is_word => format!("len({name})"),
            name => name.into(),
        };
        Some(InputSize {
            name,
            value: place.greatest.into(),
        })
    }
}
