//! Files that are written whole or not at all, and the cache.

mod batch;
pub(crate) mod cache;
mod lease;
pub(crate) mod made;
mod output;
pub(crate) mod stamp;

pub use batch::{Batch, ensure_free, remove, replace, was_being_moved};
pub use output::OutputFile;

use std::path::Path;

/// Whether both paths lead to one file or folder, which exists. A pipe is never opened, since that would wait for a writer.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let is_plain = |path: &Path| path.is_file() || path.is_dir();
    is_plain(a) && is_plain(b) && same_file::is_same_file(a, b).unwrap_or(false)
}
