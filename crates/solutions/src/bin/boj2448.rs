use stars_core::{console, rows, triangle_row};

/// The problem has N = 3·2^k with 0 ≤ k ≤ 10, and wants N rows padded to 2N−1 cells.
fn main() {
    // Larger triangles, up to k = 17, work too.
    console::solve(2, 17, |n| {
        rows::write(std::io::stdout().lock(), 2 * n - 1, n, triangle_row::draw)
    });
}
