//! Trying again when the values so far lead to a dead end, as `n=1` does in `n=1..9; k=2..n`.

use super::dice::Dice;
use super::line::TOO_RARE;
use super::{Detail, Generator, Stop};
use crate::expression::Span;

/// The generator gives up after this many failed tries, and a few more for each byte that it has made.
const PATIENCE: usize = 300_000;
const PATIENCE_PER_BYTE: usize = 8;
const GREAT_PATIENCE_PER_BYTE: usize = 100;

/// An input that fails after this many bytes is not tried again at the same sizes.
const LONG_INPUT: usize = 10_000;

/// What is tried again.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Line,
    Round,
    Input,
}

#[derive(Clone, Copy)]
pub struct Try {
    pub unit: Unit,
    /// Counted from 0.
    number: u32,
}

impl Unit {
    fn tries(self, mode: Detail) -> u32 {
        match (self, mode) {
            (Self::Line, Detail::Probe) => 12,
            (_, Detail::Probe) => 4,
            (Self::Line, Detail::Patient) => 30_000,
            (Self::Round, _) => 32,
            (Self::Line | Self::Input, _) => 300,
        }
    }
}

impl Try {
    pub fn is_first(self) -> bool {
        self.number == 0
    }

    /// The first quarter of the tries stay near what the style wants, ever less so. The others may go anywhere.
    fn is_late(self) -> bool {
        self.number > self.unit.tries(Detail::Whole) / 4
    }

    /// The base-2 logarithm of how far in `span` this try may go.
    fn bits(self, span: Span) -> u32 {
        let quarter = self.unit.tries(Detail::Whole) / 4;
        1 + span.count().ilog2() * self.number.min(quarter) / quarter
    }

    /// A number near the least of `span`. Most conditions are upper bounds, which those meet.
    fn small(self, span: Span, dice: &mut Dice) -> i128 {
        let bits = dice.below(self.bits(span) as i128 + 1);
        dice.within(span.around(span.least, (1 << bits) - 1))
    }

    /// What this try makes of a `wanted` value that is no size.
    pub fn nudge_value(self, wanted: i128, span: Span, dice: &mut Dice) -> i128 {
        match self.number % 4 {
            _ if self.is_first() => wanted,
            0 => dice.within(span),
            3 => self.small(span, dice),
            _ => dice.within(span.around(wanted, 1 << self.bits(span))),
        }
    }

    /// What this try makes of a `wanted` size. Only a late try goes above `cap`.
    pub fn nudge_size(self, wanted: i128, span: Span, cap: i128, dice: &mut Dice) -> i128 {
        if self.is_first() {
            return wanted;
        } else if self.is_late() && self.number % 4 == 3 {
            return self.small(span, dice);
        }
        let mut nearby = span.around(wanted, 1 << self.bits(span));
        if !self.is_late() {
            nearby.most = nearby.nearest(cap.max(wanted));
        }
        dice.within(nearby)
    }

    /// What this try makes of the `wanted` length of a word that must be new. Each letter more gives many more words.
    pub fn nudge_length(self, wanted: i128, span: Span, dice: &mut Dice) -> i128 {
        dice.within(span.around(wanted, self.number.into()))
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
        let sketched = self.sketched;
        let largest = self.largest;
        let mut number = 0;
        loop {
            let dead_end = match make(self, Try { unit, number }) {
                Err(Stop::DeadEnd(dead_end)) => dead_end,
                result => return result,
            };
            let written = self.text.len() - length;
            let is_patient = self.mode == Detail::Patient;
            // Patience is no cure for values that run out.
            if is_patient && dead_end.why != TOO_RARE && number >= unit.tries(Detail::Whole) {
                return Err(Stop::GaveUp(dead_end));
            }
            let per_byte = if is_patient {
                GREAT_PATIENCE_PER_BYTE
            } else {
                PATIENCE_PER_BYTE
            };
            let is_hopeless = match unit {
                Unit::Line => false,
                // A round that fails on its first line has no earlier values that another try could change.
                Unit::Round => written == 0,
                Unit::Input => written > LONG_INPUT,
            };
            self.longest = self.longest.max(self.text.len());
            self.waste += 1 + written / 2;
            self.text.truncate(length);
            self.sketched = sketched;
            self.largest = largest;
            number += 1;
            if self.waste > PATIENCE.saturating_add(self.longest.saturating_mul(per_byte)) {
                return Err(Stop::GaveUp(dead_end));
            } else if number == unit.tries(self.mode) || is_hopeless {
                return Err(Stop::DeadEnd(dead_end));
            }
        }
    }
}
