//! Making one line: first a number for each field, and then the text.

use super::dice::{Deck, Position};
use super::retry::{Try, Unit};
use super::rounds::Rounds;
use super::style::{Forms, Held, Sizes, Values};
use super::{Detail, Generator, Stop};
use crate::error::DeadEnd;
use crate::expression::{Expression, Slot, Span};
use crate::syntax::{Field, Form, Influence, Kind};

pub const TOO_RARE: &str = "this condition never holds, or too rarely to find values by chance";

impl Generator<'_> {
    /// Writes a line in one of `forms`. `outer` is the current try of the round, or the input, that it is part of.
    pub(super) fn line(
        &mut self,
        forms: &[Form],
        rounds: &mut Rounds,
        outer: Try,
    ) -> Result<(), Stop> {
        self.retry(Unit::Line, |this, own| {
            let Position { place, count } = rounds.position;
            let form = match this.style.forms {
                Forms::Only(place) if own.is_first() => &forms[place % forms.len()],
                Forms::InTurn if own.is_first() => {
                    &forms[(place * forms.len() as i128 / count) as usize]
                }
                _ => this.dice.pick(forms),
            };
            let numbers = this.numbers(form, rounds, outer, own)?;
            let letters = this.letters(if own.is_first() { outer } else { own });
            this.write_line(form, &numbers, letters, rounds)
        })
    }

    /// A number for each single value of `form`, and the count of each array. Fails if those break its condition.
    fn numbers(
        &mut self,
        form: &Form,
        rounds: &mut Rounds,
        outer: Try,
        own: Try,
    ) -> Result<Vec<i128>, DeadEnd> {
        let mut given = self.deal_keys(form, rounds)?;
        given.extend(rounds.edge(own));
        let mut numbers = Vec::with_capacity(form.fields.len());
        for field in &form.fields {
            let given = given.iter().rfind(|(slot, _)| *slot == field.slot);
            let number = match (field.count(&self.values)?, given) {
                (Some(count), _) => count,
                (None, Some((_, number))) => *number,
                (None, None) => {
                    let span = field.span(&self.values)?;
                    let wanted = self.number(field, span, rounds.position);
                    let nudged = self.nudge(field, wanted, span, outer);
                    if field.is_word() && !form.distinct.is_empty() {
                        own.nudge_length(nudged, span, &mut self.dice)
                    } else {
                        self.nudge(field, nudged, span, own)
                    }
                }
            };
            self.values[field.slot] = field.value(number);
            numbers.push(number);
        }
        match &form.condition {
            Some(condition) if !form.holds(&self.values) => Err(DeadEnd {
                at: condition.at,
                why: TOO_RARE,
            }),
            _ => Ok(numbers),
        }
    }

    /// The number that the style wants for a single value of `field`, or for the length of any of its words.
    pub(super) fn number(&mut self, field: &Field, span: Span, position: Position) -> i128 {
        if field.is_word() || self.is_size(field.slot) {
            return self.size(field.slot, span, |size| number_near(field, size));
        }
        match (self.style.values, &field.bounds.least) {
            (Values::Wide, Expression::Number(_)) => span.nearest(span.least + 1),
            (Values::Wide, _) => span.nearest(span.most - 1),
            (values, _) => self.dice.value(values, span, position),
        }
    }

    fn nudge(&mut self, field: &Field, wanted: i128, span: Span, attempt: Try) -> i128 {
        if !field.is_word() && !self.is_size(field.slot) {
            return attempt.nudge_value(wanted, span, &mut self.dice);
        } else if matches!(self.mode, Detail::Probe | Detail::Patient) && attempt.unit != Unit::Line
        {
            // These very sizes are asked for. Only a line's own condition, such as n%2==1, may move one a little.
            return wanted;
        }
        let cap = number_near(field, self.caps[field.slot]);
        attempt.nudge_size(wanted, span, cap, &mut self.dice)
    }

    /// A size that only bounds other values is left to the style of values when that seeks extremes, since a few
    /// huge values are what makes an overflow.
    fn is_size(&self, slot: Slot) -> bool {
        let seeks_extremes = matches!(self.style.values, Values::Greatest | Values::Extreme);
        match self.shape.role(slot) {
            Influence::Value => false,
            Influence::Bound => !seeks_extremes,
            Influence::Count => true,
        }
    }

    /// The number that the style wants for a size. `number_near` turns a size into a number.
    pub(super) fn size(
        &mut self,
        slot: Slot,
        span: Span,
        number_near: impl Fn(i128) -> i128,
    ) -> i128 {
        let is_held = match self.style.held {
            Held::None | Held::Half(_) => false,
            Held::One(held) => slot == held,
            Held::AllBut(free) => slot != free && self.shape.role(slot) == Influence::Count,
        };
        let cap = self.caps[slot];
        match self.style.sizes {
            _ if is_held => span.least,
            Sizes::Least => span.least,
            Sizes::At(_) if self.style.held == Held::Half(slot) => {
                span.nearest(span.nearest(number_near(cap)) / 2)
            }
            Sizes::At(_) => span.nearest(number_near(cap)),
            Sizes::UpTo(_) => {
                let least = span.nearest(0);
                // A size whose range starts above the cap, as m does in m=n..1e5, should still vary.
                let most = if number_near(cap) > least {
                    number_near(cap)
                } else {
                    least + number_near(cap / 2)
                };
                let most = span.nearest(most);
                self.dice.within(Span { least, most })
            }
        }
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
                Some(array) => self.write_array(field, array, number, rounds.position)?,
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
