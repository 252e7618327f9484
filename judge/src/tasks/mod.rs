//! What the verbs do: values in, values out.

pub mod add;
pub mod brief;
pub mod bundle;
pub mod fill;
#[cfg(feature = "program")]
pub mod grade;
pub mod listen;
mod save;
pub mod stress;
pub mod template;
pub mod verify;
