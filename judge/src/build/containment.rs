//! Which files a contained program and its compiler may read.

use super::installation::{self, SYSTEM};
use crate::store::cache::Cache;
use stars_run::{Access, PathList};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

/// How one source is contained, while it is built and while it runs.
#[derive(Clone, Debug)]
pub struct Containment {
    /// The real paths of what must not become readable as a part of the system or of a toolchain, as a problem in `/usr/src` would.
    pub private: Arc<[PathBuf]>,
    pub compiler: Reach,
    /// What the program reads besides the system, its toolchain and its build.
    pub readable: Vec<PathBuf>,
}

/// What a compiler reads besides the system, its toolchain and its build's folder.
#[derive(Clone, Debug)]
pub enum Reach {
    /// Everything but these files and folders. The user's own headers may lie anywhere.
    AllBut(Arc<[PathBuf]>),
    /// The user's libraries, and these folders.
    Student(Vec<PathBuf>),
    /// The same, and any header that the source includes, since the packages of a contest share some.
    Package(Vec<PathBuf>),
    /// Nothing more.
    Alone,
}

impl Reach {
    /// For the key of a build. A new case does not change it.
    pub fn key(&self) -> String {
        match self {
            Self::AllBut(_) => "own".into(),
            narrower => format!("{narrower:?}"),
        }
    }
}

impl Containment {
    /// What is private whatever the problem. `~/.local` and `~/.cargo` have programs in `bin`, but are no toolchains.
    pub fn always_private(cache: &Cache) -> Vec<PathBuf> {
        let in_home = env::home_dir().into_iter().flat_map(|home| {
            [".local/share", ".cargo/registry", ".cargo/credentials.toml"]
                .map(|name| real(&home).join(name))
                .into_iter()
                .chain([real(&home)])
        });
        in_home
            .chain([real(cache.dir()), real(&env::temp_dir()), "/usr/src".into()])
            .collect()
    }

    /// What a program may reach that needs `own`, and is built or run by `programs`.
    pub fn of_program(&self, programs: &[PathBuf], own: Vec<PathBuf>) -> Access {
        self.access(
            installation::folders(programs),
            [own, self.readable.clone()].concat(),
        )
    }

    /// Allows the system, what of the `installed` folders is not private, and all of `own`.
    pub fn access(&self, installed: Vec<PathBuf>, own: Vec<PathBuf>) -> Access {
        let mut readable = Vec::from_iter(own.iter().flat_map(fs::canonicalize));
        for folder in BTreeSet::from_iter(SYSTEM.iter().flat_map(fs::canonicalize)) {
            readable.extend(all_but(&folder, &self.private));
        }
        for folder in BTreeSet::from_iter(installed.iter().flat_map(fs::canonicalize)) {
            if self.is_shared(&folder) {
                let parts = installation::PARTS
                    .iter()
                    .flat_map(|part| folder.join(part).canonicalize());
                readable.extend(parts.filter(|part| !self.is_shared(part)));
            } else {
                readable.push(folder);
            }
        }
        // Each path costs time on every run, so one that lies in another is dropped.
        readable.sort();
        readable.dedup_by(|later, earlier| later.starts_with(earlier));
        Access {
            readable: PathList::new(&readable),
            ..Access::default()
        }
    }

    /// Whether anything private lies in the real `folder`.
    fn is_shared(&self, folder: &Path) -> bool {
        self.private
            .iter()
            .any(|private| private.starts_with(folder))
    }
}

/// `path` without links or `..`, or `path` as it is if it does not exist.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Paths that cover all of `folder` but what is `hidden`. Landlock can only allow, so a folder with something hidden in it is
/// replaced by its other entries. All these paths are real ones.
pub fn all_but(folder: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let above =
        HashSet::<&Path>::from_iter(hidden.iter().flat_map(|path| path.ancestors().skip(1)));
    let hidden = HashSet::<&Path>::from_iter(hidden.iter().map(PathBuf::as_path));
    let mut paths = Vec::new();
    let mut pending = vec![folder.to_owned()];
    while let Some(path) = pending.pop() {
        if hidden.contains(&*path) {
            continue;
        } else if above.contains(&*path) {
            // A link would allow its target, which may be hidden.
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            pending.extend(
                entries
                    .map(|entry| entry.path())
                    .filter(|entry| !entry.is_symlink()),
            );
        } else {
            paths.push(path);
        }
    }
    paths
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_covered_but_for_what_is_hidden_in_it() {
        let temp = tempfile::tempdir().unwrap();
        let top = real(temp.path());
        for folder in ["lib/x", "src/linux", "src/app/p"] {
            fs::create_dir_all(top.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink("app", top.join("src/link")).unwrap();
        let covered = BTreeSet::from_iter(all_but(&top, &[top.join("src/app")]));
        assert_eq!(covered, [top.join("lib"), top.join("src/linux")].into());
    }
}
