//! Copies of the outputs that a case's snapshots describe, kept in `target`.
//!
//! A large output's snapshot cannot say which line changed, but its copy can. Comparing
//! with the copy is also quicker than making the snapshot again.

use super::render::{hex, open};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use stars_base::scratch::Scratch;
use std::fs;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

/// The copies of one case's outputs. Each file is named by a digest of its snapshot's text.
pub struct OutputCopies {
    dir: PathBuf,
}

impl OutputCopies {
    /// The copies for the case whose snapshot is the file `accepted`.
    pub fn of(workspace: &Workspace, accepted: &Path) -> Self {
        let name = accepted.strip_prefix(workspace.snapshots());
        let dir = workspace.path("target/judge/snapshots");
        Self {
            dir: dir.join(name.unwrap_or(accepted)),
        }
    }

    fn path(&self, text: &str) -> PathBuf {
        let digest = hex(Sha256::new_with_prefix(text));
        self.dir.join(&digest[..32])
    }

    /// The output that the snapshot `text` describes, if it was kept.
    pub fn find(&self, text: &str) -> Option<PathBuf> {
        Some(self.path(text)).filter(|file| file.is_file())
    }

    /// Whether there is a copy for the snapshot `text`, and `output` equals it.
    pub fn matches(&self, text: &str, output: &Path) -> bool {
        is_same(&self.path(text), output).unwrap_or(false)
    }

    /// Saves a copy of `output` for the snapshot `text`. It deletes every other copy, except those
    /// for the snapshots `spared`.
    pub fn keep(&self, text: &str, output: &Path, spared: &[&str]) -> Result<()> {
        let spared: Vec<_> = spared.iter().map(|text| self.path(text)).collect();
        for entry in fs::read_dir(&self.dir).into_iter().flatten().flatten() {
            if !spared.contains(&entry.path()) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let scratch = Scratch::within(&self.dir)?;
        let draft = scratch.path().join("output");
        fs::copy(output, &draft)
            .and_then(|_| fs::rename(&draft, self.path(text)))
            .with_context(|| format!("cannot write in {}", self.dir.display()))
    }
}

fn is_same(a: &Path, b: &Path) -> io::Result<bool> {
    let mut a = open(a)?;
    let mut b = open(b)?;
    loop {
        let (rest_of_a, rest_of_b) = (a.fill_buf()?, b.fill_buf()?);
        let length = rest_of_a.len().min(rest_of_b.len());
        if length == 0 || rest_of_a[..length] != rest_of_b[..length] {
            return Ok(rest_of_a.is_empty() && rest_of_b.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}
