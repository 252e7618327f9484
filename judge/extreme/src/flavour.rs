//! The inputs that are made of a study: its plans at some size, with their values in some flavour.

use crate::Backwards;
use crate::grow::MOST_VALUES;
use crate::plan::PlaceStyle::{self, *};
use crate::plan::{Errand, InputPlan, PlaceRule};
use crate::repair::Repair;
use crate::study::{FEW_VALUES, Study};
use crate::trial::{ReadPlace, Trial};
use anyhow::Result;
use fastrand::Rng;
use stars_shape::InputSize;

/// The styles to give each value, with their shifts. A place takes the first that the validator allows, or else keeps its own.
type ValueFlavour = &'static [(PlaceStyle, i64)];

const RANDOM: ValueFlavour = &[];
const LEAST: ValueFlavour = &[(Least, 0), (Least, 1), (Counting, 0)];
const GREATEST: ValueFlavour = &[(Greatest, 0), (Greatest, 1), (Falling, 0)];
const EQUAL: ValueFlavour = &[(Equal, 0), (Same, 0)];
const NARROW: ValueFlavour = &[(Narrow, 0), (Narrow, 3)];
const RISING: ValueFlavour = &[(Rising, 0)];
const FALLING: ValueFlavour = &[(Falling, 0)];
const PATH: ValueFlavour = &[(Path, 0), (Path, 1), (Palindrome, 0), (Slope, 0)];
/// A deep graph in which many routes are equally long.
const CHAIN: ValueFlavour = &[(Path, 0), (Path, 1), (Least, 0)];
const STAR: ValueFlavour = &[(Star, 0), (Star, 1)];
const FLAVOURS: [ValueFlavour; 9] = [
    RANDOM, LEAST, GREATEST, EQUAL, NARROW, RISING, FALLING, PATH, STAR,
];

#[derive(Clone, Copy)]
enum Extent {
    /// No size is above this, or above its lower bound.
    UpTo(i64),
    /// Those of the study's large plan with this number.
    Greatest(usize),
    /// The greatest, but for the word with this number, which is half as long. That is the worst for a search for one in another.
    HalfWord(usize),
}

/// One of the inputs that every problem gets.
pub struct Extreme {
    pub name: &'static str,
    extent: Extent,
    flavour: ValueFlavour,
}

const fn extreme(name: &'static str, extent: Extent, flavour: ValueFlavour) -> Extreme {
    Extreme {
        name,
        extent,
        flavour,
    }
}

/// The small ones come first, since a failure on one of those is the easiest to read.
pub const EXTREMES: [Extreme; 21] = [
    extreme("min-least", Extent::UpTo(0), LEAST),
    extreme("min-greatest", Extent::UpTo(0), GREATEST),
    extreme("min-random", Extent::UpTo(1), RANDOM),
    extreme("small-least", Extent::UpTo(2), &[(Least, 1), (Counting, 0)]),
    extreme("small-equal", Extent::UpTo(3), EQUAL),
    extreme("small-greatest", Extent::UpTo(4), GREATEST),
    extreme("small-narrow", Extent::UpTo(8), NARROW),
    extreme("max-random", Extent::Greatest(0), RANDOM),
    extreme("max-greatest", Extent::Greatest(0), GREATEST),
    extreme("max-least", Extent::Greatest(0), LEAST),
    extreme("max-equal", Extent::Greatest(0), EQUAL),
    extreme("max-narrow", Extent::Greatest(0), NARROW),
    extreme("max-rising", Extent::Greatest(0), RISING),
    extreme("max-falling", Extent::Greatest(0), FALLING),
    extreme("max-path", Extent::Greatest(0), PATH),
    extreme("max-star", Extent::Greatest(0), STAR),
    extreme("max-chain", Extent::Greatest(0), CHAIN),
    extreme("max-half-first", Extent::HalfWord(0), LEAST),
    extreme("max-half-second", Extent::HalfWord(1), LEAST),
    extreme("max-second", Extent::Greatest(1), RANDOM),
    extreme("max-third", Extent::Greatest(2), RANDOM),
];

/// An input that the validator's last run has printed.
pub struct PrintedInput {
    pub size: Option<InputSize>,
    /// Whether it has a size that a cap would lower.
    pub can_shrink: bool,
}

impl Extreme {
    pub fn is_large(&self) -> bool {
        !matches!(self.extent, Extent::UpTo(_))
    }
}

