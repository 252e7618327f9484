//! The triangle by recursion on a grid: O(N²) time and memory.
//!
//! Rows are 2N wide, as in the online judge's data.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

const TILE: [&[u8; 5]; 3] = [b"  *  ", b" * * ", b"*****"];

/// Marks the triangle whose apex is at (`top`, `centre`).
fn mark(grid: &mut [Vec<u8>], top: usize, centre: usize, size: usize) {
    if size == 3 {
        for (row, tile) in grid[top..].iter_mut().zip(TILE) {
            row[centre - 2..=centre + 2].copy_from_slice(tile);
        }
        return;
    }
    let half = size / 2;
    mark(grid, top, centre, half);
    mark(grid, top + half, centre - half, half);
    mark(grid, top + half, centre + half, half);
}

fn print(n: usize, out: &mut impl Write) -> io::Result<()> {
    let mut grid = vec![vec![b' '; 2 * n]; n];
    mark(&mut grid, 0, n - 1, n);
    for row in grid {
        out.write_all(&row)?;
        out.write_all(b"\n")?;
    }
    out.flush()
}

fn main() -> ExitCode {
    let mut line = String::new();
    let n = io::stdin().read_line(&mut line).ok();
    let n = n.and_then(|_| line.trim().parse().ok());
    let Some(n) = n.filter(|&n| (0..13).any(|k| n == 3usize << k)) else {
        eprintln!("N must be 3 times a power of 2, from 3 to 12288");
        return ExitCode::from(2);
    };
    match print(n, &mut BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
