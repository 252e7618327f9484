/// Draws one row of a triangle of this size on a blank `line`, as in `* *` -> `* *   * *`.
/// # Complexity
/// O(size) time, with one call for each level of the triangle.
pub fn draw(row: usize, size: usize, line: &mut [u8]) {
    let half = size / 2;
    if size == 3 {
        // The smallest triangle is given.
        line[..5].copy_from_slice([b"  *  ", b" * * ", b"*****"][row]);
    } else if row < half {
        // The upper half is one triangle of half the size, in the middle.
        draw(row, half, &mut line[half..]);
    } else {
        // The lower half is two of them, side by side. Each is `size - 1` cells wide.
        draw(row - half, half, line);
        line.copy_within(..size - 1, size);
    }
}
