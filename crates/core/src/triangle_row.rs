//! A triangle is a smaller one above two more, so a row in its lower half is a
//! row of the smaller one twice. A row grows from the 3-row tile by doubling:
//! ```text
//! row 10:  |* *|  ->  |* *   * *|  ->  |* *   * *   * *   * *|
//! ```

/// Draws `row` on a line of 2N−1 cells that is blank, or has an earlier row on it.
/// # Complexity
/// O(N) time, in O(log N) copies.
pub fn draw(row: usize, line: &mut [u8]) {
    let left = line.len() / 2 - row;
    let tile = ["*", "* *", "*****"][row % 3].as_bytes();
    let mut right = left + tile.len();
    line[left..right].copy_from_slice(tile);
    let mut size = 3;
    while size <= row {
        // Is the row in the lower half of a triangle twice this size?
        if (row / size) % 2 == 1 {
            line[right..left + 2 * size].fill(b' ');
            line.copy_within(left..right, left + 2 * size);
            right += 2 * size;
        }
        size *= 2;
    }
}
