//! The Sierpinski triangle: one smaller triangle above two more.

use crate::size::{SizeError, Sizes};
use crate::{rows, triangle_row};
use std::io::{self, BufRead, Write};

/// A triangle of a valid size: N rows, padded with spaces to 2N−1 characters.
///
/// # Constraints
/// N = 3·2^k with 0 ≤ k ≤ 17.
///
/// # Examples
/// ```
/// let mut text = Vec::new();
/// stars_core::triangle::Triangle::new(3)?.write(&mut text)?;
/// assert_eq!(text, b"  *  \n * * \n*****\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triangle(usize);

const SIZES: Sizes = Sizes { base: 2, max_k: 17 };

impl Triangle {
    /// The triangle of size `n`.
    pub fn new(n: usize) -> Result<Self, SizeError> {
        SIZES.check(n).map(Self)
    }

    /// The triangle whose size is the only text in `input`, or `InvalidInput`.
    pub fn read(input: impl BufRead) -> io::Result<Self> {
        SIZES.read(input).map(Self)
    }

    /// Columns and rows, line ends not counted.
    pub fn dimensions(self) -> (usize, usize) {
        (2 * self.0 - 1, self.0)
    }

    /// Writes every row, each with a line end.
    ///
    /// # Complexity
    /// O(N²) time and O(N) memory.
    pub fn write(self, out: impl Write) -> io::Result<()> {
        let (width, height) = self.dimensions();
        rows::write(out, width, height, triangle_row::draw)
    }
}
