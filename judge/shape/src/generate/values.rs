//! Writing single values, words and arrays.

use super::dice::{Deck, Position};
use super::retry::Unit;
use super::style::Values;
use super::{Generator, Stop};
use crate::error::DeadEnd;
use crate::expression::Span;
use crate::syntax::{Array, Field, Kind};
use std::collections::HashSet;

impl Generator<'_> {
    /// Writes the value of `field` that has this `number`. If it is a word, `values` chooses its letters.
    pub(super) fn write_value(
        &mut self,
        field: &Field,
        number: i128,
        values: Values,
    ) -> Result<(), Stop> {
        field.separate(&mut self.text);
        let Kind::Word { letters, .. } = &field.kind else {
            field.write(number, &mut self.text);
            return Ok(());
        };
        let all = Span {
            least: 0,
            most: letters.len() as i128 - 1,
        };
        let mut first_half = Vec::new();
        self.repeat(number, field.bounds.at, |this, position| {
            let mirrored = first_half
                .get((number - 1 - position.place) as usize)
                .copied();
            let letter = mirrored
                .unwrap_or_else(|| letters[this.dice.value(values, all, position) as usize]);
            if values == Values::Palindrome && mirrored.is_none() {
                first_half.push(letter);
            }
            this.text.push(letter);
            Ok(())
        })
    }

    pub(super) fn write_array(
        &mut self,
        field: &Field,
        array: &Array,
        count: i128,
        row: Position,
    ) -> Result<(), Stop> {
        if count == 0 {
            return Ok(());
        }
        let span = field.span(&self.values)?;
        if field.is_word() {
            return self.write_words(field, array, span, count);
        }
        let too_few = DeadEnd {
            at: field.bounds.at,
            why: "there are too few values here for the array to be distinct",
        };
        if array.is_distinct && count > span.count() {
            return Err(too_few.into());
        }
        let values = self.style.values;
        let mut deck = array.is_distinct.then(|| Deck::new(span));
        let mut unsorted = Vec::new();
        self.repeat(count, array.count.at, |this, position| {
            let number = match &mut deck {
                Some(deck) => deck.deal(&mut this.dice, values).ok_or(too_few)?,
                None if values == Values::Slope => {
                    let steps = row.place + position.place;
                    span.nearest(span.most - steps % (row.count + count - 2).max(1))
                }
                None => this.dice.value(values, span, position),
            };
            if array.is_sorted && this.mode.writes_all() {
                unsorted.push(number);
                return Ok(());
            }
            this.write_value(field, number, values)
        })?;
        unsorted.sort_unstable();
        for number in unsorted {
            self.write_value(field, number, values)?;
        }
        Ok(())
    }

    fn write_words(
        &mut self,
        field: &Field,
        array: &Array,
        lengths: Span,
        count: i128,
    ) -> Result<(), Stop> {
        let start = self.text.len();
        let mut seen = HashSet::new();
        self.repeat(count, array.count.at, |this, _| {
            this.retry(Unit::Line, |this, own| {
                let length = this.number(field, lengths, Position::ALONE);
                let length = own.nudge_length(length, lengths, &mut this.dice);
                let word_start = this.text.len();
                this.write_value(field, length, this.letters(own))?;
                if array.is_distinct
                    && !seen.insert(this.text[word_start..].trim_ascii().to_owned())
                {
                    let why = "there are too few words here for the array to be distinct";
                    return Err(DeadEnd {
                        at: field.bounds.at,
                        why,
                    }
                    .into());
                }
                Ok(())
            })
        })?;
        if array.is_sorted {
            let unsorted = self.text.split_off(start);
            let mut words = Vec::from_iter(unsorted.split_ascii_whitespace());
            words.sort_unstable();
            field.separate(&mut self.text);
            self.text += &words.join(" ");
        }
        Ok(())
    }
}
