use stars_core::{console, console::read_size, triangle_row};
use std::io::{self, BufWriter, Write};

fn main() {
    console::exit_on_error(|| {
        let sizes: Vec<_> = (0..=17).map(|k| 3 * 2usize.pow(k)).collect(); // 3, 6, 12, ...
        let n = read_size(io::stdin(), &sizes)?;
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
