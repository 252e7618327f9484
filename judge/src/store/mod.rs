//! Files that are written whole or not at all, and the cache.

mod batch;
pub(crate) mod cache;
mod lease;
pub(crate) mod made;
pub(crate) mod stamp;

pub use batch::{Batch, ensure_free, remove, replace};

use std::path::Path;

/// Whether both paths lead to one file, which exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or(false)
}
