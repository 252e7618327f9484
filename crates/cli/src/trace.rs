//! `--trace`: the tree of calls that the textbook recursion makes.

use crate::block::{Block, Outline};
use crate::depth;
use crate::pattern::Pattern;
use anyhow::{Result, bail};
use std::io::{self, BufWriter, Write};

/// The most calls that are printed without `--depth`. The help of `--trace` states this number.
const MAX_CALLS: u64 = 1000;

/// Fails if `depth` is no level of the pattern, or if there is no `depth` and the tree is large.
pub fn check(pattern: Pattern, depth: Option<u32>) -> Result<()> {
    if let Some(depth) = depth {
        return depth::check(pattern, depth);
    }
    let whole = Block::whole(pattern);
    let calls = count_calls(whole, whole.levels());
    if calls <= MAX_CALLS {
        return Ok(());
    }
    let mut fitting_depth = 0;
    while count_calls(whole, fitting_depth + 1) <= MAX_CALLS {
        fitting_depth += 1;
    }
    let fitting_calls = count_calls(whole, fitting_depth);
    bail!(
        "{pattern} makes {calls} calls, and --trace alone prints at most {MAX_CALLS}: \
         add --depth {fitting_depth} to see {fitting_calls} of them"
    )
}

/// Counts the call for `block` and the calls up to `levels_left` levels below it.
fn count_calls(block: Block, levels_left: u32) -> u64 {
    let parts = block.parts();
    if levels_left == 0 || parts.is_empty() {
        return 1;
    }
    // Every part makes as many calls as the first.
    1 + parts.len() as u64 * count_calls(parts[0], levels_left - 1)
}

/// Writes a line for each call, down to level `depth` if there is one.
pub fn write(pattern: Pattern, depth: Option<u32>, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let whole = Block::whole(pattern);
    write_legend(whole, &mut out)?;
    write_tree(whole, 0, depth.unwrap_or(whole.levels()), &mut out)?;
    out.flush()
}

fn write_tree(block: Block, level: u32, depth: u32, out: &mut impl Write) -> io::Result<()> {
    write_call(block, level, out)?;
    if level < depth {
        for part in block.parts() {
            write_tree(part, level + 1, depth, out)?;
        }
    }
    Ok(())
}

/// Writes the line that says what the row and the column of a call mean.
pub fn write_legend(block: Block, out: &mut impl Write) -> io::Result<()> {
    let anchor = match block.outline {
        Outline::Square => "top left corner",
        Outline::Triangle => "apex",
    };
    writeln!(
        out,
        "Rows and columns count from 0, and give each block's {anchor}."
    )
}

/// Writes the line of one call, indented by its level.
pub fn write_call(block: Block, level: u32, out: &mut impl Write) -> io::Result<()> {
    let indent = "  ".repeat(level as usize);
    let Block {
        row,
        column,
        size,
        name,
        ..
    } = block;
    writeln!(
        out,
        "{indent}row {row}, column {column}, size {size} ({name})"
    )
}
