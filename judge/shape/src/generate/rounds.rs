//! Making a repetition, and keeping the promises that span its rounds.

use super::dice::{Deck, Position};
use super::retry::{Try, Unit};
use super::{Detail, Generator, Stop, graph};
use crate::error::DeadEnd;
use crate::expression::Slot;
use crate::syntax::{Comparable, Form, Graph, Key, Part, Repetition, Sum};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// What the lines of one repetition share while it is made. The whole input counts as a repetition of one round.
pub struct Rounds<'a> {
    pub position: Position,
    /// The unused combinations of each `distinct`, by its place in the shape.
    pub decks: HashMap<usize, Deck>,
    /// A hash of each combination that a `distinct` has had. If two collide, a good line is merely made again.
    seen: HashSet<u64>,
    /// What the current round is sorted by.
    sort_key: Option<Vec<Comparable>>,
    budgets: Vec<Budget<'a>>,
    graph: Option<&'a Graph>,
    /// One for each round.
    edges: Vec<[i128; 2]>,
}

struct Budget<'a> {
    sum: &'a Sum,
    /// What the rounds so far have left of its limit.
    left: i128,
}

impl Rounds<'_> {
    pub fn single() -> Self {
        Self {
            position: Position::ALONE,
            decks: HashMap::new(),
            seen: HashSet::new(),
            sort_key: None,
            budgets: Vec::new(),
            graph: None,
            edges: Vec::new(),
        }
    }

    /// The vertices of this round's edge, by their fields. On a later try, an edge that promises nothing may be any.
    pub fn edge(&self, attempt: Try) -> Vec<(Slot, i128)> {
        match (self.graph, self.edges.get(self.position.place as usize)) {
            (Some(graph), Some(edge)) if graph.has_promises() || attempt.is_first() => {
                graph.ends.into_iter().zip(*edge).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Takes the finished round's part from each sum. Fails if that is more than an equal share of what is left.
    fn spend(&mut self, values: &[i128]) -> Result<(), DeadEnd> {
        let rounds_left = self.position.count - self.position.place;
        for Budget { sum, left } in &self.budgets {
            let share = left.div_euclid(rounds_left);
            if sum.term.value(values).is_none_or(|term| term > share) {
                let why = "the rounds cannot keep within this sum";
                return Err(DeadEnd { at: sum.at, why });
            }
        }
        for Budget { sum, left } in &mut self.budgets {
            *left = left.saturating_sub(sum.term.value(values).unwrap_or_default());
        }
        Ok(())
    }

    /// Records a line whose fields have these `values`. Fails if it repeats what must be distinct.
    pub fn add_keys(&mut self, form: &Form, values: &[Comparable]) -> Result<(), DeadEnd> {
        let hash = |key: &Key| {
            let mut hasher = DefaultHasher::new();
            key.at.hash(&mut hasher);
            key.fields
                .iter()
                .for_each(|&place| values[place].hash(&mut hasher));
            hasher.finish()
        };
        if let Some(key) = form
            .distinct
            .iter()
            .find(|key| self.seen.contains(&hash(key)))
        {
            let why = "there are too few values for every round to be distinct";
            return Err(DeadEnd { at: key.at, why });
        }
        self.seen.extend(form.distinct.iter().map(hash));
        if let Some(key) = &form.sorted {
            self.sort_key = Some(key.of(values));
        }
        Ok(())
    }
}

impl<'a> Generator<'a> {
    pub(super) fn repetition(
        &mut self,
        repetition: &'a Repetition,
        outer: Try,
    ) -> Result<(), Stop> {
        let counts = repetition.count.lengths(&self.values, 0)?;
        let mut count = counts.most;
        if repetition.count.is_range() {
            count = self.size(repetition.count_slot, counts, |size| size);
            if !matches!(self.mode, Detail::Probe | Detail::Patient) {
                count = outer.nudge_size(
                    count,
                    counts,
                    self.caps[repetition.count_slot],
                    &mut self.dice,
                );
            }
            self.note_size(repetition.count_slot, count);
        }
        let mut rounds = self.start_rounds(repetition, count)?;
        let mut unsorted = Vec::new();
        self.repeat(count, repetition.count.at, |this, position| {
            let start = this.text.len();
            rounds.position = position;
            this.retry(Unit::Round, |this, own| {
                this.round(repetition, &mut rounds, own)
            })?;
            if let Some(key) = rounds.sort_key.take() {
                unsorted.push((key, start..this.text.len()));
            }
            Ok(())
        })?;
        sort_rounds(&mut self.text, unsorted);
        Ok(())
    }

    fn start_rounds(
        &mut self,
        repetition: &'a Repetition,
        count: i128,
    ) -> Result<Rounds<'a>, Stop> {
        let mut rounds = Rounds::single();
        self.ensure_enough_keys(repetition, count)?;
        for sum in &repetition.sums {
            let left = sum.limit.span(&self.values)?.most;
            if count == 0 && left < 0 {
                let why = "without a round, the sum is 0";
                return Err(DeadEnd { at: sum.at, why }.into());
            }
            rounds.budgets.push(Budget { sum, left });
        }
        if let Some(graph) = &repetition.graph
            && (count > 0 || graph.is_connected)
        {
            let vertices = graph.vertices.span(&self.values)?;
            graph::ensure_possible(graph, vertices, count)?;
            if self.mode.writes_all() {
                self.ensure_room(count.saturating_mul(4), graph.at)?;
                rounds.graph = Some(graph);
                rounds.edges =
                    graph::edges(graph, vertices, count, self.style.edges, &mut self.dice);
            }
        }
        Ok(rounds)
    }

    /// Fails at once if `count` rounds would use up the combinations of a `distinct`.
    fn ensure_enough_keys(&self, repetition: &Repetition, count: i128) -> Result<(), DeadEnd> {
        for part in &repetition.parts {
            let Part::Line(forms) = part else { continue };
            let [form] = &forms[..] else { continue };
            for key in form.distinct.iter().filter(|key| key.has_fixed_bounds) {
                let spans = key
                    .fields
                    .iter()
                    .flat_map(|&place| form.fields[place].span(&self.values));
                if spans.map(|span| span.count()).fold(1, i128::saturating_mul) < count {
                    let why = "there are too few values for every round to be distinct";
                    return Err(DeadEnd { at: key.at, why });
                }
            }
        }
        Ok(())
    }

    fn round(
        &mut self,
        repetition: &'a Repetition,
        rounds: &mut Rounds<'a>,
        own: Try,
    ) -> Result<(), Stop> {
        let start = self.text.len();
        rounds.sort_key = None;
        self.parts(&repetition.parts, rounds, own)?;
        if repetition.end.is_some() {
            let first_line = self.text[start..].lines().next();
            if first_line.is_none_or(|line| repetition.ends_at(line)) {
                let why = "a round of this cannot be told from the line that ends it";
                return Err(DeadEnd {
                    at: repetition.count.at,
                    why,
                }
                .into());
            }
        }
        Ok(rounds.spend(&self.values)?)
    }
}

/// Sorts the rounds that have a key. Each is a range of `text`, and whatever lies between them stays between them.
fn sort_rounds(text: &mut String, mut rounds: Vec<(Vec<Comparable>, Range<usize>)>) {
    let places = Vec::from_iter(rounds.iter().map(|(_, place)| place.clone()));
    let Some(first) = places.first() else { return };
    let start = first.start;
    let unsorted = text.split_off(start);
    let old = |range: Range<usize>| &unsorted[range.start - start..range.end - start];
    rounds
        .sort_unstable_by(|(a, a_place), (b, b_place)| (a, a_place.start).cmp(&(b, b_place.start)));
    let mut copied = start;
    for (place, (_, round)) in places.into_iter().zip(rounds) {
        *text += old(copied..place.start);
        *text += old(round);
        copied = place.end;
    }
    *text += &unsorted[copied - start..];
}
