//! Writing into a user's folder: each file whole or not at all, Ctrl-C included.

use super::Scratch;
use crate::cases::Case;
use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Case files above this size are gzipped.
const LARGE: u64 = 64 * 1024;

/// Files that are finished in a scratch folder, and then take their places together.
pub struct Batch {
    folder: PathBuf,
    scratch: Scratch,
    /// The file for `targets[i]` is named `i`.
    targets: Vec<PathBuf>,
}

impl Batch {
    /// A batch that writes nothing outside `folder`.
    pub fn within(folder: &Path) -> Result<Self> {
        Ok(Self {
            scratch: Scratch::within(folder)?,
            folder: folder.canonicalize()?,
            targets: Vec::new(),
        })
    }

    fn draft(&self, number: usize) -> PathBuf {
        self.scratch.path().join(number.to_string())
    }

    fn create(&mut self, target: PathBuf) -> Result<File> {
        let existing = target
            .ancestors()
            .skip(1)
            .find_map(|dir| dir.canonicalize().ok());
        let is_inside = existing.is_some_and(|dir| dir.starts_with(&self.folder));
        ensure!(
            is_inside,
            "{} leads outside {}",
            target.display(),
            self.folder.display()
        );
        self.targets.push(target);
        Ok(File::create(self.draft(self.targets.len() - 1))?)
    }

    /// Adds a file that will be at `target`.
    pub fn add(&mut self, target: &Path, content: &[u8]) -> Result<()> {
        let written = io::Write::write_all(&mut self.create(target.into())?, content);
        written.with_context(|| format!("cannot write {}", target.display()))
    }

    /// Adds a copy of `source`, gzipped if it is large. Returns the path that it will have.
    pub fn add_case_file(&mut self, target: &Path, source: &Path) -> Result<PathBuf> {
        let unreadable = || format!("cannot read {}", source.display());
        let mut content = File::open(source).with_context(unreadable)?;
        let size = content.metadata()?.len();
        let limit = Case::MAX_FILE_SIZE >> 20;
        ensure!(
            size <= Case::MAX_FILE_SIZE,
            "a case file may hold {limit}MB at most"
        );
        let is_packed = source
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let target = match is_packed || size > LARGE {
            true => target.with_added_extension("gz"),
            false => target.into(),
        };
        let mut file = self.create(target.clone())?;
        let copied = if size > LARGE && !is_packed {
            let mut packer = GzEncoder::new(file, Compression::best());
            io::copy(&mut content, &mut packer).and_then(|_| packer.try_finish())
        } else {
            io::copy(&mut content, &mut file).map(drop)
        };
        copied
            .with_context(|| format!("cannot copy {} to {}", source.display(), target.display()))?;
        Ok(target)
    }

    /// Moves the files into place and removes `outdated`. No other file is overwritten.
    pub fn commit(self, outdated: &[PathBuf]) -> Result<()> {
        for target in self
            .targets
            .iter()
            .filter(|target| !outdated.contains(target))
        {
            ensure_free(target)?;
        }
        for (number, target) in self.targets.iter().enumerate() {
            let folder = target.parent().map_or(Ok(()), fs::create_dir_all);
            let moved = folder.and_then(|()| fs::rename(self.draft(number), target));
            moved.with_context(|| format!("cannot write {}", target.display()))?;
        }
        outdated
            .iter()
            .filter(|old| !self.targets.contains(old))
            .try_for_each(|old| remove(old))
    }
}

/// Fails if anything is at `path`, even a link to nowhere.
pub fn ensure_free(path: &Path) -> Result<()> {
    ensure!(
        fs::symlink_metadata(path).is_err(),
        "{} already exists",
        path.display()
    );
    Ok(())
}

/// Writes one file, over whatever is there.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let mut batch = Batch::within(path.parent().unwrap_or(path))?;
    batch.add(path, content)?;
    batch.commit(&[path.into()])
}

/// Removes a file if it exists.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", path.display())),
    }
}
