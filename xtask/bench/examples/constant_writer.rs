//! The benchmark's floor: `constant_writer TOTAL PIECE` only writes bytes.

use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1).map(|arg| arg.parse::<usize>());
    let mut left = args.next().ok_or("give TOTAL")??;
    // Stdout passes on at once whatever ends in a line end.
    let piece = vec![b'\n'; args.next().ok_or("give PIECE")??];
    let mut out = io::stdout().lock();
    while left > 0 {
        let count = left.min(piece.len());
        out.write_all(&piece[..count])?;
        left -= count;
    }
    Ok(())
}
