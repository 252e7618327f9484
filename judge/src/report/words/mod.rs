//! The sentences for the values that the other modules make.

mod cause;
mod crash;
mod ending;
mod fault;
mod note;
mod provenance;

pub use cause::cause;
pub use crash::crash;
pub use ending::{ending, verdict};
pub use fault::compiler_message;
pub use note::note;
pub use provenance::provenance;