impl Study {
    /// Prints `extreme`, with no size above `cap`. `None` if the validator allows no such input.
    pub fn make(
        &self,
        validator: &mut dyn Backwards,
        extreme: &Extreme,
        cap: i64,
    ) -> Result<Option<PrintedInput>> {
        let flavour_of = |_: &ReadPlace| extreme.flavour;
        match extreme.extent {
            Extent::UpTo(cap) => self.print_small(validator, self.small.capped(cap), &flavour_of),
            Extent::Greatest(number) if number < self.large.len() => {
                let plan = self.large[number].lowered_to(cap);
                let flavoured = self.flavoured(validator, &plan, &flavour_of)?;
                // A flavour that no place takes would only repeat the random input.
                let has_path = flavoured.rules.values().any(|rule| rule.style == Path);
                if flavoured == plan && !extreme.flavour.is_empty()
                    || extreme.flavour == CHAIN && !has_path
                {
                    return Ok(None);
                }
                print(validator, &flavoured)
            }
            Extent::Greatest(_) => Ok(None),
            Extent::HalfWord(number) => {
                let mut plan =
                    self.flavoured(validator, &self.large[0].lowered_to(cap), &flavour_of)?;
                let is_long_word = |place: &&ReadPlace| {
                    place.is_word
                        && place.count == 1
                        && plan.rules.get(&place.key).is_some_and(|rule| rule.is_size)
                };
                let words = Vec::from_iter(self.places.iter().filter(is_long_word));
                let [_, _] = words[..] else { return Ok(None) };
                let rule = plan.rule(&words[number].key);
                rule.cap = Some(words[number].high.min(rule.cap.unwrap_or(i64::MAX)) / 2);
                print(validator, &plan)
            }
        }
    }

    /// Prints the input of `seed` that has random values, with no size above `cap` if the validator allows that.
    pub fn make_plain(
        &self,
        validator: &mut dyn Backwards,
        seed: u64,
        cap: i64,
    ) -> Result<Option<PrintedInput>> {
        self.print_seeded(
            validator,
            &self.large[0],
            Rng::with_seed(seed),
            cap,
            &|_| RANDOM,
        )
    }

    /// Prints an input that `seed` decides in all, with no size above `cap` if the validator allows that.
    pub fn make_random(
        &self,
        validator: &mut dyn Backwards,
        seed: u64,
        cap: i64,
    ) -> Result<Option<PrintedInput>> {
        let mut rng = Rng::with_seed(seed);
        // Half of the inputs have one flavour throughout, and the others one for each place.
        let common = rng.bool().then(|| rng.u64(..));
        let flavour_of = |place: &ReadPlace| {
            let own = place.key.bytes().fold(seed, |sum, byte| {
                sum.wrapping_mul(131).wrapping_add(byte.into())
            });
            let number = Rng::with_seed(common.unwrap_or(own)).u8(..16);
            FLAVOURS
                .get(usize::from(number))
                .copied()
                .unwrap_or(if number < 13 { RANDOM } else { NARROW })
        };
        let large = &self.large[rng.u32(..self.large.len() as u32) as usize];
        self.print_seeded(validator, large, rng, cap, &flavour_of)
    }

    fn print_seeded(
        &self,
        validator: &mut dyn Backwards,
        large: &InputPlan,
        mut rng: Rng,
        cap: i64,
        flavour_of: &dyn Fn(&ReadPlace) -> ValueFlavour,
    ) -> Result<Option<PrintedInput>> {
        const LINE_BY_LINE: i64 = 20;
        let mut plan = if cap <= LINE_BY_LINE {
            self.small.capped(cap)
        } else {
            large.lowered_to(cap)
        };
        plan.seed = rng.u32(..1 << 30);
        let made = if cap <= LINE_BY_LINE {
            for rule in plan.rules.values_mut().filter(|rule| rule.is_size) {
                rule.cap = Some(rng.i64(0..=cap).max(rng.i64(0..=cap)));
            }
            self.print_small(validator, plan.clone(), flavour_of)?
        } else {
            let flavoured = self.flavoured(validator, &plan, flavour_of)?;
            print(validator, &flavoured)?
        };
        match made {
            Some(made) => Ok(Some(made)),
            None => print(validator, &large.lowered_to(cap))?
                .map_or_else(|| print(validator, &self.small), |made| Ok(Some(made))),
        }
    }

