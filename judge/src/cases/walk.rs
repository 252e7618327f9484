//! Listing the files of a folder.

use super::kinds::is_litter;
use anyhow::{Context, Result, anyhow};
use same_file::Handle;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

/// Every file below `dir` that is not litter, in order and following links.
pub fn files(dir: &Path) -> Result<Vec<PathBuf>> {
    files_except(dir, |_| false)
}

/// Like [`files`], but without the files and the whole folders that are `skipped`.
pub fn files_except(dir: &Path, skipped: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(entry.file_name()) && !skipped(entry.path()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(dir);
                // Emacs locks a file with a hidden link to nowhere.
                let is_litter = path.file_name().is_some_and(is_litter);
                if error.depth() > 0 && (is_litter || skipped(path)) {
                    continue;
                }
                return Err(match error.io_error() {
                    Some(cause) => anyhow!("cannot read {}: {cause}", path.display()),
                    None => anyhow!("{} is a link loop", path.display()),
                });
            }
        }
    }
    files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}

/// The files and folders in `dir` itself, in order and without litter. There are none if `dir`
/// is a file or does not exist, but a folder that cannot be read is an error.
pub fn entries(dir: &Path) -> Result<Vec<PathBuf>> {
    let listed: io::Result<Vec<_>> =
        fs::read_dir(dir).and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect());
    let mut names = match listed {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) || dir.is_file() => vec![],
        listed => listed.with_context(|| format!("cannot read {}", dir.display()))?,
    };
    names.retain(|name| !is_litter(name));
    names.sort_unstable();
    Ok(names.iter().map(|name| dir.join(name)).collect())
}

/// The files that the command itself reads or writes, which are no cases whatever they are
/// called: its solutions, its reports, and where its output is redirected.
pub struct OwnFiles {
    names: HashSet<OsString>,
    real_paths: HashSet<PathBuf>,
    redirections: Vec<Handle>,
}

impl OwnFiles {
    pub fn new(paths: &[PathBuf]) -> Self {
        let is_file =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
        let streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        Self {
            names: paths
                .iter()
                .flat_map(|path| path.file_name())
                .map(Into::into)
                .collect(),
            real_paths: paths.iter().flat_map(fs::canonicalize).collect(),
            redirections: streams.filter(is_file).collect(),
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        let is_named = path
            .file_name()
            .is_some_and(|name| self.names.contains(name))
            && path
                .canonicalize()
                .is_ok_and(|real| self.real_paths.contains(&real));
        let is_redirection = || {
            path.is_file()
                && Handle::from_path(path).is_ok_and(|file| self.redirections.contains(&file))
        };
        is_named || (!self.redirections.is_empty() && is_redirection())
    }
}
