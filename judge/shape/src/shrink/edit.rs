//! Writing an input again with one edit, and repairing whatever depends on the edited value.
//!
//! The repairs are only likely to keep the shape's promises, so the result must be recognised before it is used.

use crate::components::Components;
use crate::expression::{Slot, Span};
use crate::recognise::{ReadPart, Reading, Round, Token};
use crate::syntax::{Field, Form, Influence, Kind, Part, Repetition, Shape};
use std::collections::HashMap;
use std::ops::Range;

/// Tokens are named by their places in `Reading::tokens`.
#[derive(Clone)]
pub enum Edit {
    Cut(Cut),
    /// Makes these values as near to zero as they can be, and words all of their first letter. Sizes stay.
    Simplify(Range<usize>),
    /// Gives one token a new number.
    Set {
        token: usize,
        number: i128,
        followers: Followers,
    },
    /// Turns these letters of a word into its first letter.
    Letters {
        token: usize,
        letters: Range<usize>,
    },
    /// Replaces the values of one name with the smallest that keep their order.
    Rank(Slot),
}

/// The other values that move as far as the edited one. Sizes never do.
#[derive(Clone, Copy)]
pub enum Followers {
    None,
    /// Those that have its number, so that a tie stays one.
    Equal,
    /// Those that are at least as far from zero on its side, so that their order and their differences stay.
    Beyond,
}

/// Lowers a size. Every array, word and repetition that gets shorter loses its elements from the same place.
#[derive(Clone, Copy)]
pub struct Cut {
    pub token: usize,
    pub by: i128,
    /// The place of the first element to go. If it is too late, the last ones go.
    pub from: usize,
    /// Whether the later sizes on its line are lowered too, as the edges of a graph with its vertices.
    pub with_neighbours: bool,
    /// Whether all values become their greatest, so that fewer of them may still overflow.
    pub with_greatest: bool,
}

/// The edited input. `None` if the edit leaves a range empty, or makes something longer.
pub fn apply(shape: &Shape, old: &Reading, edit: &Edit) -> Option<String> {
    let mut writer = Writer {
        shape,
        old,
        edit,
        values: vec![0; shape.names.len()],
        renumbered: HashMap::new(),
        text: String::new(),
    };
    if let Edit::Rank(slot) = edit {
        let all = 0..old.tokens.len();
        let own = Vec::from_iter(all.filter(|&token| old.tokens[token].slot() == Some(*slot)));
        let first = old.tokens[*own.first()?].span.nearest(0);
        writer.renumber(&own, first, &mut Components::default());
    }
    writer.parts(&shape.parts, &old.parts)?;
    Some(writer.text)
}

/// Whether lowering `token` may make the input shorter, or other values lower.
pub fn is_size(shape: &Shape, token: &Token) -> bool {
    let is_size =
        |field: &Field| field.array.is_none() && shape.role(field.slot) != Influence::Value;
    token.field.is_none_or(is_size) || token.is_word()
}

struct Writer<'a> {
    shape: &'a Shape,
    old: &'a Reading<'a>,
    edit: &'a Edit,
    /// The new value of each name, by its slot.
    values: Vec<i128>,
    /// New numbers for tokens that only tell things apart, such as vertices.
    renumbered: HashMap<usize, i128>,
    text: String,
}

