use stars_core::{console, triangle_row};
use std::io::{self, BufWriter, Write};

/// The problem has N = 3·2^k with 0 ≤ k ≤ 10, and wants N rows padded to 2N−1 cells.
fn main() {
    console::solve(2, 17, |n| {
        let mut out = BufWriter::with_capacity(128 * 1024, io::stdout().lock());
        let mut line = vec![b'\n'; 2 * n]; // 2N−1 cells, and the line end.
        for row in 0..n {
            line[..2 * n - 1].fill(b' ');
            triangle_row::draw(row, n, &mut line);
            out.write_all(&line)?;
        }
        out.flush()
    });
}
