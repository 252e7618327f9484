//! The Sierpinski [`carpet`] and [`triangle`] as streams of text rows.
//!
//! Any row can be drawn on its own, so a pattern of size N needs O(N) memory.
//! `cargo xtask bundle` copies the modules that a solution reaches into its
//! submission: keep them to safe `std` and to what Rust 1.63 compiles.

pub mod carpet;
pub mod exit;
mod rows;
pub mod size;
pub mod triangle;
