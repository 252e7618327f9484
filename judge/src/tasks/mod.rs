//! Making cases: values in, values out.

pub mod add;
pub mod fill;
pub mod listen;
mod save;
pub mod stress;
mod tool;

pub use tool::{Tool, ensure_independent};
