//! Changing a plan until the validator's own checks pass, such as that values differ or that edges make a tree.

use crate::Backwards;
use crate::hints::Hints;
use crate::plan::PlaceStyle::*;
use crate::plan::{Errand, InputPlan, LengthOf, PlaceRule, PlaceStyle, Rounding};
use crate::trial::{ReadPlace, Trial, TrialEnd};
use anyhow::Result;
use fastrand::Rng;

/// The styles that keep the usual promises, with their shifts. The varied ones come first, so that they are kept if they do.
const NUMBER_STYLES: [(PlaceStyle, i64); 24] = [
    (Shuffled, 0),
    (Tree, 0),
    (Pairs, 1),
    (Pairs, 0),
    (Rising, 0),
    (Above, 0),
    (Below, 0),
    (Unused, 0),
    (Other, 0),
    (Falling, 0),
    (Tree, 1),
    (Random, 0),
    (Counting, 0),
    (Counting, 1),
    (Narrow, 3),
    (Narrow, 0),
    (Greatest, 0),
    (Greatest, 1),
    (Same, 0),
    (Least, 0),
    (Least, 1),
    (Equal, 0),
    (Once, 0),
    (Path, 0),
];
const SIZE_STYLES: [(PlaceStyle, i64); 6] = [
    (Greatest, 1),
    (Greatest, 2),
    (Same, 0),
    (Same, 1),
    (Below, 0),
    (Least, 0),
];
const LETTER_STYLES: [(PlaceStyle, i64); 11] = [
    (Literal, 0),
    (Random, 0),
    (Counting, 0),
    (Once, 0),
    (Once, 1),
    (Once, 2),
    (Once, 3),
    (Palindrome, 0),
    (Greatest, 0),
    (Least, 0),
    (Least, 1),
];
const MULTIPLES: [(i64, i64); 8] = [
    (2, 0),
    (2, 1),
    (3, 0),
    (4, 0),
    (5, 0),
    (10, 0),
    (100, 0),
    (1000, 0),
];
const ALPHABETS: [&str; 4] = [
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "123456789",
    "01",
    "abcdefghijklmnopqrstuvwxyz",
];

/// One line is drawn again this often before a rule is changed, where that is allowed.
const REDRAWS: usize = 6;

pub struct Repair<'a> {
    pub hints: &'a Hints,
    /// How many runs it may take.
    pub budget: usize,
    pub most_values: i64,
    /// Whether the input is so small that it can be mended line by line. Such a repair holds for no other size.
    pub redraws_lines: bool,
}

