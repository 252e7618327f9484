//! The Sierpinski [`carpet`] and [`triangle`] as streams of text rows.
//!
//! Any row can be drawn on its own, so a pattern of size N needs O(N) memory.
//! The solutions use only the leaves: a row's `draw`, [`console`] and [`rows`].
//! `cargo xtask bundle` copies the modules that a solution reaches into its
//! submission, in the order below: keep ours to safe `std` and to Rust 1.63.

pub mod carpet;
pub mod exit;
pub mod size;
pub mod triangle;

pub mod carpet_row;
pub mod triangle_row;

pub mod console;
pub mod rows;
