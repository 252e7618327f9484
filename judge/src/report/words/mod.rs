//! The sentences for the values that the other modules make.

mod cause;
mod claim;
mod compiler;
mod crash;
mod doubt;
mod ending;
mod extreme;
mod fault;
mod note;
mod refusal;

pub use cause::cause;
pub use claim::false_claim;
pub use compiler::placed_error;
pub use crash::crash;
pub use ending::{ending, verdict};
pub use fault::compiler_message;
