//! The one rule for a file that the user asked for, such as a bundle or a CSV: the judge replaces it only if it still holds
//! the bytes that the judge wrote, or the user gave `--force`.

use super::cache::{Cache, digest, digest_file};
use anyhow::{Context, Result, ensure};
use stars_base::text::shown_path;
use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

pub struct OutputFile<'a> {
    pub path: &'a Path,
    /// It remembers what was last written to each file.
    pub cache: &'a Cache,
    pub force: bool,
}

impl OutputFile<'_> {
    /// Fails if writing would destroy anything of the user's.
    pub fn ensure_replaceable(&self) -> Result<()> {
        let shown = shown_path(self.path);
        ensure!(!self.path.is_dir(), "{shown} is a folder");
        ensure!(
            self.force || !self.has_content() || self.is_ours(),
            "{shown} has other text than the judge wrote there, and would be overwritten: name another file, or give --force"
        );
        Ok(())
    }

    /// Whether it is a plain file with something in it. A pipe or a device has nothing to lose.
    pub fn has_content(&self) -> bool {
        !self.is_stream() && fs::metadata(self.path).is_ok_and(|file| file.len() > 0)
    }

    /// Removes the file if it is as the judge wrote it. A link to it stays.
    pub fn remove_if_ours(&self) -> Result<()> {
        if self.has_content() && self.is_ours() {
            super::remove(&self.real_path())?;
        }
        Ok(())
    }

    /// Writes through a link, a pipe or a device. A plain file is replaced whole or not at all.
    pub fn write(&self, content: &[u8]) -> Result<()> {
        self.ensure_replaceable()?;
        let failure = || format!("cannot write {}", self.path.display());
        if self.is_stream() {
            return File::options()
                .append(true)
                .open(self.path)
                .and_then(|mut stream| stream.write_all(content))
                .with_context(failure);
        }
        let permissions = fs::metadata(self.path).map(|old| old.permissions());
        super::replace(&self.real_path(), content).with_context(failure)?;
        if let Ok(permissions) = permissions {
            fs::set_permissions(self.path, permissions).with_context(failure)?;
        }
        super::replace(&self.record(), digest(content).as_bytes())
    }

    /// Like `write`, for the content of a file that may be large.
    pub fn copy(&self, from: &Path) -> Result<()> {
        self.ensure_replaceable()?;
        fs::create_dir_all(self.path.with_file_name(""))?;
        fs::copy(from, self.path)?;
        super::replace(&self.record(), digest_file(from)?.as_bytes())
    }

    /// `/dev/stdout` counts even where it leads to a file, since this process is writing to that.
    pub fn is_stream(&self) -> bool {
        let is_own = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self"]
            .iter()
            .any(|start| self.path.starts_with(start));
        is_own || fs::metadata(self.path).is_ok_and(|file| !file.is_file() && !file.is_dir())
    }

    fn is_ours(&self) -> bool {
        fs::read_to_string(self.record())
            .is_ok_and(|written| digest_file(self.path).is_ok_and(|now| now == written))
    }

    /// The file in the cache that has the digest of what was last written.
    fn record(&self) -> PathBuf {
        self.cache
            .written()
            .join(digest(self.real_path().as_os_str().as_encoded_bytes()))
    }

    /// Where any links lead, even if nothing is there yet.
    fn real_path(&self) -> PathBuf {
        const MOST_LINKS: usize = 40;
        let mut path = path::absolute(self.path).unwrap_or(self.path.into());
        for _ in 0..MOST_LINKS {
            let Ok(target) = fs::read_link(&path) else {
                break;
            };
            path = path.with_file_name("").join(target);
        }
        let folder = path
            .parent()
            .and_then(|folder| dunce::canonicalize(folder).ok());
        folder
            .zip(path.file_name())
            .map_or(path.clone(), |(folder, name)| folder.join(name))
    }
}
