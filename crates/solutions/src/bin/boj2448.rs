use stars_core::{console, rows, triangle_row};

/// The problem has N = 3·2^k with 0 ≤ k ≤ 10, and wants N rows padded to 2N−1 cells.
fn main() {
    let growth = 2; // N starts at 3, and each triangle is twice as tall as the last.
    let most_steps = 17; // The problem needs 10 such steps. Larger triangles work too.
    console::solve(growth, most_steps, |n| {
        rows::write(std::io::stdout().lock(), 2 * n - 1, n, triangle_row::draw)
    });
}
