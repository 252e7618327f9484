use stars_core::{carpet_row, console};
use std::io::{self, BufWriter, Write};

/// The problem has N = 3^k with 1 ≤ k ≤ 7, and wants N rows of N cells.
fn main() {
    console::solve(3, 11, |n| {
        let mut out = BufWriter::with_capacity(128 * 1024, io::stdout().lock());
        let mut line = vec![b'\n'; n + 1]; // N cells, and the line end.
        for row in 0..n {
            carpet_row::draw(row, n, &mut line);
            out.write_all(&line)?;
        }
        out.flush()
    });
}
