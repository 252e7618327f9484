//! One insta snapshot for each case of the workspace's own solutions.
//!
//! A snapshot records what a solution printed. It has no say in the verdict.

mod diff;
mod render;
mod update;

pub use diff::pending_diff;

use crate::store;
use crate::workspace::Workspace;
use anyhow::Result;
use diff::diff;
use stars_judge::terminal::{count, escape, show};
use stars_judge::{Event, Report, Status, Verdict};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{env, fs};
use update::Update;
use walkdir::WalkDir;

/// insta's front matter.
const HEADER: &str = "---\nsource: xtask/src/snapshot/mod.rs\nexpression: output\n---\n";

/// How much the judge shows. `review` shows everything.
const DIFF_LINES: usize = 16;
const NAMES: usize = 12;

enum Pending {
    New,
    /// With the start of its diff.
    Changed(String),
}

/// The snapshots of one problem during a run of the judge.
pub struct Snapshots {
    id: String,
    dir: PathBuf,
    update: Update,
    pending: Mutex<HashMap<String, Pending>>,
    /// Why a snapshot could not be written.
    failure: OnceLock<anyhow::Error>,
}

impl Snapshots {
    pub fn of(workspace: &Workspace, id: &str) -> Result<Self> {
        Ok(Self {
            id: id.into(),
            update: Update::from_environment()?,
            dir: workspace.snapshots().join(id),
            pending: Mutex::default(),
            failure: OnceLock::new(),
        })
    }

    fn accepted(&self, case: &str) -> PathBuf {
        self.dir.join(format!("{case}.snap"))
    }

    /// An observer of the judge.
    pub fn observe(&self, event: Event) {
        if let Event::Judged {
            case,
            verdict,
            output,
            ..
        } = event
            && let Err(error) = self.check(case, verdict, output)
        {
            self.failure.get_or_init(|| error);
        }
    }

    /// Compares a run with its snapshot, and does what `update` says if they differ.
    fn check(&self, case: &str, verdict: Verdict, output: &Path) -> Result<()> {
        let text = render::render(verdict, output)?;
        let accepted = self.accepted(case);
        let new = pending_of(&accepted);
        let is_same = read(&accepted).is_some_and(|old| old == text);
        let file = format!("{HEADER}{text}\n");
        match (self.update, accepted.exists()) {
            (Update::Never, _) if is_same => return Ok(()),
            (Update::Never, _) => {}
            _ if is_same => return store::remove(&new),
            (Update::Always, _) | (Update::Unseen, false) => {
                store::replace(&accepted, file.as_bytes())?;
                return store::remove(&new);
            }
            (Update::Pending | Update::Unseen, _) => store::replace(&new, file.as_bytes())?,
        }
        let state = match accepted.exists() {
            true => Pending::Changed(diff(&accepted, Some(text), DIFF_LINES)),
            false => Pending::New,
        };
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.insert(case.into(), state);
        Ok(())
    }

    /// Tells of snapshots that are changed, new, or without any of `cases`.
    pub fn report(mut self, cases: &[String], report: &mut Report) -> Result<()> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        let pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        let in_ci = env::var("CI").is_ok_and(|ci| !["", "0", "false"].contains(&ci.as_str()));
        let (mut changed, mut new) = (Vec::new(), Vec::new());
        for name in cases {
            let test = format!("snapshot of {name}");
            match pending.get(name) {
                Some(Pending::Changed(diff)) => {
                    if changed.is_empty() {
                        report.notice(diff, Status::Failed)?;
                    }
                    report.fail_check(&self.id, &test, diff);
                    changed.push(name.as_str());
                }
                Some(Pending::New) => {
                    if in_ci {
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
        let wanted: HashSet<_> = cases.iter().map(|case| self.accepted(case)).collect();
        report_lost(&self.dir, |file| wanted.contains(file), report)
    }
}

fn list(noun: &str, names: &[&str], update: Update) -> String {
    let more = if names.len() > NAMES { ", ..." } else { "" };
    let shown = escape(names[..names.len().min(NAMES)].join(", "));
    let number = count(names.len() as u64, noun);
    match update {
        Update::Never => {
            format!("{number} ({shown}{more}): not written, since INSTA_UPDATE is no\n\n")
        }
        _ => format!("{number} pending ({shown}{more}): run `cargo xtask review`\n\n"),
    }
}

/// Tells of snapshots that belong to none of the problems `ids`.
pub fn report_lost_problems(
    workspace: &Workspace,
    ids: &[String],
    report: &mut Report,
) -> Result<()> {
    let dir = workspace.snapshots();
    report_lost(
        &dir,
        |file| ids.iter().any(|id| file.starts_with(dir.join(id))),
        report,
    )
}

fn report_lost(dir: &Path, has_case: impl Fn(&Path) -> bool, report: &mut Report) -> Result<()> {
    for file in files(dir, ".snap").iter().filter(|file| !has_case(file)) {
        let text = format!(
            "the case of snapshot {} is gone: delete the snapshot too\n",
            show(file)
        );
        report.notice(&text, Status::Passed)?;
    }
    if let Update::Never = Update::from_environment()? {
        return Ok(());
    }
    // These were never accepted, and their cases can no longer make them.
    let pending = files(dir, ".snap.new");
    pending
        .iter()
        .filter(|file| !has_case(&accepted_of(file)))
        .try_for_each(|file| store::remove(file))
}

/// The files below `dir` whose names end in `suffix`.
pub fn files(dir: &Path, suffix: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    let found = entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(suffix));
    found
        .map(|entry| entry.into_path())
        .filter(|path| path.is_file())
        .collect()
}

fn pending_of(accepted: &Path) -> PathBuf {
    accepted.with_extension("snap.new")
}

fn accepted_of(pending: &Path) -> PathBuf {
    pending.with_extension("")
}

pub fn accept(pending: &Path) -> Result<()> {
    Ok(fs::rename(pending, accepted_of(pending))?)
}

/// A snapshot's text; `None` if it is missing or damaged.
fn read(file: &Path) -> Option<String> {
    Some(
        insta::Snapshot::from_file(file)
            .ok()?
            .as_text()?
            .to_string(),
    )
}
