/// Draws one row of a carpet of this size on `line`, as in `*` -> `***` -> `***   ***`.
/// # Complexity
/// O(size) time, with one call for each level of the carpet.
pub fn draw(row: usize, size: usize, line: &mut [u8]) {
    // The smallest carpet is one star.
    if size == 1 {
        line[0] = b'*';
        return;
    }
    // A larger one is 3 × 3 carpets a third its size, so a row crosses three of them.
    let third = size / 3;
    draw(row % third, third, line);
    line.copy_within(..third, third);
    line.copy_within(..third, 2 * third);
    // The one in the centre is blank.
    if row / third == 1 {
        line[third..2 * third].fill(b' ');
    }
}
