//! Making a failing input smaller, always within its shape: first fewer rounds and elements, and then lower values.

mod edit;

use super::syntax::Kind;
use super::{Reading, Shape};
use edit::{Cut, Edit, Followers, is_size};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// An input of up to this many values and letters is tried without each one of them.
const SMALL: usize = 300;
/// A larger one is cut into at most this many pieces. If it needs every piece, finer cuts would gain little.
const MOST_PIECES: usize = 16;
/// A size of up to this is cut finely whatever the effort, since each step changes it by a large part.
const FEW: i128 = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Go on until nothing can be smaller.
    Whole,
    /// Only try to halve a large size, and lower no value. This is for a failure that is a matter of degree, such as too much memory: at the
    /// very edge of the limit, it would not come every time.
    Halves,
}

/// Judges the inputs that shrinking proposes. Either method stops the shrinking by returning an error.
pub trait Shrinker {
    type Stop;

    /// Whether `input` fails as the last one did. If so, shrinking goes on from it.
    fn fails(&mut self, input: &str) -> Result<bool, Self::Stop>;

    /// Called before each step, since many steps may pass without an input to judge.
    fn go_on(&mut self) -> Result<(), Self::Stop>;
}

impl Shape {
    /// Offers `shrinker` ever smaller inputs, starting from `failing`, until none that is left fails.
    pub fn shrink<S: Shrinker>(
        &self,
        failing: Reading,
        effort: Effort,
        shrinker: &mut S,
    ) -> Result<(), S::Stop> {
        let mut search = Shrinking {
            shape: self,
            weight: Weight::of(&failing),
            best: failing,
            shrinker,
            tried: HashSet::new(),
            hasher: RandomState::new(),
        };
        if effort == Effort::Whole {
            // If the values do not matter at all, every later step is quicker without them.
            search.attempt(Edit::Simplify(0..usize::MAX))?;
        }
        loop {
            let before = search.weight;
            search.cut_sizes(effort, false)?;
            if effort == Effort::Whole {
                search.cut_sizes(effort, true)?;
                search.lower_values()?;
            }
            if search.weight == before {
                return Ok(());
            }
        }
    }
}

/// How large an input is. Every step lowers it, so shrinking ends.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Weight {
    /// The number of lines, values and letters.
    length: usize,
    /// How far the values are from zero, and the letters from the first.
    distance: u128,
}

impl Weight {
    fn of(reading: &Reading) -> Self {
        let mut length = reading.tokens.len() + reading.text.matches('\n').count();
        let mut distance = 0u128;
        for token in &reading.tokens {
            distance = distance.saturating_add(token.number.unsigned_abs());
            if let Some(Kind::Word { letters, .. }) = token.field.map(|field| &field.kind) {
                length += token.number as usize;
                let rank = |letter| letters.partition_point(|other| *other < letter) as u128;
                distance = distance
                    .saturating_add(reading.text[token.text.clone()].chars().map(rank).sum());
            }
        }
        Self { length, distance }
    }
}

