//! The choice of what to print about a pattern.

use crate::depth;
use crate::pattern::Pattern;
use anyhow::Result;
use std::io::{self, Write};

#[derive(Clone, Copy)]
pub enum View {
    /// The finished pattern.
    Finished,
    /// The pattern after this many levels.
    Depth(u32),
}

impl View {
    /// Fails if the view does not apply to this pattern, such as a level that it does not have.
    pub fn check(self, pattern: Pattern) -> Result<()> {
        match self {
            Self::Finished => Ok(()),
            Self::Depth(depth) => depth::check(pattern, depth),
        }
    }

    pub fn write(self, pattern: Pattern, out: impl Write) -> io::Result<()> {
        match self {
            Self::Finished => pattern.write(out),
            Self::Depth(depth) => depth::write(pattern, depth, out),
        }
    }
}
