//! Drawing numbers in a style. Nothing here uses `usize` or floating point, which differ between systems.

use super::style::Values;
use crate::expression::Span;
use std::collections::HashMap;

/// An element's place in its array or word, or a round's in its repetition. Places are counted from 0.
#[derive(Clone, Copy)]
pub struct Position {
    pub place: i128,
    pub count: i128,
}

impl Position {
    pub const ALONE: Self = Self { place: 0, count: 1 };
}

pub struct Dice {
    random: fastrand::Rng,
    /// Where the values of `Values::Narrow` lie in every range of this input.
    window: Position,
    /// Where those of `Values::Few` lie.
    few: [Position; 3],
    /// How far those of `Values::Small` are from zero.
    radius: i128,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let window = Position {
            place: random.u64(0..5).into(),
            count: 5,
        };
        let few = [(); 3].map(|()| Position {
            place: random.u64(0..1_000_003).into(),
            count: 1_000_003,
        });
        let radius = 2 << random.u64(0..4);
        Self {
            random,
            window,
            few,
            radius,
        }
    }

    /// A number from 0 up to `count`, without `count` itself.
    pub fn below(&mut self, count: i128) -> i128 {
        match u64::try_from(count) {
            Ok(count) => self.random.u64(..count).into(),
            Err(_) => self.random.i128(0..count),
        }
    }

    pub fn within(&mut self, span: Span) -> i128 {
        span.least + self.below(span.count())
    }

    pub fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len() as i128) as usize]
    }

    pub fn shuffle<T>(&mut self, all: &mut [T]) {
        for last in 1..all.len() {
            all.swap(last, self.below(last as i128 + 1) as usize);
        }
    }

    pub fn value(&mut self, values: Values, span: Span, position: Position) -> i128 {
        match values {
            Values::Least => span.least,
            Values::Greatest => span.most,
            Values::Extreme => *self.pick(&[span.least, span.nearest(0), span.most, span.most]),
            Values::Small => self.within(span.around(0, self.radius)),
            Values::Few => {
                let few = self.few;
                span.least + along(span, *self.pick(&few))
            }
            Values::Narrow => self.within(span.around(span.least + along(span, self.window), 1)),
            Values::Rising if position.count > 1 => span.least + along(span, position),
            Values::Falling if position.count > 1 => span.most - along(span, position),
            Values::Random
            | Values::Wide
            | Values::Rising
            | Values::Falling
            | Values::Slope
            | Values::Palindrome => self.within(span),
        }
    }
}

/// How far into `span` a position lies, if the first one is at its start and the last one at its end.
fn along(span: Span, Position { place, count }: Position) -> i128 {
    let width = span.most - span.least;
    let steps = count - 1;
    width / steps * place + (width % steps).saturating_mul(place) / steps
}

/// Deals each number of a span once. It is a shuffle that only stores the cards that have moved, so the span may be huge.
pub struct Deck {
    /// The places of the cards that are left. When none is, `least` is above `most`.
    left: Span,
    moved: HashMap<i128, i128>,
}

impl Deck {
    pub fn new(span: Span) -> Self {
        Self {
            left: span,
            moved: HashMap::new(),
        }
    }

    pub fn deal(&mut self, dice: &mut Dice, values: Values) -> Option<i128> {
        let Span { least, most } = self.left;
        if least > most {
            return None;
        }
        let place = match values {
            Values::Rising => least,
            Values::Falling => most,
            _ => dice.value(values, self.left, Position::ALONE),
        };
        let card = self.moved.remove(&place).unwrap_or(place);
        if place == most {
            self.left.most -= 1;
        } else {
            self.left.least += 1;
            if place != least {
                let first = self.moved.remove(&least).unwrap_or(least);
                self.moved.insert(place, first);
            }
        }
        Some(card)
    }
}
