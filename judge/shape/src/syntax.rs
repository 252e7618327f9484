//! A shape, once it is parsed. Each `at` is a place in the shape's text, for errors.

use super::error::DeadEnd;
use super::expression::{Bounds, Expression, Slot, Span};

#[derive(Debug)]
pub struct Shape {
    pub(super) text: String,
    pub(super) parts: Vec<Part>,
    /// By their slots. A value that the shape gives no name, such as a vertex, has one too.
    pub(super) names: Vec<Name>,
}

#[derive(Debug)]
pub struct Name {
    /// What reports call it, such as `n` or `len(s)`.
    pub label: String,
    pub role: Influence,
}

/// What else depends on a value. A search varies sizes apart from the other values.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Influence {
    Value,
    /// A size that bounds a value on a later line.
    Bound,
    /// A size that decides how long the input is.
    Count,
}

#[derive(Debug)]
pub enum Part {
    /// One line of the input, in any of these forms.
    Line(Vec<Form>),
    Repetition(Box<Repetition>),
}

/// What one line may hold, such as `a,b=1..9 if a!=b`.
#[derive(Debug, Default)]
pub struct Form {
    pub at: usize,
    pub fields: Vec<Field>,
    pub condition: Option<Condition>,
    /// Each of these differs from round to round.
    pub distinct: Vec<Key>,
    /// This never falls from one round to the next.
    pub sorted: Option<Key>,
}

#[derive(Debug)]
pub struct Condition {
    pub at: usize,
    pub text: String,
    pub expression: Expression,
}

/// The fields of a line that `distinct` or `sorted` is about.
#[derive(Debug)]
pub struct Key {
    pub at: usize,
    /// Their places in `Form::fields`.
    pub fields: Vec<usize>,
    /// Whether they are all single values, whose bounds are the same in every round.
    pub has_fixed_bounds: bool,
}

/// One value on a line, or an array of them.
#[derive(Debug)]
pub struct Field {
    pub slot: Slot,
    /// The bounds of its *number*: an integer itself, a decimal without its point, the place of a member in a set, or
    /// the length of a word.
    pub bounds: Bounds,
    pub kind: Kind,
    pub array: Option<Array>,
    /// Whether no space comes between it and the field before it.
    pub touches: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Integer,
    Decimal {
        places: u32,
    },
    /// The members are in order. Fixed text, such as `"push"`, is a set of one.
    Set(Vec<Member>),
    Word {
        /// In order, each once.
        letters: Vec<char>,
        may_be_empty: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub text: String,
    /// What its name stands for in an expression: an integer itself, or else the text's length.
    pub value: i128,
}

#[derive(Debug)]
pub struct Array {
    pub count: Bounds,
    pub is_distinct: bool,
    pub is_sorted: bool,
}

#[derive(Debug)]
pub struct Repetition {
    /// A range here is a count that the input does not state.
    pub count: Bounds,
    pub count_slot: Slot,
    /// The fixed line, such as `0 0`, that ends a repetition whose count is not stated.
    pub end: Option<String>,
    pub parts: Vec<Part>,
    pub sums: Vec<Sum>,
    pub graph: Option<Graph>,
}

/// `sum(TERM)<=LIMIT`
#[derive(Debug)]
pub struct Sum {
    pub at: usize,
    pub text: String,
    pub term: Expression,
    pub limit: Bounds,
}

/// The graph that has an edge for each round of a repetition.
#[derive(Debug)]
pub struct Graph {
    pub at: usize,
    /// The fields that hold an edge's two vertices.
    pub ends: [Slot; 2],
    pub vertices: Bounds,
    pub is_tree: bool,
    pub is_simple: bool,
    pub is_connected: bool,
    /// Whether it has no directed cycle, with each edge leading from its first vertex to its second.
    pub is_acyclic: bool,
}

/// A value in the form in which `distinct` and `sorted` compare it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Comparable {
    Number(i128),
    Text(String),
}

impl Shape {
    pub(super) fn role(&self, slot: Slot) -> Influence {
        self.names[slot].role
    }
}

