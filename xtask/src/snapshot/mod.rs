//! One insta snapshot for each case of the workspace's own solutions.
//!
//! A snapshot records what a solution printed. It has no say in the verdict.

mod bands;
mod change;
mod diff;
mod files;
mod outputs;
mod render;
mod update;

pub use files::SnapshotFiles;

use crate::store;
use crate::workspace::Workspace;
use anyhow::Result;
use files::read;
use stars_judge::terminal::{count, escape, show};
use stars_judge::{Report, Status, Verdict};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use update::{Update, is_in_ci};

/// `cargo xtask judge` shows at most this many lines of a diff. `review` shows all of them.
const MAX_DIFF_LINES: usize = 22;
/// `cargo xtask judge` names at most this many of the cases whose snapshots are new or changed.
const MAX_LISTED_CASES: usize = 12;

/// A snapshot of this run that is not the accepted one.
enum Unaccepted {
    /// The case has no accepted snapshot.
    New,
    /// The accepted snapshot differs. This holds the text of the new one.
    Changed(String),
}

/// The snapshots of one problem during a run of the judge.
pub struct Snapshots<'a> {
    workspace: &'a Workspace,
    id: String,
    dir: PathBuf,
    update: Update,
    pending: Mutex<HashMap<String, Unaccepted>>,
    /// The first error from checking or writing a snapshot. [`Self::report`] returns it.
    failure: OnceLock<anyhow::Error>,
}

impl<'a> Snapshots<'a> {
    pub fn of(workspace: &'a Workspace, id: &str) -> Result<Self> {
        Ok(Self {
            workspace,
            id: id.into(),
            update: Update::from_environment()?,
            dir: workspace.snapshots().join(id),
            pending: Mutex::default(),
            failure: OnceLock::new(),
        })
    }

    fn files(&self, case: &str) -> SnapshotFiles {
        SnapshotFiles::new(self.workspace, self.dir.join(format!("{case}.snap")))
    }

    /// Checks a case's snapshot when the judge says that the case has been judged.
    pub fn observe(&self, case: &str, verdict: Verdict, output: &Path) {
        if let Err(error) = self.check(case, verdict, output) {
            self.failure.get_or_init(|| error);
        }
    }

    /// Compares a run with its snapshot, and does what `update` says if they differ.
    fn check(&self, case: &str, verdict: Verdict, output: &Path) -> Result<()> {
        let files = self.files(case);
        let old = read(&files.accepted);
        let text = self.text(&files, old.as_deref(), verdict, output)?;
        let is_same = old.as_ref() == Some(&text);
        match (self.update, files.accepted.exists()) {
            (Update::Never, _) if is_same => return Ok(()),
            (Update::Never, _) => {}
            _ if is_same => return store::remove(&files.pending),
            (Update::Always | Update::Force, _) | (Update::Unseen, false) => {
                files::write(&files.accepted, &text)?;
                return store::remove(&files.pending);
            }
            (Update::Pending | Update::Unseen, _) => files::write(&files.pending, &text)?,
        }
        let state = if files.accepted.exists() {
            Unaccepted::Changed(text)
        } else {
            Unaccepted::New
        };
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.insert(case.into(), state);
        Ok(())
    }

    /// The text of a snapshot of this run. If the accepted text `old` or the pending one already
    /// describes the run, that text is returned.
    fn text(
        &self,
        files: &SnapshotFiles,
        old: Option<&str>,
        verdict: Verdict,
        output: &Path,
    ) -> Result<String> {
        let may_reuse = !matches!(self.update, Update::Force);
        let pending = read(&files.pending);
        for known in [old, pending.as_deref()].into_iter().flatten() {
            let has_verdict = known.starts_with(&format!("verdict: {verdict}\n"));
            if may_reuse && has_verdict && files.copies.matches(known, output) {
                return Ok(known.into());
            }
        }
        let mut text = render::render(verdict, output)?;
        if let Some(old) = old
            && may_reuse
            && render::is_cropped_version_1(old)
            && render::summary(old) == render::summary(&text)
        {
            text = old.into();
        }
        // If the program was stopped at a limit, its snapshot has no picture and needs no copy.
        if text != render::summary(&text) {
            let mut spared = Vec::from_iter(old);
            // With any other setting, this run replaces or removes the pending snapshot.
            if let Update::Never = self.update {
                spared.extend(pending.as_deref());
            }
            files.copies.keep(&text, output, &spared)?;
        }
        Ok(text)
    }

