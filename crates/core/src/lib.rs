//! The rows of the Sierpinski carpet and triangle, and the reading of N.
//!
//! Any row can be drawn on its own, so a pattern of size N needs O(N) memory.
//! `cargo xtask bundle` copies the modules that a solution reaches into its
//! submission, in the order below: keep ours to safe `std` and to Rust 1.63.

pub mod carpet_row;
pub mod triangle_row;

pub mod console;
