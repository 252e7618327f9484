//! Trying again when the values so far lead to a dead end, as `n=1` does in `n=1..9; k=2..n`.

use super::dice::Dice;
use super::{Generator, Stop};
use crate::shape::expression::Span;

/// The generator gives up after this many failed tries, and a few more for each byte that it has made.
const PATIENCE: usize = 500_000;
const PATIENCE_PER_BYTE: usize = 8;

/// What is tried again.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Line,
    Round,
    Input,
}

#[derive(Clone, Copy)]
pub struct Try {
    unit: Unit,
    /// Counted from 0.
    number: u32,
}

impl Unit {
    fn tries(self) -> u32 {
        match self {
            Self::Line | Self::Input => 300,
            Self::Round => 32,
        }
    }
}

impl Try {
    pub fn is_first(self) -> bool {
        self.number == 0
    }

    /// A number near `wanted`. The first try keeps it, and after a quarter of the tries it may be anywhere in `span`.
    pub fn nudge(self, wanted: i128, span: Span, dice: &mut Dice) -> i128 {
        if self.is_first() {
            return wanted;
        }
        let quarter = self.unit.tries() / 4;
        let bits = 1 + span.count().ilog2() * self.number.min(quarter) / quarter;
        // Most bounds are upper ones, which small numbers meet. A line can afford to try those early, since its sizes
        // are raised again afterwards.
        let may_be_small = self.unit == Unit::Line || self.number > quarter;
        let nearby = if may_be_small && self.number % 4 == 3 {
            span.around(span.least, (1 << dice.below(bits as i128 + 1)) - 1)
        } else {
            span.around(wanted, 1 << bits)
        };
        dice.within(nearby)
    }
}

impl Generator<'_> {
    /// Calls `make` until it meets no dead end. What a failed try wrote is dropped.
    pub(super) fn retry(
        &mut self,
        unit: Unit,
        mut make: impl FnMut(&mut Self, Try) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let length = self.text.len();
        let unwritten = self.unwritten;
        let largest = self.largest;
        let mut number = 0;
        loop {
            let dead_end = match make(self, Try { unit, number }) {
                Err(Stop::DeadEnd(dead_end)) => dead_end,
                result => return result,
            };
            // A round that fails on its first line has no earlier values that another try could change.
            let is_hopeless = unit == Unit::Round && self.text.len() == length;
            self.longest = self.longest.max(self.text.len());
            self.waste += 1 + (self.text.len() - length) / 2;
            self.text.truncate(length);
            self.unwritten = unwritten;
            self.largest = largest;
            number += 1;
            if self.waste > PATIENCE.saturating_add(self.longest.saturating_mul(PATIENCE_PER_BYTE))
            {
                return Err(Stop::GaveUp(dead_end));
            } else if number == unit.tries() || is_hopeless {
                return Err(Stop::DeadEnd(dead_end));
            }
        }
    }
}
