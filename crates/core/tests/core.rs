use stars_core::{carpet_row, rows, triangle_row};
use std::io::{self, ErrorKind, Write};

#[test]
fn no_earlier_row_shows_through_where_lines_are_about_as_long_as_a_write() {
    for n in [12_288, 24_576, 49_152] {
        let mut text = vec![0; 2 * n * 100];
        rows::write(&mut text[..], 2 * n - 1, n, triangle_row::draw).unwrap_err();
        for (row, line) in text.chunks(2 * n).enumerate() {
            let mut fresh = vec![b' '; 2 * n - 1];
            triangle_row::draw(row, &mut fresh);
            assert!(line[..2 * n - 1] == fresh, "N = {n}, row {row}");
        }
    }
}

/// Takes a little at a time, and is interrupted on every third call.
struct Fitful(Vec<u8>, usize);

impl Write for Fitful {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1 += 1;
        match self.1 % 3 {
            1 => Err(ErrorKind::Interrupted.into()),
            _ => self.0.write(&bytes[..bytes.len().min(1001)]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn short_and_interrupted_writes_lose_nothing() {
    let (mut fitful, mut plain) = (Fitful(Vec::new(), 0), Vec::new());
    rows::write(&mut fitful, 729, 729, carpet_row::draw).unwrap();
    rows::write(&mut plain, 729, 729, carpet_row::draw).unwrap();
    assert!(fitful.0 == plain);
}
