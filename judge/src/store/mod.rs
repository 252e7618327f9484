//! Files that are written whole or not at all, and folders that clean up after themselves.

mod batch;
pub(crate) mod cache;
mod lease;
pub(crate) mod made;
pub(crate) mod scratch;
pub(crate) mod stamp;

pub use batch::{Batch, ensure_free, remove, replace};
pub use scratch::Scratch;
pub(crate) use scratch::retry_while_in_use;
