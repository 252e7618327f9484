//! `--watch`: doing a round of judging again whenever its files change.

use super::Watched;
use crate::cases::is_litter;
use crate::options::Options;
use crate::report::{Status, terminal, verbs};
use crate::store::cache::Cache;
use anyhow::{Context, Result};
use notify::{Event, RecursiveMode, Watcher};
use std::path::{self, Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor's save is several events. A round starts after this much quiet.
const QUIET: Duration = Duration::from_millis(100);

/// Calls `round` once. With `--watch`, calls it again whenever one of the files
/// or folders from `sources` changes, whatever it returned, until Ctrl-C.
pub fn watch(
    options: &Options,
    cache: &Cache,
    sources: impl Fn() -> Watched,
    mut round: impl FnMut() -> Result<Status>,
) -> Result<Status> {
    if !options.watch {
        return round();
    }
    let mut watched = Vec::new();
    let (sender, changes) = mpsc::channel();
    // Started before each round, so that a change during the round is not missed.
    let mut _watcher;
    loop {
        // A file that an editor has renamed away for a moment stays on the list.
        watched.extend(
            sources()
                .paths
                .iter()
                .flat_map(|path| [real(path), named(path)]),
        );
        watched.sort();
        watched.dedup();
        let written = options
            .junit
            .iter()
            .chain([&cache.dir])
            .map(|path| real(path))
            .collect();
        _watcher = start(&watched, written, sender.clone()).context("cannot watch for changes")?;
        if let Err(error) = round() {
            terminal::error(&error);
        }
        verbs::watching();
        changes.recv()?;
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}

/// The path that events will carry, links followed.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| named(path))
}

/// The same for the name itself, which may be a link or missing.
fn named(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real(folder).join(name),
        _ => path.canonicalize().unwrap_or(path),
    }
}

fn start(
    paths: &[PathBuf],
    written: Vec<PathBuf>,
    changed: mpsc::Sender<()>,
) -> Result<impl Watcher + use<>> {
    let watched = paths.to_vec();
    let matters = move |path: &PathBuf| {
        let mut inside = watched
            .iter()
            .filter_map(|watched| path.strip_prefix(watched).ok());
        inside.any(|rest| !rest.iter().any(is_litter))
            && !written.iter().any(|own| path.starts_with(own))
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let is_change =
            |e: Event| e.need_rescan() || !e.kind.is_access() && e.paths.iter().any(&matters);
        if event.is_ok_and(is_change) {
            let _ = changed.send(());
        }
    })?;
    // Saving by renaming replaces the file, so it is the folder that is watched.
    let folders: Vec<_> = paths.iter().filter(|path| path.is_dir()).collect();
    for parent in paths.iter().filter_map(|path| path.parent()) {
        if parent.is_dir() && !folders.iter().any(|folder| parent.starts_with(folder)) {
            watcher.watch(parent, RecursiveMode::NonRecursive)?;
        }
    }
    for folder in folders {
        watcher.watch(folder, RecursiveMode::Recursive)?;
    }
    Ok(watcher)
}
