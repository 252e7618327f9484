//! The choice of what to print about a pattern.

use crate::cell::{self, CellPosition};
use crate::pattern::Pattern;
use crate::{depth, trace};
use anyhow::{Result, bail};
use std::io::{self, Write};

#[derive(Clone, Copy)]
pub enum PatternView {
    /// The finished pattern.
    Finished,
    /// The pattern after this many levels.
    Depth(u32),
    /// The tree of calls, down to a level if one is given.
    Trace(Option<u32>),
    /// Why one cell is a star or a blank.
    Cell(CellPosition),
}

impl PatternView {
    /// Fails if the view does not apply to this pattern, such as a level that it does not have.
    pub fn check(self, pattern: Pattern) -> Result<()> {
        match self {
            Self::Finished => Ok(()),
            Self::Depth(depth) => depth::check(pattern, depth),
            Self::Trace(depth) => trace::check(pattern, depth),
            Self::Cell(cell) => cell::check(pattern, cell),
        }
    }

    /// Fails if the view is words, which cannot be saved as a picture.
    pub fn check_drawable(self) -> Result<()> {
        let flag = match self {
            Self::Finished | Self::Depth(_) => return Ok(()),
            Self::Trace(_) => "--trace",
            Self::Cell(_) => "--cell",
        };
        bail!("{flag} prints text, not a picture: name a file that does not end in .png")
    }

    /// The size of the text for a progress bar, or 0 for no bar if the size is not known.
    pub fn bytes(self, pattern: Pattern) -> u64 {
        match self {
            Self::Finished | Self::Depth(_) => pattern.bytes(),
            Self::Trace(_) | Self::Cell(_) => 0,
        }
    }

    pub fn write(self, pattern: Pattern, out: impl Write) -> io::Result<()> {
        match self {
            Self::Finished => pattern.write(out),
            Self::Depth(depth) => depth::write(pattern, depth, out),
            Self::Trace(depth) => trace::write(pattern, depth, out),
            Self::Cell(cell) => cell::write(pattern, cell, out),
        }
    }
}
