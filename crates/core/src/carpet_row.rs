//! A carpet is eight smaller ones round a blank centre. So a row is a smaller carpet's
//! row three times, or twice with a gap if it crosses the centre. It grows from one star:
//! ```text
//! row 3:  |*|  ->  |***|  ->  |***   ***|
//! ```

/// Draws `row` on a line of N cells.
/// # Complexity
/// O(N) time, in O(log N) copies.
pub fn draw(mut row: usize, line: &mut [u8]) {
    line[0] = b'*';
    let mut size = 1;
    while size < line.len() {
        // At this size, `row % 3` is 0 in the top band of blocks and 1 in the middle band.
        if row % 3 == 1 {
            line[size..2 * size].fill(b' ');
        } else {
            line.copy_within(..size, size);
        }
        line.copy_within(..size, 2 * size);
        row /= 3;
        size *= 3;
    }
}
