//! What the verbs do: values in, values out.

pub mod add;
pub mod fill;
pub mod grade;
pub mod listen;
mod save;
pub mod stress;
mod tool;
pub mod verify;

pub use tool::{Tool, ensure_independent};
