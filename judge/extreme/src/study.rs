//! What is learnt of a validator once: which of its places are sizes, and plans that it accepts.

use crate::hints::Hints;
use crate::plan::{Errand, InputPlan, PlaceRule, PlaceStyle};
use crate::repair::Repair;
use crate::trial::{ReadPlace, Trial, TrialEnd};
use crate::{Backwards, grow};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use stars_shape::InputSize;

/// A small input has no more values than this.
pub const FEW_VALUES: i64 = 200_000;

/// The caps under which a plan is repaired, each with its number of runs. A promise that luck keeps under one is broken under the next.
const STAGES: [(i64, usize); 2] = [(8, 500), (60, 200)];

/// A place that is read again and again, and has no more choices than this, chooses a type of query and is no size.
const MOST_TYPES: i64 = 8;

#[derive(Debug, Serialize, Deserialize)]
pub struct Study {
    pub(crate) hints: Hints,
    /// A legal plan with small sizes, on which changes are cheap to try.
    pub(crate) small: InputPlan,
    pub(crate) places: Vec<ReadPlace>,
    /// Legal plans whose sizes cannot grow. There are several if the sizes limit each other, and the first is the main one.
    pub(crate) large: Vec<InputPlan>,
    /// Whether every size is at its bound in one of those.
    pub has_greatest_sizes: bool,
    pub greatest_size: Option<InputSize>,
}

impl Study {
    /// Studies the `validator` that has this `source`. `None` if no legal input was found.
    pub fn of(validator: &mut dyn Backwards, source: &str) -> Result<Option<Self>> {
        let hints = Hints::of(source);
        let mut plan = survey(validator, &hints)?;
        let mut found: Option<(InputPlan, Trial)> = None;
        for (cap, budget) in STAGES {
            let mut capped = plan.capped(cap);
            let repair = Repair {
                hints: &hints,
                budget,
                most_values: FEW_VALUES,
                redraws_lines: false,
            };
            let trial = repair.run(validator, &mut capped)?;
            if !trial.is_legal() {
                break;
            }
            plan = capped.clone();
            found = Some((capped, trial));
        }
        for cap in [4, 2, 0] {
            if found.is_none() {
                let mut capped = plan.capped(cap);
                let repair = Repair {
                    hints: &hints,
                    budget: 150,
                    most_values: FEW_VALUES,
                    redraws_lines: true,
                };
                let trial = repair.run(validator, &mut capped)?;
                found = trial.is_legal().then_some((capped, trial));
            }
        }
        let Some((small, trial)) = found else {
            return Ok(None);
        };
        let (large, has_greatest_sizes) = grow::largest(validator, &hints, &small, &trial)?;
        let greatest_size = large.first().and_then(|(plan, trial)| trial.size(plan));
        let large = large.into_iter().map(|(plan, _)| plan).collect();
        Ok(Some(Self {
            hints,
            small,
            places: trial.places,
            large,
            has_greatest_sizes,
            greatest_size,
        }))
    }
}

impl InputPlan {
    /// This plan with no size above `cap`, unless its lower bound is.
    pub(crate) fn capped(&self, cap: i64) -> Self {
        let mut plan = self.clone();
        for rule in plan.rules.values_mut().filter(|rule| rule.is_size) {
            rule.cap = Some(cap);
        }
        plan.rounds = cap.clamp(1, 10);
        plan
    }
}

/// A plan that knows the sizes, and is random in all else. They are found by changing one number at a time, with the checks off.
fn survey(validator: &mut dyn Backwards, hints: &Hints) -> Result<InputPlan> {
    let usual = PlaceRule {
        style: PlaceStyle::Least,
        length_style: PlaceStyle::Least,
        shift: 3,
        ..PlaceRule::default()
    };
    let mut plan = InputPlan {
        seed: 1,
        rounds: 3,
        usual,
        literals: hints.words.clone(),
        ..InputPlan::default()
    };
    let mut look = |plan: &InputPlan| plan.run(validator, Errand::Survey, FEW_VALUES / 10);
    let mut base = look(&plan)?;
    for terminator in [0, -1] {
        if base.end == TrialEnd::TooLarge {
            let ended = InputPlan {
                terminator: Some(terminator),
                ..plan.clone()
            };
            let trial = look(&ended)?;
            if trial.is_legal() {
                (plan, base) = (ended, trial);
            }
        }
    }
    let mut sizes = Vec::new();
    for place in &base.places {
        let choices = place.high.saturating_sub(place.low);
        let mut with_shift = |shift| {
            let mut changed = plan.clone();
            changed.rule(&place.key).shift = shift;
            look(&changed)
        };
        let is_size = if place.is_word {
            choices > MOST_TYPES
        } else if place.count > 1 && choices <= MOST_TYPES {
            false
        } else {
            let [less, more] = [with_shift(1.min(choices - 1).max(0))?, with_shift(5)?];
            // The number of vertices may only bound the vertices, and a word's length only its pattern.
            let is_widened = |(before, after): (&ReadPlace, &ReadPlace)| {
                after.high > before.high && (after.count > place.count || after.is_word)
            };
            less.values < more.values && less.is_legal()
                || less.places.iter().zip(&more.places).any(is_widened)
        };
        sizes.extend(is_size.then_some(place));
    }
    plan.usual = PlaceRule::default();
    for place in sizes {
        let style = if place.is_word {
            PlaceStyle::Random
        } else {
            PlaceStyle::Greatest
        };
        *plan.rule(&place.key) = PlaceRule {
            is_size: true,
            style,
            length_style: PlaceStyle::Greatest,
            ..PlaceRule::default()
        };
    }
    Ok(plan)
}
