//! The Sierpinski triangle: one smaller triangle above two more.
//!
//! A row in the lower half of size 2s is a row of size s twice, 2s columns
//! apart. So a row grows from one row of the tile by doubling:
//!
//! ```text
//! row 10:  |* *|  ->  |* *   * *|  ->  |* *   * *   * *   * *|
//! ```

use crate::rows;
use crate::size::{SizeError, Sizes};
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
        rows::write(out, self.dimensions(), draw)
    }
}

fn draw(row: usize, line: &mut [u8]) {
    line.fill(b' ');
    let left = line.len() / 2 - row;
    let tile = ["*", "* *", "*****"][row % 3].as_bytes();
    let mut right = left + tile.len();
    line[left..right].copy_from_slice(tile);
    // Each bit of row / 3 says whether the row is in the lower half at one scale.
    let mut size = 3;
    while size <= row {
        if (row / size) % 2 == 1 {
            line.copy_within(left..right, left + 2 * size);
            right += 2 * size;
        }
        size *= 2;
    }
}
