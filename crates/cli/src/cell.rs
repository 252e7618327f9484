//! `--cell`: the blocks that lead to one cell, and why it is a star or a blank.

use crate::block::{Block, Outline};
use crate::pattern::Pattern;
use crate::trace;
use anyhow::{Result, ensure};
use std::io::{self, Write};

/// A place in the output, counted from 0 as in the recursive calls.
#[derive(Clone, Copy)]
pub struct CellPosition {
    row: usize,
    column: usize,
}

/// Reads `LINE,COLUMN`, counted from 1 as the judge reports a wrong cell.
pub fn parse(text: &str) -> Result<CellPosition, &'static str> {
    const MALFORMED: &str = "give a line and a column with a comma between them, such as 5,14";
    let (line, column) = text.split_once(',').ok_or(MALFORMED)?;
    let line: usize = line.trim().parse().map_err(|_| MALFORMED)?;
    let column: usize = column.trim().parse().map_err(|_| MALFORMED)?;
    if line == 0 || column == 0 {
        return Err("lines and columns count from 1, so the first cell is 1,1");
    }
    Ok(CellPosition {
        row: line - 1,
        column: column - 1,
    })
}

/// The characters in a line of the judge's expected files, without the line end.
/// A triangle's line is 2N wide there, which is one more than `stars` prints.
fn expected_width(whole: Block) -> usize {
    match whole.outline {
        Outline::Square => whole.size,
        Outline::Triangle => 2 * whole.size,
    }
}

/// Fails if the cell is neither a character nor a line end of the judge's expected file.
pub fn check(pattern: Pattern, cell: CellPosition) -> Result<()> {
    let whole = Block::whole(pattern);
    let width = expected_width(whole);
    ensure!(
        cell.row < whole.size,
        "line {} is outside {pattern}: its lines are 1 to {}",
        cell.row + 1,
        whole.size
    );
    ensure!(
        cell.column <= width,
        "column {} is outside {pattern}: its columns are 1 to {width}, and {} is the line end",
        cell.column + 1,
        width + 1
    );
    Ok(())
}

/// Writes what is at a cell that has passed `check`, the calls that lead to it, and why.
pub fn write(pattern: Pattern, cell: CellPosition, mut out: impl Write) -> io::Result<()> {
    let whole = Block::whole(pattern);
    let path = blocks_around(whole, cell);
    let (content, reason) = match path.last() {
        None => explain_outside(whole, cell),
        Some(&block) if block.parts().is_empty() => explain_tile(block, cell),
        Some(&block) => explain_hole(block),
    };
    let CellPosition { row, column } = cell;
    writeln!(out, "Line {}, column {} is {content}.", row + 1, column + 1)?;
    if !path.is_empty() {
        writeln!(out)?;
        trace::write_legend(whole, &mut out)?;
        writeln!(
            out,
            "Counted that way, the cell is at row {row}, column {column}, in these blocks:"
        )?;
        for (level, &block) in path.iter().enumerate() {
            trace::write_call(block, level as u32, &mut out)?;
        }
    }
    writeln!(out, "\n{reason}")?;
    out.flush()
}

/// The blocks that contain the cell, from `block` down to the smallest.
fn blocks_around(block: Block, cell: CellPosition) -> Vec<Block> {
    if !block.columns_in(cell.row).contains(&cell.column) {
        return Vec::new();
    }
    let mut path = vec![block];
    for part in block.parts() {
        path.extend(blocks_around(part, cell));
    }
    path
}

/// What a cell that is in no block holds, and why.
fn explain_outside(whole: Block, cell: CellPosition) -> (&'static str, String) {
    let width = expected_width(whole);
    if cell.column == width {
        let reason =
            format!("A line of the judge's expected file has {width} characters, and then ends.");
        return ("the line end", reason);
    }
    // A carpet fills its lines, so only a triangle gets this far.
    if cell.column == width - 1 {
        let reason = format!(
            "It is padding, which no call draws. The triangle is 2N-1 = {} columns wide,\n\
             but the judge's expected files pad its lines to 2N = {width}.",
            width - 1
        );
        return ("a blank", reason);
    }
    let covered = whole.columns_in(cell.row);
    let side = if cell.column < covered.start {
        "left"
    } else {
        "right"
    };
    let reason = format!(
        "It is in the {side} margin, which no call draws. Counted from 1, this line's\n\
         first star is in column {} and its last star is in column {}.",
        covered.start + 1,
        covered.end
    );
    ("a blank", reason)
}

/// What a cell holds that is in `block` but in none of its parts, and why.
fn explain_hole(block: Block) -> (&'static str, String) {
    let hole = match block.outline {
        Outline::Square => "the centre square",
        Outline::Triangle => "the upside-down triangle in the middle",
    };
    let reason = format!(
        "The block of size {} splits into {} parts, and the cell is in none of them.\n\
         It is in {hole}, which no call draws.",
        block.size,
        block.parts().len()
    );
    ("a blank", reason)
}

/// What a cell of the smallest block holds, and why.
fn explain_tile(block: Block, cell: CellPosition) -> (&'static str, String) {
    let down = cell.row - block.row;
    let across = cell.column - block.columns_in(cell.row).start;
    let is_star = block.tile()[down].as_bytes()[across] == b'*';
    let content = if is_star { "a star" } else { "a blank" };
    let reason = match block.outline {
        Outline::Square => "A block of size 1 is the base case: it draws one star.".to_owned(),
        Outline::Triangle => format!(
            "A block of size 3 is the base case: it draws the tile. The cell is in brackets:{}",
            tile_with_brackets(block, down, across)
        ),
    };
    (content, reason)
}

/// The triangle's tile, three characters to a cell, with brackets round one cell.
/// Each row starts a new line.
fn tile_with_brackets(block: Block, down: usize, across: usize) -> String {
    let mut picture = String::new();
    for (row, tile_row) in block.tile().iter().enumerate() {
        let mut line = String::new();
        for (column, character) in tile_row.chars().enumerate() {
            if row == down && column == across {
                line += &format!("[{character}]");
            } else {
                line += &format!(" {character} ");
            }
        }
        picture += format!("\n{line:^15}").trim_end();
    }
    picture
}
