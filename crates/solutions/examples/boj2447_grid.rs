//! The carpet by recursion on a grid: O(N²) time and memory.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Marks the carpet whose top left corner is at (`top`, `left`).
fn mark(grid: &mut [Vec<u8>], top: usize, left: usize, size: usize) {
    if size == 1 {
        grid[top][left] = b'*';
        return;
    }
    let third = size / 3;
    for down in 0..3 {
        for across in 0..3 {
            if (down, across) != (1, 1) {
                mark(grid, top + down * third, left + across * third, third);
            }
        }
    }
}

fn print(n: usize, out: &mut impl Write) -> io::Result<()> {
    let mut grid = vec![vec![b' '; n]; n];
    mark(&mut grid, 0, 0, n);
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
    let Some(n) = n.filter(|&n| (0..9).any(|k| n == 3 * 3usize.pow(k))) else {
        eprintln!("N must be a power of 3, from 3 to 19683");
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
