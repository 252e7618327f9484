//! Files that are written whole or not at all, and the cache.

mod batch;
pub(crate) mod cache;
mod lease;
pub(crate) mod made;
pub(crate) mod stamp;

pub use batch::{Batch, ensure_free, remove, replace};
