//! Making an input that fits a shape.

mod dice;
mod graph;
mod line;
mod retry;
mod rounds;
mod style;
mod values;

pub use dice::Dice;
pub use style::{Edges, Sizes, Style, Values};

use super::error::DeadEnd;
use super::expression::Slot;
use super::syntax::{Part, Role};
use super::{Shape, ShapeError};
use crate::model::{InputSize, MAX_CASE_FILE};
use crate::units::Bytes;
use dice::Position;
use retry::{Try, Unit};
use rounds::Rounds;

pub struct Input {
    pub text: String,
    pub size: Option<InputSize>,
}

impl Shape {
    pub fn generate(&self, style: Style) -> Result<Input, ShapeError> {
        self.sketch(style)?;
        self.run(style, false)
    }

    /// The size of the input that `style` gives, found without making it. Fails if there is none, or if it would be
    /// too large for a case.
    pub(super) fn sketch(&self, style: Style) -> Result<Option<InputSize>, ShapeError> {
        Ok(self.run(style, true)?.size)
    }

    fn run(&self, style: Style, is_sketch: bool) -> Result<Input, ShapeError> {
        let mut generator = Generator {
            shape: self,
            style,
            dice: Dice::new(style.seed),
            values: vec![0; self.names.len()],
            text: String::new(),
            is_sketch,
            unwritten: 0,
            largest: None,
            waste: 0,
            longest: 0,
        };
        let made = generator.retry(Unit::Input, |generator, own| {
            generator.parts(&self.parts, &mut Rounds::single(), own)
        });
        let (at, message) = match made {
            Ok(()) => return Ok(generator.finish()),
            Err(Stop::DeadEnd(DeadEnd { at, why }) | Stop::GaveUp(DeadEnd { at, why })) => {
                (at, format!("no input fits the shape: {why}"))
            }
            Err(Stop::TooLarge { at }) => {
                let limit = Bytes(MAX_CASE_FILE);
                let help = "lower a bound, or add one such as sum(n)<=2e5";
                (
                    at,
                    format!("this can make an input of over {limit}, the limit for a case: {help}"),
                )
            }
        };
        Err(ShapeError::new(&self.text, at, message))
    }
}

enum Stop {
    /// Other values earlier in the input may do better.
    DeadEnd(DeadEnd),
    /// There were too many dead ends, and this was the last.
    GaveUp(DeadEnd),
    TooLarge {
        at: usize,
    },
}

impl From<DeadEnd> for Stop {
    fn from(dead_end: DeadEnd) -> Self {
        Self::DeadEnd(dead_end)
    }
}

/// Walks a shape and writes an input. `line`, `values`, `rounds` and `retry` have the steps.
struct Generator<'a> {
    shape: &'a Shape,
    style: Style,
    dice: Dice,
    /// The current value of each name, by its slot.
    values: Vec<i128>,
    text: String,
    /// A sketch writes only the first of anything that repeats, and takes the rest to be as long.
    is_sketch: bool,
    /// The bytes that a sketch has left out.
    unwritten: i128,
    largest: Option<(Slot, i128)>,
    /// The effort that went into failed tries.
    waste: usize,
    /// The most bytes that `text` has had before a try failed.
    longest: usize,
}

impl<'a> Generator<'a> {
    fn parts(
        &mut self,
        parts: &'a [Part],
        rounds: &mut Rounds<'a>,
        outer: Try,
    ) -> Result<(), Stop> {
        for part in parts {
            match part {
                Part::Line(forms) => self.line(forms, rounds, outer)?,
                Part::Repetition(repetition) => self.repetition(repetition, outer)?,
            }
        }
        Ok(())
    }

    /// Calls `write` for each of `count` positions. `at` is the place to blame if that is too much.
    fn repeat(
        &mut self,
        count: i128,
        at: usize,
        mut write: impl FnMut(&mut Self, Position) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.ensure_room(count, at)?;
        if self.is_sketch && count > 0 {
            let before = self.length();
            write(self, Position { place: 0, count })?;
            // Even a round that writes nothing takes time.
            self.unwritten += (self.length() - before).max(1) * (count - 1);
        } else {
            for place in 0..count {
                write(self, Position { place, count })?;
            }
        }
        self.ensure_room(0, at)
    }

    fn length(&self) -> i128 {
        self.text.len() as i128 + self.unwritten
    }

    fn ensure_room(&self, more: i128, at: usize) -> Result<(), Stop> {
        if self.length().saturating_add(more) > MAX_CASE_FILE.into() {
            return Err(Stop::TooLarge { at });
        }
        Ok(())
    }

    /// How a word's letters are chosen. After a failed try they are random, since the style's may have been refused.
    fn letters(&self, attempt: Try) -> Values {
        if attempt.is_first() {
            self.style.values
        } else {
            Values::Random
        }
    }

    fn note_size(&mut self, slot: Slot, value: i128) {
        let is_largest = self.largest.is_none_or(|(_, largest)| value > largest);
        if is_largest && self.shape.role(slot) == Role::Count {
            self.largest = Some((slot, value));
        }
    }

    fn finish(self) -> Input {
        let size = self.largest.map(|(slot, value)| InputSize {
            name: self.shape.names[slot].label.clone(),
            value,
        });
        Input {
            text: self.text,
            size,
        }
    }
}
