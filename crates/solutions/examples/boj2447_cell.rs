//! The carpet cell by cell, with no grid: O(N² log N) time and O(1) memory.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// A cell is blank if, at some scale, it lies in the centre block.
fn is_blank(row: usize, column: usize, n: usize) -> bool {
    let mut scale = 1;
    while scale < n {
        if (row / scale) % 3 == 1 && (column / scale) % 3 == 1 {
            return true;
        }
        scale *= 3;
    }
    false
}

fn print(n: usize, out: &mut impl Write) -> io::Result<()> {
    for row in 0..n {
        for column in 0..n {
            out.write_all(if is_blank(row, column, n) { b" " } else { b"*" })?;
        }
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
