//! Making one line: first a number for each field, and then the text.

use super::dice::{Deck, Position};
use super::retry::{Try, Unit};
use super::rounds::Rounds;
use super::style::{Sizes, Values};
use super::{Generator, Stop};
use crate::shape::error::DeadEnd;
use crate::shape::expression::{Slot, Span};
use crate::shape::syntax::{Field, Form, Kind, Role};

impl Generator<'_> {
    /// Writes a line in one of `forms`. `outer` is the current try of the round, or the input, that it is part of.
    pub(super) fn line(
        &mut self,
        forms: &[Form],
        rounds: &mut Rounds,
        outer: Try,
    ) -> Result<(), Stop> {
        self.retry(Unit::Line, |this, own| {
            let form = this.dice.pick(forms);
            let mut given = this.deal_keys(form, rounds)?;
            given.extend(rounds.edge(own));
            let mut numbers = this.numbers(form, rounds, |this, _, field, span| {
                if let Some((_, number)) = given.iter().rfind(|(slot, _)| *slot == field.slot) {
                    return *number;
                }
                let wanted = this.number(field, span, rounds.position);
                let wanted = outer.nudge(wanted, span, &mut this.dice);
                own.nudge(wanted, span, &mut this.dice)
            })?;
            if given.is_empty() && outer.is_first() && !own.is_first() {
                numbers = this.raise_sizes(form, rounds, numbers)?;
            }
            let letters = this.letters(if own.is_first() { outer } else { own });
            this.write_line(form, &numbers, letters, rounds)
        })
    }

    /// Gives each single value of `form` the number that `choose` returns for its place and its span, and each array
    /// its count. Fails if those break the line's condition, or a sum.
    fn numbers(
        &mut self,
        form: &Form,
        rounds: &Rounds,
        mut choose: impl FnMut(&mut Self, usize, &Field, Span) -> i128,
    ) -> Result<Vec<i128>, DeadEnd> {
        let mut numbers = Vec::with_capacity(form.fields.len());
        for (place, field) in form.fields.iter().enumerate() {
            let number = match field.count(&self.values)? {
                Some(count) => count,
                None => {
                    let span = field.span(&self.values)?;
                    span.nearest(choose(self, place, field, span))
                }
            };
            self.values[field.slot] = field.value(number);
            numbers.push(number);
        }
        if let Some(condition) = &form.condition
            && !form.holds(&self.values)
        {
            let why = "this condition never holds, or too rarely to find values by chance";
            return Err(DeadEnd {
                at: condition.at,
                why,
            });
        }
        rounds.ensure_within_shares(Some(form), &self.values)?;
        Ok(numbers)
    }

    /// The number that the style wants for one value of `field`.
    pub(super) fn number(&mut self, field: &Field, span: Span, position: Position) -> i128 {
        // The slot of an array holds its count, so only the lengths of its words can be sizes.
        let is_single = field.array.is_none();
        if field.is_word() || is_single && self.is_size(field.slot) {
            self.size(field.slot, span, |size| number_near(field, size))
        } else {
            self.dice.value(self.style.values, span, position)
        }
    }

    /// A size that only bounds other values is left to the style of values when that seeks extremes, since a few
    /// huge values are what makes an overflow.
    fn is_size(&self, slot: Slot) -> bool {
        let seeks_extremes = matches!(self.style.values, Values::Greatest | Values::Extreme);
        match self.shape.role(slot) {
            Role::Value => false,
            Role::Bound => !seeks_extremes,
            Role::Count => true,
        }
    }

    /// The number that the style wants for a size. `number_near` turns a size into a number.
    pub(super) fn size(
        &mut self,
        slot: Slot,
        span: Span,
        number_near: impl Fn(i128) -> i128,
    ) -> i128 {
        match self.style.sizes {
            _ if self.style.held == Some(slot) => span.least,
            Sizes::Least => span.least,
            Sizes::At(size) => span.nearest(number_near(size)),
            Sizes::UpTo(size) => {
                let least = span.nearest(0);
                let most = span.nearest(number_near(size).max(least + number_near(size / 2)));
                self.dice.within(Span { least, most })
            }
        }
    }

    /// Raises the sizes among `numbers`, which fit, as near to the style's as a condition such as `if r*c<=1e6`
    /// allows: first all together, and then one by one.
    fn raise_sizes(
        &mut self,
        form: &Form,
        rounds: &Rounds,
        mut numbers: Vec<i128>,
    ) -> Result<Vec<i128>, DeadEnd> {
        let Sizes::At(goal) = self.style.sizes else {
            return Ok(numbers);
        };
        if form.has_keys() {
            // The line may have been refused for repeating another, and raising it would lead there again.
            return Ok(numbers);
        }
        let slots = form.fields.iter().map(|field| field.slot);
        let sizes: Vec<_> = slots
            .filter(|&slot| self.is_size(slot) && self.style.held != Some(slot))
            .collect();
        for group in [&sizes[..]].into_iter().chain(sizes.chunks(1)) {
            let mut raised_to = |size| {
                self.numbers(form, rounds, |_, place, field, _| {
                    if group.contains(&field.slot) {
                        numbers[place].max(number_near(field, size))
                    } else {
                        numbers[place]
                    }
                })
            };
            let size = greatest_that_fits(goal, |size| raised_to(size).is_ok());
            if let Ok(raised) = raised_to(size) {
                numbers = raised;
            }
        }
        // This sets the values of the names again, after the tries that failed.
        self.numbers(form, rounds, |_, place, _, _| numbers[place])
    }

    /// Numbers for the fields that must be distinct, where those can be dealt from a deck of all their combinations.
    /// Drawing them at random would take ever more tries as the unused ones run out.
    fn deal_keys(
        &mut self,
        form: &Form,
        rounds: &mut Rounds,
    ) -> Result<Vec<(Slot, i128)>, DeadEnd> {
        let mut dealt = Vec::new();
        for key in form.distinct.iter().filter(|key| key.has_fixed_bounds) {
            let mut spans = Vec::new();
            let mut combinations = 1i128;
            for &place in &key.fields {
                let span = form.fields[place].span(&self.values)?;
                combinations = combinations.saturating_mul(span.count());
                spans.push((form.fields[place].slot, span));
            }
            let all = Span {
                least: 0,
                most: combinations - 1,
            };
            let deck = rounds.decks.entry(key.at).or_insert_with(|| Deck::new(all));
            let Some(mut card) = deck.deal(&mut self.dice, self.style.values) else {
                continue;
            };
            // The card is a number with one digit for each field, in which each digit has a base of its own.
            for (slot, span) in spans.into_iter().rev() {
                dealt.push((slot, span.least + card % span.count()));
                card /= span.count();
            }
        }
        Ok(dealt)
    }

    fn write_line(
        &mut self,
        form: &Form,
        numbers: &[i128],
        letters: Values,
        rounds: &mut Rounds,
    ) -> Result<(), Stop> {
        let mut written = Vec::new();
        for (field, &number) in form.fields.iter().zip(numbers) {
            let start = self.text.len();
            match &field.array {
                Some(array) => self.write_array(field, array, number)?,
                None => {
                    self.note_size(field.slot, field.value(number));
                    self.write_value(field, number, letters)?;
                }
            }
            if form.has_keys() {
                written.push(field.comparable(number, self.text[start..].trim_ascii()));
            }
        }
        self.text.push('\n');
        self.ensure_room(0, form.at)?;
        Ok(rounds.add_keys(form, &written)?)
    }
}

/// The greatest number of `field` whose value is at most `size`.
fn number_near(field: &Field, size: i128) -> i128 {
    match &field.kind {
        Kind::Set(members) => {
            let place = members.iter().rposition(|member| member.value <= size);
            place.unwrap_or(0) as i128
        }
        _ => size,
    }
}

/// A binary search from 0, which is taken to fit, up to `goal`.
fn greatest_that_fits(goal: i128, mut fits: impl FnMut(i128) -> bool) -> i128 {
    if fits(goal) {
        return goal;
    }
    let mut step = 1;
    while step < goal / 2 && fits(step) {
        step *= 2;
    }
    let mut found = 0;
    while step > 0 {
        if found + step < goal && fits(found + step) {
            found += step;
        }
        step /= 2;
    }
    found
}
