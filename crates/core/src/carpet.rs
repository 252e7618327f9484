//! The Sierpinski carpet: eight smaller carpets round a blank centre.
//!
//! A row of size 3s is a row of size s three times over, with the middle copy
//! left blank in the middle band. So a row grows from one star by copying:
//!
//! ```text
//! row 3:  |*|  ->  |***|  ->  |***   ***|
//! ```

use crate::rows;
use crate::size::{SizeError, Sizes};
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
        rows::write(out, self.dimensions(), draw)
    }
}

fn draw(mut row: usize, line: &mut [u8]) {
    line[0] = b'*';
    let mut size = 1;
    while size < line.len() {
        // Each base-3 digit of the row names its band at one scale.
        if row % 3 == 1 {
            line[size..2 * size].fill(b' ');
        } else {
            line.copy_within(..size, size);
        }
        line.copy_within(..size, 2 * size);
        row /= 3;
        size *= 3;
    }
}
