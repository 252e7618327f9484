//! The Sierpinski carpet: eight smaller carpets round a blank centre.

use crate::size::{SizeError, Sizes};
use crate::{carpet_row, rows};
use std::io::{self, BufRead, Write};

/// A carpet of a valid size: N rows of N characters.
///
/// # Constraints
/// N = 3^k with 1 ≤ k ≤ 12.
///
/// # Examples
/// ```
/// let mut text = Vec::new();
/// stars_core::carpet::Carpet::new(3)?.write(&mut text)?;
/// assert_eq!(text, b"***\n* *\n***\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carpet(usize);

const SIZES: Sizes = Sizes { base: 3, max_k: 11 };

impl Carpet {
    /// The carpet of size `n`.
    pub fn new(n: usize) -> Result<Self, SizeError> {
        SIZES.check(n).map(Self)
    }

    /// The carpet whose size is the only text in `input`, or `InvalidInput`.
    pub fn read(input: impl BufRead) -> io::Result<Self> {
        SIZES.read(input).map(Self)
    }

    /// Columns and rows, line ends not counted.
    pub fn dimensions(self) -> (usize, usize) {
        (self.0, self.0)
    }

    /// Writes every row, each with a line end.
    ///
    /// # Complexity
    /// O(N²) time and O(N) memory.
    pub fn write(self, out: impl Write) -> io::Result<()> {
        let (width, height) = self.dimensions();
        rows::write(out, width, height, carpet_row::draw)
    }
}
