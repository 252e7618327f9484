//! Shapes: one line, such as `n=1..1e5; a[n]=1..1e9`, that says what a legal input looks like.
//!
//! One shape generates inputs, recognises them and shrinks them. This crate knows no process or file.
//! docs/shapes.md teaches the language.

mod components;
mod error;
mod expression;
mod generate;
mod parse;
mod plan;
mod recognise;
mod shrink;
mod size;
mod syntax;
#[cfg(test)]
mod tests;

pub use error::ShapeError;
pub use generate::Style;
pub use plan::{Scale, USUAL_RUNS};
pub use recognise::{Reading, Skeleton};
pub use shrink::{Effort, Shrinker};
pub use size::InputSize;
pub use syntax::Shape;

/// An input is checked in memory, so callers leave a larger one alone.
pub const LARGEST_INPUT: u64 = 16 * stars_base::units::MB;