impl Repair<'_> {
    /// Changes one rule at a time, and keeps a change that lets the validator get further. Returns the last trial of `plan`.
    pub fn run(&self, validator: &mut dyn Backwards, plan: &mut InputPlan) -> Result<Trial> {
        let mut rng = Rng::with_seed(plan.seed.into());
        let mut best = plan.run(validator, Errand::Try, self.most_values)?;
        let mut pending = self.neighbours(plan, &best, &mut rng).into_iter();
        for _ in 0..self.budget {
            if best.is_legal() || validator.is_out_of_time() {
                break;
            }
            // Once every single change has been tried, a random one that does no harm may open the way for another.
            let (candidate, is_wandering) = match pending.next() {
                Some(candidate) => (candidate, false),
                None => (self.wander(plan, &best, &mut rng), true),
            };
            let trial = candidate.run(validator, Errand::Try, self.most_values)?;
            // A smaller input cures nearly anything, and so is the last resort.
            if !is_wandering
                && best.end != TrialEnd::TooLarge
                && !trial.keeps_sizes_of(&best, &candidate)
            {
                continue;
            }
            // A few more values are mostly luck, and would only start the same changes again.
            if trial.progress() > best.progress()
                || is_wandering && trial.progress() == best.progress()
            {
                let has_moved_on = trial.is_legal()
                    || trial.values > 2 * best.values
                    || trial.places.len() != best.places.len()
                    || trial.values == best.values && !is_wandering;
                if has_moved_on || self.redraws_lines && !is_wandering {
                    pending = self.neighbours(&candidate, &trial, &mut rng).into_iter();
                } else if !is_wandering {
                    continue;
                }
                (*plan, best) = (candidate, trial);
            }
        }
        Ok(best)
    }

    /// The plans that differ from `plan` in one thing, the likeliest cures for its `failure` first.
    fn neighbours(&self, plan: &InputPlan, failure: &Trial, rng: &mut Rng) -> Vec<InputPlan> {
        let mut plans = Vec::new();
        for _ in 0..if self.redraws_lines { REDRAWS } else { 0 } {
            let mut redrawn = plan.clone();
            redrawn
                .redrawn_lines
                .insert(failure.line, rng.u32(1..1 << 30));
            plans.push(redrawn);
        }
        // A check mostly follows the values that it is about.
        let (near, far): (Vec<_>, Vec<_>) = failure.places.iter().rev().partition(|place| {
            place.last_line == failure.line && failure.end != TrialEnd::TooLarge
        });
        for places in [near, far] {
            let changes = Vec::from_iter(
                places
                    .iter()
                    .map(|place| self.changes(plan, place, failure)),
            );
            for rank in 0..changes.iter().map(Vec::len).max().unwrap_or(0) {
                for (place, rule) in places
                    .iter()
                    .zip(&changes)
                    .filter_map(|(place, rules)| Some((place, rules.get(rank)?)))
                {
                    let mut changed = plan.clone();
                    changed.change(&place.key, rule.clone());
                    plans.push(changed);
                }
            }
        }
        plans
    }

    /// `plan` with another seed, or with up to three rules changed at random.
    fn wander(&self, plan: &InputPlan, failure: &Trial, rng: &mut Rng) -> InputPlan {
        let mut changed = plan.clone();
        if rng.u8(..4) == 0 {
            changed.seed = rng.u32(..1 << 30);
        }
        for _ in 0..rng.u8(1..=3) {
            let Some(place) = rng.choice(&failure.places) else {
                break;
            };
            if let Some(rule) = rng.choice(self.changes(&changed, place, failure)) {
                changed.change(&place.key, rule);
            }
        }
        changed
    }

    /// The other rules that `place` could have.
    fn changes(&self, plan: &InputPlan, place: &ReadPlace, failure: &Trial) -> Vec<PlaceRule> {
        let rule = plan.rules.get(&place.key).unwrap_or(&plan.usual);
        let in_styles = |styles: &[(PlaceStyle, i64)]| {
            Vec::from_iter(
                styles
                    .iter()
                    .map(|&(style, shift)| rule.in_style(style, shift)),
            )
        };
        let mut rules = Vec::new();
        if place.is_word {
            let others = failure
                .places
                .iter()
                .take_while(|other| other.key != place.key);
            let numbers =
                others.filter(|other| other.is_word || (0..=place.high).contains(&other.low));
            let length = |other: &ReadPlace, (times, plus)| PlaceRule {
                length_of: Some(LengthOf {
                    key: other.key.clone(),
                    is_number: !other.is_word,
                    times,
                    plus,
                }),
                is_size: other.key == place.key && rule.is_size,
                ..rule.clone()
            };
            let numbers = Vec::from_iter(numbers.take(5));
            rules.extend(
                numbers
                    .iter()
                    .copied()
                    .chain([place])
                    .map(|other| length(other, (1, 0))),
            );
            let scaled = numbers
                .iter()
                .take(2)
                .flat_map(|other| [(2, 0), (1, -1), (3, 0)].map(|scale| length(other, scale)));
            let alphabets = [&*self.hints.letters].into_iter().chain(ALPHABETS);
            rules.extend(alphabets.map(|letters| PlaceRule {
                letters: letters.into(),
                ..rule.clone()
            }));
            rules.extend(scaled);
            rules.extend(in_styles(&LETTER_STYLES));
            rules.extend([1, 2, 3].map(|length| PlaceRule {
                cap: Some(length),
                is_size: false,
                ..rule.clone()
            }));
            let fixed = self.hints.numbers.range(4..=100).take(6);
            rules.extend(fixed.map(|&length| PlaceRule {
                cap: Some(length),
                length_style: Greatest,
                is_size: false,
                ..rule.clone()
            }));
        } else {
            let mut styles = in_styles(if rule.is_size {
                &SIZE_STYLES
            } else {
                &NUMBER_STYLES
            });
            let roundings = MULTIPLES
                .map(|(step, rest)| Rounding::Multiple { step, rest })
                .into_iter()
                .chain([2, 3].map(Rounding::Power));
            let mut rounded = Vec::from_iter(roundings.map(|rounding| PlaceRule {
                rounding,
                ..rule.clone()
            }));
            // Even and odd are common, and better than a constant.
            let at = if rule.is_size { 0 } else { 10 };
            styles.splice(at..at, rounded.drain(..2));
            rules.extend(styles.into_iter().chain(rounded));
            if !rule.is_size {
                rules.extend([1000, 30].map(|cap| PlaceRule {
                    cap: Some(cap),
                    ..rule.clone()
                }));
            }
        }
        rules.retain(|other| other != rule);
        rules
    }
}
