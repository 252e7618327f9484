//! Either pattern.

use stars_core::{carpet_row, triangle_row};
use std::fmt;
use std::io::{self, BufWriter, Write};

/// A pattern and its size N, which `size` has checked.
#[derive(Clone, Copy)]
pub enum Pattern {
    Carpet(usize),
    Triangle(usize),
}

impl Pattern {
    /// Columns and rows, line ends not counted.
    pub fn dimensions(self) -> (usize, usize) {
        match self {
            Self::Carpet(n) => (n, n),
            Self::Triangle(n) => (2 * n - 1, n),
        }
    }

    /// The size of the text.
    pub fn bytes(self) -> u64 {
        let (columns, rows) = self.dimensions();
        (columns as u64 + 1) * rows as u64
    }

    /// Writes every row, each with a line end, in O(N²) time and O(N) memory.
    pub fn write(self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(128 * 1024, out);
        let (width, height) = self.dimensions();
        let mut line = vec![b'\n'; width + 1];
        for row in 0..height {
            line[..width].fill(b' ');
            match self {
                Self::Carpet(n) => carpet_row::draw(row, n, &mut line),
                Self::Triangle(n) => triangle_row::draw(row, n, &mut line),
            }
            out.write_all(&line)?;
        }
        out.flush()
    }
}

/// The pattern as the command line names it, such as `carpet 27`.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Carpet(n) => write!(f, "carpet {n}"),
            Self::Triangle(n) => write!(f, "triangle {n}"),
        }
    }
}
