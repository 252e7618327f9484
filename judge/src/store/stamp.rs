//! Noticing that a file has changed, without reading it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

/// How some paths looked, each when it was first added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stamps(HashMap<OsString, Stamp>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stamp {
    Missing,
    /// A folder, whatever is in it.
    Folder,
    File {
        size: u64,
        modified: Option<SystemTime>,
        created: Option<SystemTime>,
        /// When it was last written or moved, in seconds and nanoseconds. No program can set this back.
        touched: Option<(i64, i64)>,
    },
    /// A pipe or a device, whose content is not the same twice.
    Stream,
}

impl Stamps {
    /// Adds how `path` looks now, and returns that.
    pub fn add(&mut self, path: &Path) -> Stamp {
        let stamp = Stamp::of(path);
        self.0.entry(path.into()).or_insert(stamp);
        stamp
    }

    pub fn merge(&mut self, later: &Self) {
        for (path, stamp) in &later.0 {
            self.0.entry(path.clone()).or_insert(*stamp);
        }
    }

    /// How the same paths look now.
    pub fn again(&self) -> Self {
        let mut now = Self::default();
        for path in self.0.keys() {
            now.add(path.as_ref());
        }
        now
    }
}

impl Stamp {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(file) if file.is_file() => Self::File {
                size: file.len(),
                modified: file.modified().ok(),
                created: file.created().ok(),
                touched: touched(&file),
            },
            Ok(file) if file.is_dir() => Self::Folder,
            Ok(_) => Self::Stream,
            Err(_) => Self::Missing,
        }
    }
}

#[cfg(unix)]
fn touched(file: &Metadata) -> Option<(i64, i64)> {
    use std::os::unix::fs::MetadataExt;
    Some((file.ctime(), file.ctime_nsec()))
}

#[cfg(not(unix))]
fn touched(_: &Metadata) -> Option<(i64, i64)> {
    None
}
