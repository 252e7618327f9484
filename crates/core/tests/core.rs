//! Drawing rows, against rules that decide each cell without recursion, and reading N.

use stars_core::{carpet_row, console::read_size, triangle_row};
use std::io::{self, ErrorKind, Read};

/// Every row of a small pattern. Of a large one, rows from all over it, and the last.
fn rows_to_try(size: usize) -> impl Iterator<Item = usize> {
    let step = if size < 1000 { 1 } else { size / 7 + 1 };
    (0..size).step_by(step).chain([size - 1])
}

/// A cell is blank if its row and its column have a 1 at the same place in base 3.
fn is_carpet_star(row: usize, column: usize) -> bool {
    let mut places = (0..12).map(|k| 3usize.pow(k));
    !places.any(|place| row / place % 3 == 1 && column / place % 3 == 1)
}

/// The tiles, 6 columns apart, stand where Pascal's triangle has odd numbers.
fn is_triangle_star(row: usize, column: usize, size: usize) -> bool {
    let tile_row = row / 3;
    let Some(from_left) = column.checked_sub(size - 3 * (tile_row + 1)) else {
        return false;
    };
    let tile = from_left / 6;
    let is_odd = tile & tile_row == tile;
    is_odd && [b"  *   ", b" * *  ", b"***** "][row % 3][from_left % 6] == b'*'
}

fn cell(is_star: bool) -> u8 {
    if is_star {
        b'*'
    } else {
        b' '
    }
}

#[test]
fn a_carpets_row_replaces_the_line_and_leaves_its_end() {
    for size in (1..=12).map(|k| 3usize.pow(k)) {
        for row in rows_to_try(size) {
            let mut line = vec![b'?'; size + 1];
            carpet_row::draw(row, size, &mut line);
            let cells = (0..size).map(|column| cell(is_carpet_star(row, column)));
            assert!(cells.chain([b'?']).eq(line), "size {size}, row {row}");
        }
    }
}

#[test]
fn a_triangles_row_is_drawn_on_a_blank_line_and_leaves_its_end() {
    for size in (0..=17).map(|k| 3 << k) {
        let width = 2 * size - 1;
        for row in rows_to_try(size) {
            let mut line = vec![b' '; width];
            line.push(b'?');
            triangle_row::draw(row, size, &mut line);
            let cells = (0..width).map(|column| cell(is_triangle_star(row, column, size)));
            assert!(cells.chain([b'?']).eq(line), "size {size}, row {row}");
        }
    }
}

/// Gives its bytes one at a time, as a slow pipe may.
struct SlowPipe<'a>(&'a [u8]);

impl Read for SlowPipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn n_may_arrive_a_byte_at_a_time() {
    let input = SlowPipe("\u{feff}\r\n 27\r\n".as_bytes());
    assert_eq!(read_size(input, &[3, 27]).unwrap(), 27);
}

#[test]
fn the_input_must_be_shorter_than_4_kb() {
    let read = |length: usize| read_size(format!("{:>length$}", 3).as_bytes(), &[3]);
    assert_eq!(read(4095).unwrap(), 3);
    assert_eq!(read(4096).unwrap_err().kind(), ErrorKind::InvalidInput);
}
