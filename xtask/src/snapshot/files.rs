//! The files of one case's snapshot: `CASE.snap` is accepted, and `CASE.snap.new` waits for review.

use super::diff::{diff, wrap};
use super::outputs::OutputCopies;
use super::render;
use crate::store;
use crate::workspace::Workspace;
use anstyle::Style;
use anyhow::{Context, Result};
use stars_judge::natural_order;
use stars_judge::terminal::{escape, show};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The header that insta expects at the top of a snapshot file.
const HEADER: &str = "---\nsource: xtask/src/snapshot/mod.rs\nexpression: output\n---\n";

pub struct SnapshotFiles {
    pub accepted: PathBuf,
    pub pending: PathBuf,
    pub copies: OutputCopies,
}

impl SnapshotFiles {
    pub fn new(workspace: &Workspace, accepted: PathBuf) -> Self {
        Self {
            pending: accepted.with_added_extension("new"),
            copies: OutputCopies::of(workspace, &accepted),
            accepted,
        }
    }

    /// The snapshots below `dir` that wait for review, in natural order.
    pub fn pending_in(workspace: &Workspace, dir: &Path) -> Vec<Self> {
        let pending = find_with_suffix(dir, ".snap.new").into_iter();
        pending
            .map(|file| Self::new(workspace, file.with_extension("")))
            .collect()
    }

    /// The text of the pending snapshot. It is an error if the file is damaged, as by being cut short.
    pub fn pending_text(&self) -> Result<String> {
        let text = read(&self.pending).filter(|text| render::is_complete(text));
        text.with_context(|| {
            format!(
                "{} is damaged: reject it, or judge again",
                show(&self.pending)
            )
        })
    }

    /// The verdict that the pending snapshot records, such as `WA`, or `None` if the file is damaged.
    pub fn pending_verdict(&self) -> Option<String> {
        let text = self.pending_text().ok()?;
        Some(escape(render::verdict(&text)))
    }

    /// Makes the pending snapshot the accepted one, unless it is damaged.
    pub fn accept(&self) -> Result<()> {
        self.pending_text()?;
        fs::rename(&self.pending, &self.accepted)
            .with_context(|| format!("cannot write {}", self.accepted.display()))
    }

    /// A heading and the lines of the diff from the accepted snapshot to the text `new`.
    pub fn diff(&self, new: &str) -> Result<Vec<String>> {
        let state = if self.accepted.exists() {
            "changed"
        } else {
            "new"
        };
        let bold = Style::new().bold();
        let heading = wrap(&format!("{} is {state}:", show(&self.accepted)));
        let mut lines: Vec<_> = heading
            .iter()
            .map(|row| format!("{bold}{row}{bold:#}"))
            .collect();
        lines.extend(diff(read(&self.accepted).as_deref(), new, &self.copies)?);
        Ok(lines)
    }
}

/// A snapshot's text, or `None` if its file is missing or damaged.
pub fn read(file: &Path) -> Option<String> {
    let snapshot = insta::Snapshot::from_file(file).ok()?;
    Some(snapshot.as_text()?.to_string())
}

pub fn write(file: &Path, text: &str) -> Result<()> {
    store::replace(file, format!("{HEADER}{text}\n").as_bytes())
}

/// The files below `dir` whose names end in `suffix`, in natural order.
pub fn find_with_suffix(dir: &Path, suffix: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(dir).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.into_path()).collect();
    files.retain(|file| file.to_string_lossy().ends_with(suffix) && file.is_file());
    files.sort_by_cached_key(|file| natural_order(file.to_string_lossy().trim_end_matches(suffix)));
    files
}
