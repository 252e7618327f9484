//! Lifting the sizes of a legal plan as far as the validator allows.

use crate::Backwards;
use crate::hints::Hints;
use crate::plan::PlaceStyle::{Counting, Greatest, Least};
use crate::plan::{Errand, InputPlan};
use crate::repair::Repair;
use crate::trial::{ReadPlace, Trial, TrialEnd};
use anyhow::Result;
use std::collections::BTreeSet;

/// No input has more values. Ten million numbers are the most that real problems have.
pub const MOST_VALUES: i64 = 10_500_000;

/// Sizes that are too large together, as 1,000 tests of 100,000 numbers are, do not multiply to more than this. Real tests do not.
const MODEST_VALUES: i64 = 1_100_000;

/// The length that the stand-in gives a word whose pattern has no bound.
const UNBOUNDED_WORD: i64 = 1_000_000;

const NO_CAP: i64 = i64::MAX;

struct Growing<'a> {
    validator: &'a mut dyn Backwards,
    hints: &'a Hints,
    /// The caps to try, in order: round numbers, and those in the validator's source.
    ladder: Vec<i64>,
}

/// Legal plans whose sizes cannot grow, the one with the greatest size first, and whether each size reaches its bound in one.
pub fn largest(
    validator: &mut dyn Backwards,
    hints: &Hints,
    small: &InputPlan,
    trial: &Trial,
) -> Result<(Vec<(InputPlan, Trial)>, bool)> {
    let round = (0..8).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10i64.pow(power)));
    let ladder = BTreeSet::from_iter(round.chain(hints.numbers.range(1..=MOST_VALUES).copied()));
    let mut growing = Growing {
        validator,
        hints,
        ladder: ladder.into_iter().collect(),
    };
    let mut base = small.clone();
    base.redrawn_lines.clear();
    let sizes = Vec::from_iter(trial.sizes(small).map(|place| place.key.clone()));

    let mut whole = base.capped(NO_CAP);
    let at_bounds = growing.repaired(&mut whole, MOST_VALUES)?;
    let mut found = Vec::new();
    let is_whole = at_bounds.is_legal();
    if is_whole {
        found.push((whole, at_bounds));
    } else {
        // Each size in turn gets all the room, and then the others get what is left. Last, they grow together.
        for first in sizes.iter().take(4) {
            for others in [0, 3] {
                let mut plan = base.capped(others);
                if let Some(trial) = growing
                    .lift(&mut plan, &[first], MOST_VALUES)?
                    .filter(|trial| is_beyond(trial, first, others))
                {
                    found.push(growing.lift_each(plan, trial, &sizes)?);
                    break;
                }
            }
        }
        let mut plan = base.capped(0);
        if sizes.len() > 1
            && let Some(trial) = growing.lift(&mut plan, &Vec::from_iter(&sizes), MODEST_VALUES)?
        {
            found.push(growing.lift_each(plan, trial, &sizes)?);
        }
    }
    if !is_whole {
        found.extend(growing.with_plain_values(&base.capped(NO_CAP), trial)?);
    }
    if found.is_empty() {
        found.push((small.clone(), trial.clone()));
    }
    let is_reached = |key: &String| {
        let places = found
            .iter()
            .flat_map(|(_, trial)| &trial.places)
            .filter(|place| place.key == *key);
        // Its bound may depend on another size.
        let bound = places.clone().map(|place| place.high).max().unwrap_or(0);
        places.clone().any(|place| is_at_bound(place, bound, hints))
    };
    let has_greatest_sizes = sizes.iter().all(is_reached);
    found.sort_by_key(|(plan, trial)| {
        std::cmp::Reverse((trial.size(plan).map(|size| size.value), trial.bytes))
    });
    found.dedup_by_key(|(_, trial)| trial.bytes);
    Ok((found, has_greatest_sizes))
}

fn is_beyond(trial: &Trial, key: &str, cap: i64) -> bool {
    trial.places.iter().any(|place| {
        place.key == key
            && (place.greatest > cap.max(place.low) + 2 || place.greatest == place.high)
    })
}

/// Rounding may keep a size a little below its bound. A bound that is checked by hand is a number in the source.
fn is_at_bound(place: &ReadPlace, bound: i64, hints: &Hints) -> bool {
    let is_by_hand = place.is_word && place.high >= UNBOUNDED_WORD || place.greatest >= 1000;
    place.greatest >= bound - bound / 10 - 1
        || is_by_hand && hints.numbers.contains(&place.greatest)
}

