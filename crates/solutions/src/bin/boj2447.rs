use stars_core::{carpet_row, console, rows};

/// The problem has N = 3^k with 1 ≤ k ≤ 7, and wants N rows of N cells.
fn main() {
    let growth = 3; // N starts at 3, and each carpet is three times as large as the last.
    let most_steps = 11; // The problem needs 6 such steps. Larger carpets work too.
    console::solve(growth, most_steps, |n| {
        rows::write(std::io::stdout().lock(), n, n, carpet_row::draw)
    });
}
