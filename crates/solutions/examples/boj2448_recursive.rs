//! The triangle by recursion, one row at a time: O(N²) time and O(N) memory.

use std::io::{self, BufWriter, Write};

/// Draws one row of a triangle of this size on a blank `line`. Rows count from 0.
fn draw(row: usize, size: usize, line: &mut [u8]) {
    let half = size / 2;
    if size == 3 {
        // The smallest triangle is given.
        line[..5].copy_from_slice([b"  *  ", b" * * ", b"*****"][row]);
    } else if row < half {
        // The upper half is one triangle of half the size, in the middle.
        draw(row, half, &mut line[half..]);
    } else {
        // The lower half is two of them, side by side. Each is `size - 1` cells wide.
        draw(row - half, half, line);
        line.copy_within(..size - 1, size);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut input = String::new();
    io::stdin().read_line(&mut input)?;
    let n: usize = input.trim().parse()?;
    if !(0..=17).any(|k| n == 3 * 2usize.pow(k)) {
        return Err("N must be one of 3, 6, 12, ... 3*2^17".into());
    }
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    let mut line = vec![b'\n'; 2 * n];
    for row in 0..n {
        line[..2 * n - 1].fill(b' ');
        draw(row, n, &mut line);
        out.write_all(&line)?;
    }
    Ok(out.flush()?)
}
