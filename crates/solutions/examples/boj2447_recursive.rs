//! The carpet by recursion, one row at a time: O(N²) time and O(N) memory.

use std::io::{self, BufWriter, Write};

/// Draws one row of a carpet of this size on `line`. Rows count from 0.
fn draw(row: usize, size: usize, line: &mut [u8]) {
    // The smallest carpet is one star.
    if size == 1 {
        line[0] = b'*';
        return;
    }
    // A larger one is 3 × 3 carpets a third its size, so a row crosses three of them.
    let third = size / 3;
    draw(row % third, third, line);
    line.copy_within(..third, third);
    line.copy_within(..third, 2 * third);
    // The one in the centre is blank.
    if row / third == 1 {
        line[third..2 * third].fill(b' ');
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut input = String::new();
    io::stdin().read_line(&mut input)?;
    let n: usize = input.trim().parse()?;
    if !(1..=12).any(|k| n == 3usize.pow(k)) {
        return Err("N must be one of 3, 9, 27, ... 3^12".into());
    }
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    let mut line = vec![b'\n'; n + 1];
    for row in 0..n {
        draw(row, n, &mut line);
        out.write_all(&line)?;
    }
    Ok(out.flush()?)
}