impl Growing<'_> {
    /// The trial of `plan`, after a short repair if its values are at fault and not its sizes.
    fn repaired(&mut self, plan: &mut InputPlan, most_values: i64) -> Result<Trial> {
        let trial = plan.run(self.validator, Errand::Try, most_values)?;
        let is_size_at_fault = trial.sizes(plan).any(|place| place.last_line == trial.line);
        // A run that was too slow has reported nothing to go by.
        if trial.end != TrialEnd::Rejected
            || trial.places.is_empty()
            || is_size_at_fault && trial.values > 100
        {
            return Ok(trial);
        }
        let budget = (2_000_000 / trial.values.max(trial.bytes / 8).max(1)).clamp(8, 80) as usize;
        let mut changed = plan.clone();
        let repaired = Repair {
            hints: self.hints,
            budget,
            most_values,
            redraws_lines: false,
        }
        .run(self.validator, &mut changed)?;
        if !repaired.is_legal() || !repaired.keeps_sizes_of(&trial, plan) {
            return Ok(trial);
        }
        *plan = changed;
        Ok(repaired)
    }

    /// `whole`, with dull values at all the places of `trial` that are no sizes, if that is legal. Those keep most promises.
    fn with_plain_values(
        &mut self,
        whole: &InputPlan,
        trial: &Trial,
    ) -> Result<Option<(InputPlan, Trial)>> {
        for styles in [
            [Least, Least],
            [Least, Greatest],
            [Greatest, Least],
            [Counting, Least],
            [Least, Counting],
        ] {
            let mut plan = whole.clone();
            // A type of query stays as it is.
            let values = trial.places.iter().filter(|place| {
                !place.is_word && place.count > 1 && place.high > place.low.saturating_add(3)
            });
            for (place, style) in values.zip(styles.into_iter().cycle()) {
                let rule = plan.rule(&place.key);
                if !rule.is_size {
                    *rule = rule.in_style(style, 0);
                }
            }
            if self.validator.is_out_of_time() {
                break;
            }
            let trial = plan.run(self.validator, Errand::Try, MOST_VALUES)?;
            if trial.is_legal() {
                return Ok(Some((plan, trial)));
            }
        }
        Ok(None)
    }

    /// Gives the sizes with these `keys` the greatest common cap that is legal. `None`, and no change, if none is above their own.
    fn lift(
        &mut self,
        plan: &mut InputPlan,
        keys: &[&String],
        most_values: i64,
    ) -> Result<Option<Trial>> {
        let with_cap = |plan: &InputPlan, cap| {
            let mut plan = plan.clone();
            keys.iter().for_each(|key| plan.rule(key).cap = Some(cap));
            plan
        };
        let mut free = with_cap(plan, NO_CAP);
        let trial = self.repaired(&mut free, most_values)?;
        if trial.is_legal() {
            *plan = free;
            return Ok(Some(trial));
        }
        let own = keys
            .iter()
            .filter_map(|key| plan.rules.get(*key)?.cap)
            .min()
            .unwrap_or(0);
        let bound = trial
            .places
            .iter()
            .filter(|place| keys.contains(&&place.key))
            .map(|place| place.high)
            .max();
        let mut caps = &Vec::from_iter(
            self.ladder
                .iter()
                .copied()
                .filter(|&cap| cap > own && bound.is_none_or(|bound| cap < bound)),
        )[..];
        let mut best = None;
        // One cap is tried in any case, since a slow validator may have spent all the time on the bound itself.
        let count = caps.len();
        while !caps.is_empty() && (caps.len() == count || !self.validator.is_out_of_time()) {
            let middle = caps.len() / 2;
            let capped = with_cap(plan, caps[middle]);
            let trial = capped.run(self.validator, Errand::Try, most_values)?;
            if trial.is_legal() {
                (*plan, best) = (capped, Some(trial));
                caps = &caps[middle + 1..];
            } else {
                caps = &caps[..middle];
            }
        }
        Ok(best)
    }

    fn lift_each(
        &mut self,
        mut plan: InputPlan,
        mut trial: Trial,
        sizes: &[String],
    ) -> Result<(InputPlan, Trial)> {
        for key in sizes {
            if plan.rule(key).cap != Some(NO_CAP) && !self.validator.is_out_of_time() {
                let room = MODEST_VALUES.max(trial.values);
                trial = self.lift(&mut plan, &[key], room)?.unwrap_or(trial);
            }
        }
        Ok((plan, trial))
    }
}
