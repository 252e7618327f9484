//! What the verbs do: values in, values out.

pub mod add;
mod case_maker;
pub mod fill;
pub mod listen;
mod save;
pub mod stress;

pub use case_maker::{CaseMaker, ensure_independent};
