//! What kind of input is asked for.

use crate::expression::Slot;

/// Every choice that makes one input of a shape. A shape and a style give one input, on every system.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub seed: u64,
    pub(crate) sizes: Sizes,
    pub(crate) held: Held,
    pub(crate) values: Values,
    pub(crate) edges: Edges,
    pub(crate) forms: Forms,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizes {
    Least,
    /// Each is random, up to about this.
    UpTo(i128),
    /// Each is as near to this as its bounds allow.
    At(i128),
}

/// The counts that stay at their least, whatever `Sizes` says. One round of many elements needs that, for example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Held {
    None,
    One(Slot),
    AllBut(Slot),
    /// This one is not at its least, but at half of what it could be.
    Half(Slot),
}

/// How a line that has several forms, such as the types of a query, takes one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forms {
    Mixed,
    /// Always the one at this place.
    Only(usize),
    /// The first in the first rounds, and so on to the last.
    InTurn,
}

/// How the values that are not sizes are chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Least,
    Greatest,
    /// Each is the least, the greatest or the one nearest to zero.
    Extreme,
    Random,
    /// From a few values near zero.
    Small,
    /// From three neighbouring values anywhere in the range, so that they collide.
    Narrow,
    /// From three values that lie far apart, so that they collide although they are large.
    Few,
    /// Just inside the bounds: low if the lower bound is fixed, and else high. `l=1..n r=l..n` becomes a wide range.
    Wide,
    Rising,
    Falling,
    /// A table falls with each row and each column, but for its last cell, which no walk downhill reaches.
    Slope,
    /// Random, and each word reads the same backwards.
    Palindrome,
}

/// The tree that a graph's first edges make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edges {
    Random,
    Path,
    Star,
    /// A path whose further edges are as short as they may be, so that it stays deep and has very many routes.
    Chain,
}

impl Style {
    /// This style, with every size as near to `size` as its bounds allow.
    pub fn at_size(self, size: i128) -> Self {
        Self {
            sizes: Sizes::At(size),
            ..self
        }
    }
}
