//! Temporary folders that do not outlive the process.

use crate::interrupt::Hold;
use anyhow::{Context, Result};
use std::fs::{self, File, OpenOptions};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};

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

    /// Puts the finished folder `draft` at `place`, and takes in whatever was there.
    /// Another judge may do so at any moment, and what it leaves is as good if it `is_whole`.
    pub(crate) fn install(
        &self,
        draft: &Path,
        place: &Path,
        is_whole: impl Fn() -> bool,
    ) -> io::Result<()> {
        if is_whole() {
            return Ok(());
        }
        let _ = fs::rename(place, self.path.join("stale"));
        match patiently(|| fs::rename(draft, place)) {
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
    // A program may have taken away the permissions of its input.
    open().or_else(|error| {
        fs::remove_file(path)
            .map_err(|_| error)
            .and_then(|()| open())
    })
}

/// Makes a new file at `path` that is written at its end, so that
/// no process that still has the old one can write to it.
pub fn recreate(path: &Path) -> io::Result<File> {
    let _ = patiently(|| fs::remove_file(path));
    patiently(|| writing().create_new(true).open(path))
}

/// How a program's output is opened. On Windows a file that is appended to cannot be cut.
pub fn writing() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true).append(cfg!(unix));
    options
}

/// On Windows a virus scanner, or a process that is just ending, keeps a file open for a moment.
pub fn patiently<T>(act: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const DENIED_SHARED_OR_NOT_EMPTY: [Option<i32>; 3] = [Some(5), Some(32), Some(145)];
    for milliseconds in [1, 10, 30, 100, 300, 1000] {
        match act() {
            Err(error)
                if cfg!(windows) && DENIED_SHARED_OR_NOT_EMPTY.contains(&error.raw_os_error()) =>
            {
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

/// Removes a folder if it exists, even one that a program has locked itself out of.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    fn unlock(dir: &Path) {
        #[cfg(unix)]
        let _ = fs::set_permissions(dir, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                unlock(&entry.path());
            }
        }
    }
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            unlock(path);
            patiently(|| fs::remove_dir_all(path))
        }
        _ => Ok(()),
    }
}
