//! The recursions of `boj2447_grid.rs` and `boj2448_grid.rs`, as lists of their calls.

pub struct TextbookCall {
    pub level: usize,
    pub row: usize,
    pub column: usize,
    pub size: usize,
}

impl TextbookCall {
    /// The call as `stars` prints it, without the name of its block.
    pub fn line(&self) -> String {
        let indent = "  ".repeat(self.level);
        format!(
            "{indent}row {}, column {}, size {}",
            self.row, self.column, self.size
        )
    }
}

/// Every call for the pattern `name` of size `n`, in the order in which they are made.
pub fn calls(name: &str, n: usize) -> Vec<TextbookCall> {
    let mut calls = Vec::new();
    if name == "carpet" {
        carpet(&mut calls, 0, 0, 0, n);
    } else {
        triangle(&mut calls, 0, 0, n - 1, n);
    }
    calls
}

fn carpet(calls: &mut Vec<TextbookCall>, level: usize, row: usize, column: usize, size: usize) {
    calls.push(TextbookCall {
        level,
        row,
        column,
        size,
    });
    if size == 1 {
        return;
    }
    let third = size / 3;
    for down in 0..3 {
        for across in 0..3 {
            if (down, across) != (1, 1) {
                carpet(
                    calls,
                    level + 1,
                    row + down * third,
                    column + across * third,
                    third,
                );
            }
        }
    }
}

fn triangle(calls: &mut Vec<TextbookCall>, level: usize, row: usize, column: usize, size: usize) {
    calls.push(TextbookCall {
        level,
        row,
        column,
        size,
    });
    if size == 3 {
        return;
    }
    let half = size / 2;
    triangle(calls, level + 1, row, column, half);
    triangle(calls, level + 1, row + half, column - half, half);
    triangle(calls, level + 1, row + half, column + half, half);
}
