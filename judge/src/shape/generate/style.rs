//! What kind of input is asked for.

use crate::shape::expression::Slot;

/// The same style gives the same input on every system.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub seed: u64,
    pub(in crate::shape) sizes: Sizes,
    /// A size that stays at its least, whatever `sizes` says. One round of many elements needs that, for example.
    pub(in crate::shape) held: Option<Slot>,
    pub(in crate::shape) values: Values,
    pub(in crate::shape) edges: Edges,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizes {
    Least,
    /// Each is random, up to about this.
    UpTo(i128),
    /// Each is as near to this as its bounds allow.
    At(i128),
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
    Rising,
    Falling,
}

/// The tree that a graph's first edges make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edges {
    Random,
    Path,
    Star,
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