impl Field {
    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word { .. })
    }

    /// Its text, if that is always the same.
    pub fn fixed_text(&self) -> Option<&str> {
        match (&self.kind, &self.array) {
            (Kind::Set(members), None) if members.len() == 1 => Some(&members[0].text),
            _ => None,
        }
    }

    /// Whether `sign` can be in one of its values, after the first character.
    pub fn may_go_on_with(&self, sign: char) -> bool {
        match &self.kind {
            Kind::Integer => sign.is_ascii_digit(),
            Kind::Decimal { .. } => sign.is_ascii_digit() || sign == '.',
            Kind::Set(members) => members
                .iter()
                .any(|member| member.text.chars().skip(1).any(|c| c == sign || c == ' ')),
            Kind::Word { letters, .. } => letters.contains(&sign),
        }
    }

    /// Appends the space that comes before a value, unless the value starts its line or touches the last one.
    pub fn separate(&self, text: &mut String) {
        if !self.touches && !text.is_empty() && !text.ends_with('\n') {
            text.push(' ');
        }
    }

    /// The numbers that it may have, given the `values` of the names before it.
    pub fn span(&self, values: &[i128]) -> Result<Span, DeadEnd> {
        match self.kind {
            Kind::Word { may_be_empty, .. } => self.bounds.lengths(values, (!may_be_empty).into()),
            _ => self.bounds.span(values),
        }
    }

    /// How many values it has, if it is an array.
    pub fn count(&self, values: &[i128]) -> Result<Option<i128>, DeadEnd> {
        match &self.array {
            Some(array) => Ok(Some(array.count.lengths(values, 0)?.most)),
            None => Ok(None),
        }
    }

    /// What its name stands for in an expression, when it has this `number`. An array's number is its count.
    pub fn value(&self, number: i128) -> i128 {
        match (&self.kind, &self.array) {
            (Kind::Set(members), None) => members[number as usize].value,
            _ => number,
        }
    }

    /// Appends the value that has this `number` to `text`. A word's letters are left to the caller.
    pub fn write(&self, number: i128, text: &mut String) {
        match &self.kind {
            Kind::Integer => text.push_str(itoa::Buffer::new().format(number)),
            Kind::Decimal { places } => {
                let sign = if number < 0 { "-" } else { "" };
                let whole = number.abs() / 10i128.pow(*places);
                let fraction = number.abs() % 10i128.pow(*places);
                let width = *places as usize;
                text.push_str(&format!("{sign}{whole}.{fraction:0width$}"));
            }
            Kind::Set(members) => text.push_str(&members[number as usize].text),
            Kind::Word { .. } => {}
        }
    }

    /// The whole field, which has this `number` and this `text`, for comparing with that of another round.
    pub fn comparable(&self, number: i128, text: &str) -> Comparable {
        if self.is_word() || self.array.is_some() {
            Comparable::Text(text.into())
        } else {
            Comparable::Number(number)
        }
    }
}

impl Key {
    /// Its part of a line, whose fields have these `values`.
    pub fn of(&self, values: &[Comparable]) -> Vec<Comparable> {
        let value = |&field: &usize| values[field].clone();
        self.fields.iter().map(value).collect()
    }
}

impl Form {
    pub fn has_keys(&self) -> bool {
        self.sorted.is_some() || !self.distinct.is_empty()
    }

    pub fn holds(&self, values: &[i128]) -> bool {
        let holds = |condition: &Condition| condition.expression.value(values) == Some(1);
        self.condition.as_ref().is_none_or(holds)
    }
}

impl Graph {
    /// Whether it is more than a list of pairs of vertices.
    pub fn has_promises(&self) -> bool {
        self.is_simple || self.is_connected || self.is_acyclic
    }
}

impl Repetition {
    /// Whether `line` is the one that ends it.
    pub fn ends_at(&self, line: &str) -> bool {
        let is_end = |end: &String| {
            end.split_ascii_whitespace()
                .eq(line.split_ascii_whitespace())
        };
        self.end.as_ref().is_some_and(is_end)
    }
}
