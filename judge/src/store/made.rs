//! The files that a package's program has made, kept so that it need not run again.

use super::cache::{Cache, digest, digest_file};
use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use stars_base::scratch::retry_while_in_use;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// One program's folder in the cache.
///
/// A file is named after the digest of its content, so no judge ever changes one that another is using, and one that
/// was edited or cut short is noticed. For each request, such as a generator's arguments, a small file has that digest.
pub struct MadeFiles {
    dir: PathBuf,
}

#[derive(Clone)]
pub struct MadeFile {
    pub path: PathBuf,
    pub digest: String,
}

impl MadeFiles {
    /// The folder of the program at `source`. Its `fingerprint` must change whenever its outputs may.
    pub fn of(cache: &Cache, source: &Path, fingerprint: &str) -> Self {
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let key = digest(fingerprint.as_bytes());
        Self {
            dir: cache.made_by(&format!("{stem:.40}-{key:.16}")),
        }
    }

    /// What was made for `request`, if that is still whole.
    pub fn find(&self, request: &str) -> Option<MadeFile> {
        let file = self.file(fs::read_to_string(self.index(request)).ok()?);
        (digest_file(&file.path).ok()? == file.digest).then_some(file)
    }

    /// Keeps a copy of `made` as the file for `request`.
    pub fn keep(&self, request: &str, made: &Path) -> Result<MadeFile> {
        let keep = || -> io::Result<MadeFile> {
            let file = self.file(digest_file(made)?);
            if digest_file(&file.path).ok().as_ref() != Some(&file.digest) {
                self.write(&file.path, File::open(made)?)?;
            }
            self.write(&self.index(request), file.digest.as_bytes())?;
            Ok(file)
        };
        keep().with_context(|| format!("cannot write in {}", self.dir.display()))
    }

    /// The value that `work` gives for `request`. That is only called if no earlier run has.
    pub fn remembered<T: Serialize + DeserializeOwned>(
        &self,
        request: &str,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let kept = fs::read(self.index(request))
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok());
        if let Some(value) = kept {
            return Ok(value);
        }
        let value = work()?;
        let written = self.write(&self.index(request), &serde_json::to_vec(&value)?[..]);
        written.with_context(|| format!("cannot write in {}", self.dir.display()))?;
        Ok(value)
    }

    /// Makes `remembered` do its work again.
    pub fn forget(&self, request: &str) -> Result<()> {
        super::remove(&self.index(request))
    }

    /// Another judge may read `path` at any moment, so it is finished under another name.
    fn write(&self, path: &Path, mut content: impl io::Read) -> io::Result<()> {
        fs::create_dir_all(&self.dir)?;
        let mut draft = NamedTempFile::new_in(&self.dir)?;
        io::copy(&mut content, &mut draft)?;
        let draft = draft.into_temp_path();
        retry_while_in_use(|| fs::rename(&draft, path))
    }

    fn index(&self, request: &str) -> PathBuf {
        self.dir.join(digest(request.as_bytes()) + ".key")
    }

    fn file(&self, digest: String) -> MadeFile {
        MadeFile {
            path: self.dir.join(format!("{digest:.16}.txt")),
            digest,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_found_while_another_judge_keeps_it_again() {
        let temp = tempfile::tempdir().unwrap();
        let files = MadeFiles {
            dir: temp.path().join("made"),
        };
        let made = temp.path().join("input");
        fs::write(&made, "3").unwrap();
        files.keep("1", &made).unwrap();
        std::thread::scope(|scope| {
            let other = scope.spawn(|| (0..300).all(|_| files.keep("1", &made).is_ok()));
            while !other.is_finished() {
                assert!(files.find("1").is_some());
            }
        });
    }
}
