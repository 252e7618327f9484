//! Files that are written whole or not at all, and folders that clean up after themselves.

pub(crate) mod cache;
pub(crate) mod scratch;

pub use scratch::Scratch;