struct Shrinking<'a, 's, S> {
    shape: &'a Shape,
    /// The smallest input that is known to fail.
    best: Reading<'a>,
    weight: Weight,
    shrinker: &'s mut S,
    /// The hashes of the inputs so far, since many edits give the same one.
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl<S: Shrinker> Shrinking<'_, '_, S> {
    /// Keeps the edited input if it fits the shape, is smaller and still fails.
    fn attempt(&mut self, edit: Edit) -> Result<bool, S::Stop> {
        self.shrinker.go_on()?;
        let text = edit::apply(self.shape, &self.best, &edit);
        let new = text.filter(|text| self.tried.insert(self.hasher.hash_one(text)));
        let Some(reading) = new.and_then(|text| self.shape.recognise(text).ok()) else {
            return Ok(false);
        };
        let weight = Weight::of(&reading);
        if weight >= self.weight || !self.shrinker.fails(&reading.text)? {
            return Ok(false);
        }
        self.best = reading;
        self.weight = weight;
        Ok(true)
    }

    fn is_small(&self) -> bool {
        self.weight.length <= SMALL
    }

    /// How far the number of `token` is above the one nearest to zero that it could have. It is negative if below.
    fn excess(&self, token: usize) -> i128 {
        let token = self.best.tokens.get(token);
        token.map_or(0, |token| token.number - token.span.nearest(0))
    }

    fn cut_sizes(&mut self, effort: Effort, with_greatest: bool) -> Result<(), S::Stop> {
        // An edit leaves the tokens before its own in their places, but there may be fewer after it.
        let mut token = 0;
        while token < self.best.tokens.len() {
            if is_size(self.shape, &self.best.tokens[token]) {
                // A graph may only be able to lose a vertex together with an edge, which it must have to spare.
                for with_neighbours in [false, true] {
                    if with_neighbours && !self.has_a_size_after(token) {
                        continue;
                    }
                    let cut = Cut {
                        token,
                        by: 0,
                        from: usize::MAX,
                        with_neighbours,
                        with_greatest,
                    };
                    match effort {
                        Effort::Halves if self.room(cut) > FEW => self.cut_in_half(cut)?,
                        _ => self.cut_finely(cut)?,
                    }
                }
            }
            token += 1;
        }
        Ok(())
    }

    /// Whether the line of `token` has another size after it.
    fn has_a_size_after(&self, token: usize) -> bool {
        let start = self.best.tokens[token].text.start;
        let line_end = start + self.best.text[start..].find('\n').unwrap_or(0);
        let later = self.best.tokens[token + 1..].iter();
        later
            .take_while(|other| other.text.end <= line_end)
            .any(|other| is_size(self.shape, other))
    }

    /// How far `cut` can lower its size.
    fn room(&self, cut: Cut) -> i128 {
        self.excess(cut.token).max(0)
    }

    fn cut_in_half(&mut self, mut cut: Cut) -> Result<(), S::Stop> {
        loop {
            cut.by = (self.room(cut) + 1) / 2;
            if cut.by == 0 || !self.attempt(Edit::Cut(cut))? {
                return Ok(());
            }
        }
    }

    /// Drops pieces of ever smaller length: from the end, and then from everywhere else.
    fn cut_finely(&mut self, mut cut: Cut) -> Result<(), S::Stop> {
        cut.by = self.room(cut);
        while cut.by > 0 {
            while cut.by <= self.room(cut) && self.attempt(Edit::Cut(cut))? {}
            let mut from = 0;
            while self.has_piece(cut, from) {
                if !self.attempt(Edit::Cut(Cut { from, ..cut }))? {
                    from += cut.by as usize;
                }
            }
            cut.by = self.room(cut).min(half(cut.by));
        }
        Ok(())
    }

    /// Whether `cut` is worth trying at the place `from`.
    fn has_piece(&self, cut: Cut, from: usize) -> bool {
        let size = self
            .best
            .tokens
            .get(cut.token)
            .map_or(0, |token| token.number);
        let is_too_fine = !self.is_small() && size / cut.by > MOST_PIECES as i128;
        let end = from as i128 + cut.by;
        cut.by <= self.room(cut)
            && end < size.min(self.weight.length as i128)
            && !is_too_fine
            && !cut.with_greatest
    }

    fn lower_values(&mut self) -> Result<(), S::Stop> {
        self.in_pieces(self.best.tokens.len(), Edit::Simplify)?;
        for slot in 0..self.shape.names.len() {
            let mut tokens = self.best.tokens.iter();
            if tokens.any(|token| token.slot() == Some(slot) && !is_size(self.shape, token)) {
                self.attempt(Edit::Rank(slot))?;
            }
        }
        let mut token = 0;
        while token < self.best.tokens.len() && self.best.tokens.len() <= SMALL {
            if self.best.tokens[token].is_word() {
                let length = self.best.tokens[token].number as usize;
                self.in_pieces(length, |letters| Edit::Letters { token, letters })?;
            } else {
                for followers in [Followers::Beyond, Followers::Equal, Followers::None] {
                    self.lower(token, followers)?;
                }
            }
            token += 1;
        }
        Ok(())
    }

    /// Tries `edit` on all of `0..length`, then on each half, each quarter and so on.
    fn in_pieces(
        &mut self,
        length: usize,
        edit: impl Fn(Range<usize>) -> Edit,
    ) -> Result<(), S::Stop> {
        let mut step = length;
        while step > 0 && (self.is_small() || length / step <= MOST_PIECES) {
            for start in (0..length).step_by(step) {
                self.attempt(edit(start..start + step))?;
            }
            step = half(step as i128) as usize;
        }
        Ok(())
    }

    /// Moves a value towards zero by binary search.
    fn lower(&mut self, token: usize, followers: Followers) -> Result<(), S::Stop> {
        let mut step = self.excess(token).abs();
        while step > 0 {
            let number = self.best.tokens[token].number - step * self.excess(token).signum();
            self.attempt(Edit::Set {
                token,
                number,
                followers,
            })?;
            step = self.excess(token).abs().min(half(step));
        }
        Ok(())
    }
}

/// The next step of a binary search: half of `step`, rounded up, and 0 after 1.
fn half(step: i128) -> i128 {
    if step == 1 { 0 } else { (step + 1) / 2 }
}