impl Writer<'_> {
    fn parts(&mut self, parts: &[Part], read: &[ReadPart]) -> Option<()> {
        for pair in parts.iter().zip(read) {
            match pair {
                (Part::Line(forms), ReadPart::Line { form, fields }) => {
                    self.line(&forms[*form], fields)?
                }
                (Part::Repetition(repetition), ReadPart::Rounds { count, rounds, .. }) => {
                    self.repetition(repetition, *count, rounds)?;
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// The elements that go when something of `length` elements keeps only `count`.
    fn dropped(&self, length: usize, count: i128) -> Option<Range<usize>> {
        let count = usize::try_from(count)
            .ok()
            .filter(|count| *count <= length)?;
        let from = match self.edit {
            Edit::Cut(cut) => cut.from.min(count),
            _ => count,
        };
        Some(from..from + length - count)
    }

    fn repetition(
        &mut self,
        repetition: &Repetition,
        count: Option<usize>,
        rounds: &[Round],
    ) -> Option<()> {
        let counts = repetition.count.lengths(&self.values, 0).ok()?;
        let count = count.map_or(counts.most, |token| self.number(token, counts, 0..0));
        let dropped = self.dropped(rounds.len(), count)?;
        let kept = Vec::from_iter(rounds[..dropped.start].iter().chain(&rounds[dropped.end..]));
        self.renumber_vertices(repetition, &kept, &rounds[dropped]);
        self.renumber_keys(repetition, &kept);
        for round in kept {
            self.parts(&repetition.parts, &round.parts)?;
        }
        Some(())
    }

    fn line(&mut self, form: &Form, fields: &[Range<usize>]) -> Option<()> {
        let line = fields.first()?.start..fields.last()?.end;
        for (field, tokens) in form.fields.iter().zip(fields) {
            let count = field.count(&self.values).ok()?;
            let dropped = self.dropped(tokens.len(), count.unwrap_or(1))?;
            let mut kept = Vec::from_iter(tokens.clone());
            kept.drain(dropped);
            if field.array.as_ref().is_some_and(|array| array.is_distinct) {
                self.renumber_if_narrower(field, &kept, &mut Components::default());
            }
            let mut number = 0;
            for token in kept {
                number = self.number(token, field.span(&self.values).ok()?, line.clone());
                self.write(field, token, number)?;
            }
            self.values[field.slot] = field.value(count.unwrap_or(number));
        }
        self.text.push('\n');
        Some(())
    }

    /// The new number of a token, which must lie in `span`. `line` has all the tokens of its line.
    fn number(&self, place: usize, span: Span, line: Range<usize>) -> i128 {
        let token = &self.old.tokens[place];
        let is_size = is_size(self.shape, token);
        let wanted = match *self.edit {
            Edit::Cut(cut) if cut.token == place => token.number - cut.by,
            _ if self.renumbered.contains_key(&place) => self.renumbered[&place],
            Edit::Cut(cut) if is_size => {
                let follows = cut.with_neighbours && cut.token < place && line.contains(&cut.token);
                token.number - if follows { cut.by } else { 0 }
            }
            Edit::Cut(cut) if cut.with_greatest => span.most,
            Edit::Cut(cut) => {
                // A value whose bound has fallen is likely an index, and should go on pointing at the same element.
                let first_gone = span.least.saturating_add(cut.from as i128);
                let fall = (token.span.most - span.most).max(0);
                token.number.min(first_gone).max(token.number - fall)
            }
            Edit::Simplify(ref tokens) if !is_size && tokens.contains(&place) => 0,
            Edit::Set {
                token: edited,
                number,
                followers,
            } => {
                let old = self.old.tokens[edited].number;
                let follows = match followers {
                    Followers::None => false,
                    Followers::Equal => token.number == old,
                    Followers::Beyond => (token.number - old) * old.signum() >= 0,
                };
                if edited == place || follows && !is_size {
                    token.number - (old - number)
                } else {
                    token.number
                }
            }
            _ => token.number,
        };
        span.nearest(wanted)
    }

    fn write(&mut self, field: &Field, token: usize, number: i128) -> Option<()> {
        field.separate(&mut self.text);
        let Kind::Word { letters, .. } = &field.kind else {
            field.write(number, &mut self.text);
            return Some(());
        };
        let old = &self.old.tokens[token];
        let dropped = self.dropped(old.number as usize, number)?;
        let simplified = match self.edit {
            Edit::Simplify(tokens) if tokens.contains(&token) => 0..usize::MAX,
            Edit::Letters {
                token: edited,
                letters,
            } if *edited == token => letters.clone(),
            _ => 0..0,
        };
        for (place, letter) in self.old.text[old.text.clone()].chars().enumerate() {
            if simplified.contains(&place) && !dropped.contains(&place) {
                self.text.push(letters[0]);
            } else if !dropped.contains(&place) {
                self.text.push(letter);
            }
        }
        Some(())
    }

    /// Closes the gaps that lost vertices leave. A connected graph stays so, since each dropped edge becomes one vertex.
    fn renumber_vertices(&mut self, repetition: &Repetition, kept: &[&Round], dropped: &[Round]) {
        let Some(graph) = &repetition.graph else {
            return;
        };
        let tokens = &self.old.tokens;
        let mut merged = Components::default();
        if graph.is_connected {
            for [a, b] in dropped.iter().filter_map(|round| round.edge(graph, tokens)) {
                merged.join(tokens[a].number, tokens[b].number);
            }
        }
        let ends = Vec::from_iter(
            kept.iter()
                .filter_map(|round| round.edge(graph, tokens))
                .flatten(),
        );
        if let Some(field) = ends.first().and_then(|&end| tokens[end].field) {
            self.renumber_if_narrower(field, &ends, &mut merged);
        }
    }

    /// Keeps a permutation that has one element a round a permutation.
    fn renumber_keys(&mut self, repetition: &Repetition, kept: &[&Round]) {
        for part in &repetition.parts {
            let Part::Line(forms) = part else { continue };
            for form in forms {
                for key in form.distinct.iter().filter(|key| key.has_fixed_bounds) {
                    let &[place] = &key.fields[..] else { continue };
                    let field = &form.fields[place];
                    let mut own =
                        Vec::from_iter(kept.iter().flat_map(|round| round.tokens.clone()));
                    own.retain(|&token| self.old.tokens[token].slot() == Some(field.slot));
                    self.renumber_if_narrower(field, &own, &mut Components::default());
                }
            }
        }
    }

    /// Like `renumber`, but only if `field` has lost some of the values that `tokens` could have.
    fn renumber_if_narrower(&mut self, field: &Field, tokens: &[usize], merged: &mut Components) {
        if let (Ok(span), Some(&first)) = (field.span(&self.values), tokens.first())
            && span.count() < self.old.tokens[first].span.count()
            && !field.is_word()
        {
            self.renumber(tokens, span.least, merged);
        }
    }

    /// Numbers `tokens` from `first` on, in the order of their old numbers. Those that are equal or `merged` get the same.
    fn renumber(&mut self, tokens: &[usize], first: i128, merged: &mut Components) {
        let olds = tokens
            .iter()
            .map(|&token| merged.root(self.old.tokens[token].number));
        let olds = Vec::from_iter(olds);
        let mut order = olds.clone();
        order.sort_unstable();
        order.dedup();
        for (&token, old) in tokens.iter().zip(olds) {
            let rank = order.partition_point(|other| *other < old);
            self.renumbered.insert(token, first + rank as i128);
        }
    }
}