    /// Reports the snapshots that are changed or new, and those that belong to none of `cases`.
    pub fn report(mut self, cases: &[String], report: &mut Report) -> Result<()> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        let pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        let mut changed = Vec::new();
        let mut new = Vec::new();
        for name in cases {
            let test = format!("snapshot of {name}");
            match pending.get(name) {
                Some(Unaccepted::Changed(text)) => {
                    let diff = shorten(self.files(name).diff(text)?);
                    if changed.is_empty() {
                        report.notice(&diff, Status::Failed)?;
                    }
                    report.fail_check(&self.id, &test, &diff);
                    changed.push(name.as_str());
                }
                Some(Unaccepted::New) => {
                    if is_in_ci() {
                        report.fail_check(&self.id, &test, "there is no accepted snapshot");
                    }
                    new.push(name.as_str());
                }
                None => {}
            }
        }
        for (noun, names) in [("changed snapshot", changed), ("new snapshot", new)] {
            if !names.is_empty() {
                report.notice(&list(noun, &names, self.update), Status::Passed)?;
            }
        }
        let wanted: HashSet<_> = cases.iter().map(|case| self.files(case).accepted).collect();
        report_orphans(&self.dir, |file| wanted.contains(file), report)
    }
}

fn shorten(mut diff: Vec<String>) -> String {
    if diff.len() > MAX_DIFF_LINES {
        let more = diff.split_off(MAX_DIFF_LINES).len() as u64;
        diff.push(format!("... and {}", count(more, "more line")));
    }
    diff.join("\n") + "\n"
}

/// A line such as "2 new snapshots pending (n3, n9): run `cargo xtask review`".
fn list(noun: &str, names: &[&str], update: Update) -> String {
    let more = if names.len() > MAX_LISTED_CASES {
        ", ..."
    } else {
        ""
    };
    let shown = escape(names[..names.len().min(MAX_LISTED_CASES)].join(", "));
    let number = count(names.len() as u64, noun);
    match update {
        Update::Never => {
            format!(
                "{number} ({shown}{more}): not written, since CI is set or INSTA_UPDATE is no\n\n"
            )
        }
        _ => format!("{number} pending ({shown}{more}): run `cargo xtask review`\n\n"),
    }
}

/// Reports the snapshots that belong to none of the problems `ids`.
pub fn report_orphaned_problems(
    workspace: &Workspace,
    ids: &[String],
    report: &mut Report,
) -> Result<()> {
    let dir = workspace.snapshots();
    report_orphans(
        &dir,
        |file| ids.iter().any(|id| file.starts_with(dir.join(id))),
        report,
    )
}

/// Reports the accepted snapshots below `dir` whose cases are gone, and deletes such pending ones.
fn report_orphans(dir: &Path, has_case: impl Fn(&Path) -> bool, report: &mut Report) -> Result<()> {
    for file in files::find_with_suffix(dir, ".snap") {
        if has_case(&file) {
            continue;
        }
        let text = format!(
            "the case of snapshot {} is gone: delete the snapshot too\n",
            show(&file)
        );
        report.notice(&text, Status::Passed)?;
        if is_in_ci() {
            report.fail_check("snapshots", &show(&file), &text);
        }
    }
    if let Update::Never = Update::from_environment()? {
        return Ok(());
    }
    // A pending snapshot was never accepted, so nothing is lost by deleting it.
    for file in files::find_with_suffix(dir, ".snap.new") {
        if !has_case(&file.with_extension("")) {
            store::remove(&file)?;
        }
    }
    Ok(())
}
