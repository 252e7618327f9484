//! Writing into a user's folder: each file whole or not at all, Ctrl-C included.

use anyhow::{Context, Result, ensure};
use stars_base::interrupt;
use stars_base::scratch::{Scratch, is_scratch, retry_while_in_use};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The file in a batch's scratch folder that lists what it is about to move.
const MOVING: &str = "moving";

/// Files that are finished in a scratch folder, and then take their places together.
pub struct Batch {
    folder: PathBuf,
    scratch: Scratch,
    /// Where the files will go. The draft of `targets[i]` is the file named `i` in `scratch`.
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

    /// Starts a file that will be at `target`.
    pub(crate) fn create(&mut self, target: PathBuf) -> Result<File> {
        let mut parents = target.ancestors().skip(1);
        let nearest_existing = parents.find_map(|dir| dir.canonicalize().ok());
        let is_inside = nearest_existing.is_some_and(|dir| dir.starts_with(&self.folder));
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

    /// Moves the files into place and removes `outdated`. No other file is overwritten.
    ///
    /// A case's input must be added before its other files, and come before them in `outdated`. It is then the first to go and
    /// the last to come, so a kill can leave an answer without its input, but never an input with another's answer.
    pub fn commit(self, outdated: &[PathBuf]) -> Result<()> {
        interrupt::check()?;
        for target in &self.targets {
            if !outdated.contains(target) {
                ensure_free(target)?;
            }
        }
        if self.targets.len() != 1 {
            let names = self
                .targets
                .iter()
                .chain(outdated)
                .map(|file| name_of(file) + "\n");
            fs::write(self.scratch.path().join(MOVING), String::from_iter(names))?;
            outdated.iter().try_for_each(|old| remove(old))?;
        }
        for (number, target) in self.targets.iter().enumerate().rev() {
            move_into_place(&self.draft(number), target)
                .with_context(|| format!("cannot write {}", target.display()))?;
        }
        let mut left = outdated.iter().filter(|old| !self.targets.contains(old));
        left.try_for_each(|old| remove(old))
    }
}

/// Tells whether a batch in `folder` was moving a file of this name when it was killed, or is doing so now.
pub fn was_being_moved(folder: &Path) -> impl Fn(&Path) -> bool + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let batches = entries
        .map(|entry| entry.path())
        .filter(|path| is_scratch(path));
    let names = String::from_iter(batches.flat_map(|batch| fs::read_to_string(batch.join(MOVING))));
    move |file| names.lines().any(|name| name == name_of(file))
}

fn name_of(file: &Path) -> String {
    format!("{:?}", file.file_name().unwrap_or_default())
}

fn move_into_place(draft: &Path, target: &Path) -> io::Result<()> {
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder)?;
    }
    retry_while_in_use(|| fs::rename(draft, target))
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
    move_into_place(&batch.draft(0), path)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Removes a file if it exists.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", path.display())),
    }
}
