//! A carpet is eight smaller ones round a blank centre, so its row is a smaller
//! one's three times, blank in the middle band. A row grows from one star:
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
        // Each base-3 digit of the row names its band at one scale.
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
