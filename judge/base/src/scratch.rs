//! Temporary folders that do not outlive the process.

use crate::interrupt::Hold;
use anyhow::{Context, Result};
use std::fs::{self, File, OpenOptions};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};
use tempfile::TempDir;

/// How the name of every scratch folder starts.
const PREFIX: &str = ".tmp";

/// A hidden folder that is removed on drop. Ctrl-C waits for that.
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    _hold: Hold,
}

impl Scratch {
    /// A private folder among the system's temporary files.
    pub fn new() -> Result<Self> {
        let scratch = Self::within(&env::temp_dir())?;
        make_private(&scratch.path)?;
        Ok(scratch)
    }

    /// A folder in `parent`, so that a finished file can be renamed into place.
    pub fn within(parent: &Path) -> Result<Self> {
        let hold = Hold::new();
        let dir = fs::create_dir_all(parent)
            .and_then(|()| TempDir::with_prefix_in(PREFIX, std::path::absolute(parent)?))
            .with_context(|| format!("cannot write in {}", parent.display()))?;
        Ok(Self {
            path: dir.keep(),
            _hold: hold,
        })
    }

    /// Moves the finished folder `draft` to `place`. Whatever was there is removed with this scratch folder.
    ///
    /// Another judge may install the same thing at any moment. If `is_whole` says that `place` is complete, it is kept.
    pub fn install(
        &self,
        draft: &Path,
        place: &Path,
        is_whole: impl Fn() -> bool,
    ) -> io::Result<()> {
        if is_whole() {
            return Ok(());
        }
        let _ = fs::rename(place, self.path.join("stale"));
        match retry_while_in_use(|| fs::rename(draft, place)) {
            Err(_) if is_whole() => Ok(()),
            moved => moved,
        }
    }

    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove_tree(&self.path);
    }
}

/// Keeps other users out of `dir`. On Windows, a user's cache and temporary files are private already.
pub fn make_private(dir: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return fs::set_permissions(dir, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    #[cfg(windows)]
    fs::metadata(dir).map(drop)
}

/// Whether `path` is named like a [`Scratch`] folder.
pub fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
}

/// Opens a temporary file to be written from its start. The caller ends it with [`cut`].
///
/// That is quicker than making a new file, and than emptying this one, after
/// which ext4 would write it to disk.
pub fn overwrite(path: &Path) -> io::Result<File> {
    let open = || {
        File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
    };
    // A program may have made the file read-only. It is then replaced.
    open().or_else(|error| {
        fs::remove_file(path)
            .map_err(|_| error)
            .and_then(|()| open())
    })
}

/// Replaces the file at `path` with a new, empty one. A process that still has the old file open cannot
/// write to the new one.
pub fn recreate(path: &Path) -> io::Result<File> {
    let _ = retry_while_in_use(|| fs::remove_file(path));
    retry_while_in_use(|| writing().create_new(true).open(path))
}

/// The options that a program's output file is opened with. Only Unix appends, since on Windows a file that is opened
/// for appending cannot be truncated.
pub fn writing() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true).append(cfg!(unix));
    options
}

/// Calls `act`, and on Windows retries for over a second while the file is in use. A virus scanner, or a process that
/// is just ending, keeps a file open for a moment.
pub fn retry_while_in_use<T>(act: impl Fn() -> io::Result<T>) -> io::Result<T> {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_DIR_NOT_EMPTY.
    let is_in_use = |error: &io::Error| matches!(error.raw_os_error(), Some(5 | 32 | 145));
    for milliseconds in [1, 10, 30, 100, 300, 1000] {
        match act() {
            Err(error) if cfg!(windows) && is_in_use(&error) => {
                thread::sleep(Duration::from_millis(milliseconds))
            }
            result => return result,
        }
    }
    act()
}

/// Drops what a file has after its first `size` bytes.
pub fn cut(file: &File, size: u64) -> io::Result<()> {
    if file.metadata()?.len() > size {
        file.set_len(size)?;
    }
    Ok(())
}

/// Removes a folder if it exists, even if a program has taken away the permissions of folders in it.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    fn unlock(dir: &Path) {
        let _ = make_private(dir);
        for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                unlock(&entry.path());
            }
        }
    }
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            unlock(path);
            retry_while_in_use(|| fs::remove_dir_all(path))
        }
        _ => Ok(()),
    }
}
