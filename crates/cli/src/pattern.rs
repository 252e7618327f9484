//! Either pattern.

use stars_core::{carpet::Carpet, triangle::Triangle};
use std::fmt;
use std::io::{self, Write};

#[derive(Clone, Copy)]
pub enum Pattern {
    Carpet(Carpet),
    Triangle(Triangle),
}

impl Pattern {
    pub fn dimensions(self) -> (usize, usize) {
        match self {
            Self::Carpet(carpet) => carpet.dimensions(),
            Self::Triangle(triangle) => triangle.dimensions(),
        }
    }

    /// The size of the text.
    pub fn bytes(self) -> u64 {
        let (columns, rows) = self.dimensions();
        (columns as u64 + 1) * rows as u64
    }

    pub fn write(self, out: impl Write) -> io::Result<()> {
        match self {
            Self::Carpet(carpet) => carpet.write(out),
            Self::Triangle(triangle) => triangle.write(out),
        }
    }
}

/// The pattern as the command line names it, such as `carpet 27`.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, n) = self.dimensions();
        match self {
            Self::Carpet(_) => write!(f, "carpet {n}"),
            Self::Triangle(_) => write!(f, "triangle {n}"),
        }
    }
}
