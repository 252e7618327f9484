use stars_core::{carpet_row, console, console::read_size};
use std::io::{self, BufWriter, Write};

fn main() {
    console::exit_on_error(|| {
        let sizes: Vec<_> = (1..=12).map(|k| 3usize.pow(k)).collect(); // 3, 9, 27, ...
        let n = read_size(io::stdin(), &sizes)?;
        let mut out = BufWriter::with_capacity(128 * 1024, io::stdout().lock());
        let mut line = vec![b'\n'; n + 1]; // N cells, and the line end.
        for row in 0..n {
            carpet_row::draw(row, n, &mut line);
            out.write_all(&line)?;
        }
        out.flush()
    });
}