    fn print_small(
        &self,
        validator: &mut dyn Backwards,
        mut plan: InputPlan,
        flavour_of: &dyn Fn(&ReadPlace) -> ValueFlavour,
    ) -> Result<Option<PrintedInput>> {
        let repair = Repair {
            hints: &self.hints,
            budget: 40,
            most_values: FEW_VALUES,
            redraws_lines: true,
        };
        if !repair.run(validator, &mut plan)?.is_legal() {
            return Ok(None);
        }
        season(validator, &mut plan, &self.places, flavour_of)?;
        print(validator, &plan)
    }

    /// `large` with the styles of the flavour that its small twin allows.
    fn flavoured(
        &self,
        validator: &mut dyn Backwards,
        large: &InputPlan,
        flavour_of: &dyn Fn(&ReadPlace) -> ValueFlavour,
    ) -> Result<InputPlan> {
        let mut twin = large.clone();
        for (key, rule) in twin.rules.iter_mut().filter(|(_, rule)| rule.is_size) {
            rule.cap = rule.cap.min(
                self.small
                    .rules
                    .get(key)
                    .and_then(|small| small.cap)
                    .or(rule.cap),
            );
        }
        season(validator, &mut twin, &self.places, flavour_of)?;
        for (key, rule) in &large.rules {
            twin.rule(key).cap = rule.cap;
        }
        Ok(twin)
    }
}

impl InputPlan {
    fn lowered_to(&self, cap: i64) -> Self {
        let mut plan = self.clone();
        for rule in plan.rules.values_mut().filter(|rule| rule.is_size) {
            rule.cap = rule.cap.min(Some(cap));
        }
        plan
    }
}

/// Gives each of the `places` its flavour, as far as `plan` stays legal.
fn season(
    validator: &mut dyn Backwards,
    plan: &mut InputPlan,
    places: &[ReadPlace],
    flavour_of: &dyn Fn(&ReadPlace) -> ValueFlavour,
) -> Result<()> {
    let choices = Vec::from_iter(places.iter().enumerate().map(|(at, place)| {
        let rule = plan.rules.get(&place.key).unwrap_or(&plan.usual);
        let suited = flavour_of(place)
            .iter()
            .filter(|(style, _)| suits(*style, rule, place, places.get(at + 1)));
        (
            place,
            Vec::from_iter(suited.map(|&(style, shift)| rule.in_style(style, shift))),
        )
    }));
    let mut adopt = |plan: &mut InputPlan, changes: &[(&ReadPlace, &PlaceRule)]| -> Result<bool> {
        let mut changed = plan.clone();
        for (place, rule) in changes {
            *changed.rule(&place.key) = (*rule).clone();
        }
        let is_legal =
            changed == *plan || changed.run(validator, Errand::Try, FEW_VALUES)?.is_legal();
        if is_legal {
            *plan = changed;
        }
        Ok(is_legal)
    };
    let firsts = Vec::from_iter(
        choices
            .iter()
            .filter_map(|(place, rules)| Some((*place, rules.first()?))),
    );
    if !adopt(plan, &firsts)? {
        // The later of two values that must differ gives way, so it changes first.
        for (place, rules) in choices.iter().rev() {
            for rule in rules {
                if adopt(plan, &[(place, rule)])? {
                    break;
                }
            }
        }
    }
    Ok(())
}

/// Whether `style` makes sense for a `place` that has `rule`, and is followed by `next`.
fn suits(style: PlaceStyle, rule: &PlaceRule, place: &ReadPlace, next: Option<&ReadPlace>) -> bool {
    let is_like_next = next.is_some_and(|next| {
        (next.count, next.low, next.high) == (place.count, place.low, place.high)
    });
    let is_edge = matches!(rule.style, Tree | Path)
        || !place.is_word && place.count > 1 && (0..=1).contains(&place.low) && is_like_next;
    match style {
        _ if rule.is_size && !place.is_word || rule.style == Literal => false,
        Path | Star => is_edge,
        Palindrome => place.is_word,
        // Only a table has many values on each of many lines.
        Slope => !place.is_word && place.count > 8 * place.last_line && place.last_line > 3,
        _ => true,
    }
}

fn print(validator: &mut dyn Backwards, plan: &InputPlan) -> Result<Option<PrintedInput>> {
    let trial: Trial = plan.run(validator, Errand::Print, MOST_VALUES)?;
    Ok(trial.is_legal().then(|| PrintedInput {
        size: trial.size(plan),
        can_shrink: trial.sizes(plan).next().is_some(),
    }))
}
