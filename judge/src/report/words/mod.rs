//! The sentences for the values that the other modules make.

mod cause;
mod crash;
mod doubt;
mod ending;
mod extreme;
mod fault;
mod note;
mod refusal;

pub use cause::cause;
pub use crash::crash;
pub use ending::{ending, verdict};
pub use fault::compiler_message;
