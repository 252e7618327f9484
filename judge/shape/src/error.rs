//! A mistake in a shape, with a caret under it.

use std::fmt;
use unicode_width::UnicodeWidthStr;

/// How many characters of the shape are shown on each side of the caret.
const CONTEXT: usize = 48;

#[derive(Debug)]
pub struct ShapeError {
    message: String,
    /// The mistake's line in the shape, in two parts: before the mistake, and from it on.
    before: String,
    after: String,
}

impl ShapeError {
    /// The mistake that `message` describes, at the byte `at` of `shape`.
    pub(super) fn new(shape: &str, at: usize, message: impl Into<String>) -> Self {
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let is_in_line = |c: &char| *c != '\n';
        let (before, after) = shape.split_at(at);
        let before = before.chars().rev().take_while(is_in_line).take(CONTEXT);
        let after = after.chars().take_while(is_in_line).take(CONTEXT);
        Self {
            message: message.into(),
            before: Vec::from_iter(before.map(visible)).iter().rev().collect(),
            after: after.map(visible).collect(),
        }
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = " ".repeat(self.before.width());
        let Self {
            message,
            before,
            after,
        } = self;
        write!(f, "{message}\n  {before}{after}\n  {indent}^")
    }
}

impl std::error::Error for ShapeError {}

/// Why no value fits at the byte `at` of the shape, given the values before it. With other values, one may.
#[derive(Clone, Copy, Debug)]
pub struct DeadEnd {
    pub at: usize,
    pub why: &'static str,
}
