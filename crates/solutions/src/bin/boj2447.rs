use stars_core::{carpet_row, console, rows};

/// The problem has N = 3^k with 1 ≤ k ≤ 7, and wants N rows of N cells.
fn main() {
    // Larger carpets, up to 3·3^11, work too.
    console::solve(3, 11, |n| {
        rows::write(std::io::stdout().lock(), n, n, carpet_row::draw)
    });
}
