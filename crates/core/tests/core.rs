use stars_core::{carpet::Carpet, triangle::Triangle};
use std::io::{self, BufReader, ErrorKind, Write};

#[test]
fn exactly_the_listed_sizes_are_valid() {
    let candidates = || (0..600_000).chain([3 << 18, 3usize.pow(13), usize::MAX]);
    let carpets: Vec<_> = candidates().filter(|&n| Carpet::new(n).is_ok()).collect();
    assert_eq!(carpets, Vec::from_iter((1..=12).map(|k| 3usize.pow(k))));
    let triangles: Vec<_> = candidates().filter(|&n| Triangle::new(n).is_ok()).collect();
    assert_eq!(triangles, Vec::from_iter((0..=17).map(|k| 3 << k)));
}

#[test]
fn a_refusal_names_the_nearest_sizes_and_the_valid_ones() {
    assert_eq!(
        Triangle::new(10).unwrap_err().to_string(),
        "10 falls between 6 and 12: N must be one of 3, 6, 12, ... 393216 (3*2^k)"
    );
}

#[test]
fn n_may_arrive_a_byte_at_a_time() {
    let input = BufReader::with_capacity(1, "\u{feff}\r\n 27\r\n".as_bytes());
    assert_eq!(Carpet::read(input).ok(), Carpet::new(27).ok());
}

#[test]
fn endless_input_is_refused() {
    for byte in [b' ', b'\n', b'3', b'0', 0] {
        let error = Carpet::read(BufReader::new(io::repeat(byte))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn the_largest_sizes_stream_their_first_rows() {
    let mut start = vec![0; 3_000_000];
    let full = Carpet::new(531_441)
        .unwrap()
        .write(&mut start[..])
        .unwrap_err();
    assert_eq!(full.kind(), ErrorKind::WriteZero);
    let rows = ["***", "* *", "***", "***   ***"].map(|cell| cell.repeat(531_441 / cell.len()));
    assert!(start.starts_with(rows.join("\n").as_bytes()));

    Triangle::new(393_216)
        .unwrap()
        .write(&mut start[..])
        .unwrap_err();
    let rows = ["*", "* *", "*****"].map(|row| {
        let margin = " ".repeat((786_431 - row.len()) / 2);
        format!("{margin}{row}{margin}\n")
    });
    assert!(start.starts_with(rows.concat().as_bytes()));
}

#[test]
fn no_earlier_row_shows_through_where_lines_are_about_as_long_as_a_write() {
    for n in [12_288, 24_576, 49_152] {
        let mut text = vec![0; 2 * n * 100];
        Triangle::new(n).unwrap().write(&mut text[..]).unwrap_err();
        for (row, line) in text.chunks(2 * n).enumerate() {
            let mut fresh = vec![b' '; 2 * n - 1];
            stars_core::triangle_row::draw(row, &mut fresh);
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
    let carpet = Carpet::new(729).unwrap();
    carpet.write(&mut fitful).unwrap();
    carpet.write(&mut plain).unwrap();
    assert!(fitful.0 == plain);
}
