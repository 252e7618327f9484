//! `--depth`: the pattern as it looks when the recursion stops early.

use crate::block::Block;
use crate::pattern::Pattern;
use anyhow::{Result, ensure};
use std::io::{self, BufWriter, Write};

/// Reads the K of `--depth K`.
pub fn parse(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .map_err(|_| "K is a number of levels, such as 0, 1 or 2")
}

/// Fails if the pattern has fewer than `depth` levels.
pub fn check(pattern: Pattern, depth: u32) -> Result<()> {
    let last = Block::whole(pattern).levels();
    ensure!(
        depth <= last,
        "{pattern} has no level {depth}: --depth goes from 0 to {last}"
    );
    Ok(())
}

/// Writes the pattern after `depth` levels, with the blocks that are not yet split solid.
///
/// # Complexity
/// O(N²) time and O(N) memory. A row takes O(log N) copies.
pub fn write(pattern: Pattern, depth: u32, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 * 1024, out);
    let (width, height) = pattern.dimensions();
    let mut line = Vec::new();
    for row in 0..height {
        line.clear();
        line.resize(width, b' ');
        draw_row(Block::whole(pattern), depth, row, &mut line);
        line.push(b'\n');
        out.write_all(&line)?;
    }
    out.flush()
}

/// Draws the block's share of a row that passes through it, on a blank line.
fn draw_row(block: Block, levels_left: u32, row: usize, line: &mut [u8]) {
    if levels_left == 0 {
        line[block.columns_in(row)].fill(b'*');
        return;
    }
    let mut parts = block.parts();
    if parts.is_empty() {
        let tile_row = block.tile()[row - block.row];
        line[block.columns_in(row)].copy_from_slice(tile_row.as_bytes());
        return;
    }
    // The parts that the row passes through all look alike, so draw one and copy it.
    parts.retain(|part| !part.columns_in(row).is_empty());
    if let Some((first, others)) = parts.split_first() {
        draw_row(*first, levels_left - 1, row, line);
        for other in others {
            line.copy_within(first.columns_in(row), other.columns_in(row).start);
        }
    }
}
