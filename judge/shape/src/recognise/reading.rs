//! An input that fits its shape, taken apart.

use crate::expression::{Slot, Span};
use crate::syntax::{Field, Graph};
use std::ops::Range;

pub struct Reading<'a> {
    pub(crate) text: String,
    /// Every value, in the order of the input.
    pub(crate) tokens: Vec<Token<'a>>,
    /// One for each of the shape's parts.
    pub(crate) parts: Vec<ReadPart>,
}

pub struct Token<'a> {
    /// A token without a field stands for the count of a repetition that the input does not state.
    pub field: Option<&'a Field>,
    /// Its number, in the sense of `Field::bounds`.
    pub number: i128,
    /// The numbers that it could have had.
    pub span: Span,
    /// Its place in the input's text.
    pub text: Range<usize>,
}

pub enum ReadPart {
    Line {
        /// Which of the line's forms it has.
        form: usize,
        /// The tokens of each field.
        fields: Vec<Range<usize>>,
    },
    Rounds {
        /// The token of a count that the input does not state.
        count: Option<usize>,
        rounds: Vec<Round>,
        /// Where each round starts in the text, and where the last one ends.
        starts: Vec<usize>,
    },
}

pub struct Round {
    pub tokens: Range<usize>,
    pub parts: Vec<ReadPart>,
}

impl Token<'_> {
    pub fn slot(&self) -> Option<Slot> {
        self.field.map(|field| field.slot)
    }

    pub fn is_word(&self) -> bool {
        self.field.is_some_and(Field::is_word)
    }
}

impl Round {
    /// The places in `tokens` of the two vertices that it adds to `graph`.
    pub fn edge(&self, graph: &Graph, tokens: &[Token]) -> Option<[usize; 2]> {
        let mut own = self.tokens.clone();
        let first = own.find(|&token| tokens[token].slot() == Some(graph.ends[0]))?;
        Some([first, first + 1])
    }
}

/// An input that fits its shape, of which only the places of the outermost rounds are known.
pub struct Skeleton<'a>(pub(super) Reading<'a>);

impl Skeleton<'_> {
    /// The round at `place`, counted from 0, of the last outermost repetition that has `count` rounds. Returns the
    /// number of its first line, and its text.
    pub fn round(&self, place: usize, count: usize) -> Option<(usize, &str)> {
        let Reading { text, parts, .. } = &self.0;
        let round = parts.iter().rev().find_map(|part| match part {
            ReadPart::Rounds { starts, .. } if starts.len() == count + 1 => {
                starts.get(place..place + 2)
            }
            _ => None,
        })?;
        let line = 1 + text[..round[0]].matches('\n').count();
        Some((line, &text[round[0]..round[1]]))
    }
}
