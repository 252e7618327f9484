//! Temporary folders that do not outlive the process.

use super::interrupt::Hold;
use super::os;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A hidden folder that is removed on drop. Ctrl-C waits for that.
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    _hold: Hold,
}

impl Scratch {
    /// A folder among the system's temporary files.
    pub fn new() -> Result<Self> {
        Self::within(&env::temp_dir())
    }

    /// A folder in `parent`, so that a finished file can be renamed into place.
    pub fn within(parent: &Path) -> Result<Self> {
        let hold = Hold::new();
        let dir = fs::create_dir_all(parent)
            .and_then(|()| tempfile::tempdir_in(std::path::absolute(parent)?))
            .with_context(|| format!("cannot write in {}", parent.display()))?;
        Ok(Self {
            path: dir.keep(),
            _hold: hold,
        })
    }

    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = os::remove_tree(&self.path);
    }
}
