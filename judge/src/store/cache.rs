//! Where builds and failing outputs are kept between runs.

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

/// How many builds, and how many problems' outputs, are kept.
const KEPT: usize = 100;

/// A folder for builds and failing outputs. It can be deleted between runs.
#[derive(Clone, Debug)]
pub struct Cache {
    pub(crate) dir: PathBuf,
}

impl Cache {
    /// The cache in `dir`, which is made when it is first needed.
    pub fn at(dir: &Path) -> Result<Self> {
        Ok(Self {
            dir: path::absolute(dir)?,
        })
    }

    /// `stars-judge` in `$XDG_CACHE_HOME`, or else in `~/.cache`.
    pub fn of_user() -> Result<Self> {
        let set = env::var_os("XDG_CACHE_HOME").filter(|dir| !dir.is_empty());
        let dir = set
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".cache")));
        Self::at(
            &dir.context("no home folder: set XDG_CACHE_HOME")?
                .join("stars-judge"),
        )
    }

    pub(crate) fn builds(&self) -> PathBuf {
        self.dir.join("builds")
    }

    /// The file for the latest failing output of the problem in `dir`.
    pub(crate) fn output(&self, id: &str, dir: &Path) -> PathBuf {
        let dir = dir.canonicalize().unwrap_or_default();
        let unique = digest(dir.as_os_str().as_encoded_bytes());
        self.dir
            .join("outputs")
            .join(format!("{id:.40}-{unique:.6}.txt"))
    }
}

pub fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Lets `write` make the file that [`Cache::output`] named.
pub fn keep(file: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    prune(folder);
    // Renaming over a file would make ext4 write the new one to disk first.
    let _ = fs::remove_file(file);
    let kept = fs::create_dir_all(folder).and_then(|()| write(file));
    kept.with_context(|| format!("cannot write {}", file.display()))
}

/// Spares `entry` from the next [`prune`].
pub fn touch(entry: &Path) {
    let _ = File::open(entry).and_then(|entry| entry.set_modified(SystemTime::now()));
}

/// Removes all but the most recently used entries of `dir`.
pub fn prune(dir: &Path) {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    let mut dated: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    dated.sort();
    for (_, path) in dated.iter().rev().skip(KEPT) {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
}
