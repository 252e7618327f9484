//! How a pattern splits into smaller blocks.
//!
//! A block is one call of `mark` in the textbook solutions, `boj2447_grid.rs` and
//! `boj2448_grid.rs`. Rows and columns count from 0, as they do there.

use crate::pattern::Pattern;
use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Outline {
    Square,
    Triangle,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub outline: Outline,
    /// Which part of the larger block this is, such as "top left".
    pub name: &'static str,
    /// The block's first row.
    pub row: usize,
    /// The column of a square's left edge, or of a triangle's apex.
    pub column: usize,
    /// The number of rows.
    pub size: usize,
}

impl Block {
    /// The block of the first call, which covers the whole pattern.
    pub fn whole(pattern: Pattern) -> Self {
        let (_, size) = pattern.dimensions();
        let (outline, column) = match pattern {
            Pattern::Carpet(_) => (Outline::Square, 0),
            Pattern::Triangle(_) => (Outline::Triangle, size - 1),
        };
        Self {
            outline,
            name: "whole",
            row: 0,
            column,
            size,
        }
    }

    /// The smaller blocks that this one splits into, in the order of the calls.
    /// The smallest block has no parts: it is drawn from its `tile`.
    pub fn parts(self) -> Vec<Block> {
        if self.size == self.tile().len() {
            return Vec::new();
        }
        let Self {
            outline,
            row,
            column,
            ..
        } = self;
        let size = match outline {
            Outline::Square => self.size / 3,
            Outline::Triangle => self.size / 2,
        };
        let part = |name, row, column| Block {
            outline,
            name,
            row,
            column,
            size,
        };
        match outline {
            Outline::Square => vec![
                part("top left", row, column),
                part("top middle", row, column + size),
                part("top right", row, column + 2 * size),
                part("middle left", row + size, column),
                part("middle right", row + size, column + 2 * size),
                part("bottom left", row + 2 * size, column),
                part("bottom middle", row + 2 * size, column + size),
                part("bottom right", row + 2 * size, column + 2 * size),
            ],
            Outline::Triangle => vec![
                part("top", row, column),
                part("bottom left", row + size, column - size),
                part("bottom right", row + size, column + size),
            ],
        }
    }

    /// The rows of the smallest block, each from its first star to its last.
    pub fn tile(self) -> &'static [&'static str] {
        match self.outline {
            Outline::Square => &["*"],
            Outline::Triangle => &["*", "* *", "*****"],
        }
    }

    /// The columns that the block covers in a row of the pattern, holes included.
    /// The range is empty if the row is above or below the block.
    pub fn columns_in(self, row: usize) -> Range<usize> {
        if row < self.row || row >= self.row + self.size {
            return 0..0;
        }
        let down = row - self.row;
        match self.outline {
            Outline::Square => self.column..self.column + self.size,
            Outline::Triangle => self.column - down..self.column + down + 1,
        }
    }

    /// The number of levels that turn this block from a solid shape into the finished pattern.
    pub fn levels(self) -> u32 {
        if let Some(part) = self.parts().first() {
            return 1 + part.levels();
        }
        match self.outline {
            // A solid square of size 1 is a star already.
            Outline::Square => 0,
            // A solid triangle of size 3 still lacks the hole in its tile.
            Outline::Triangle => 1,
        }
    }
}
