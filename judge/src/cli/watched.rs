//! The files that a round of judging depends on.

use crate::build::paths_in;
use crate::cases::{Case, is_litter};
use crate::flags::Flags;
use crate::judge::Context;
use crate::problem::{FileKind, Layer, Target};
use crate::store::cache::Cache;
use crate::store::stamp::Stamps;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What `--watch` looks at.
pub struct Watched<'a> {
    flags: &'a Flags,
    cache: &'a Cache,
    paths: Vec<PathBuf>,
    /// What each problem's settings say, or why they could not be read. Any number of files may decide that.
    rules: Vec<String>,
}

/// How the watched files and rules look at one moment.
#[derive(PartialEq)]
pub struct Snapshot {
    files: Stamps,
    rules: Vec<String>,
}

impl<'a> Watched<'a> {
    pub(super) fn new(flags: &'a Flags, cache: &'a Cache) -> Self {
        Self {
            paths: Vec::new(),
            rules: Vec::new(),
            flags,
            cache,
        }
    }

    pub(super) fn snapshot(self) -> Snapshot {
        let mut files = Stamps::default();
        for path in &self.paths {
            files.add(path);
        }
        Snapshot {
            files,
            rules: self.rules,
        }
    }

    /// Adds a file, or every file in a folder. What a build depends on, such as a header, is watched without being added.
    pub fn path(&mut self, path: &Path) {
        let walk = WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let entries =
            walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.file_name()));
        let files = entries
            .flatten()
            .filter(|entry| !entry.file_type().is_dir());
        self.paths.extend(files.map(|entry| entry.into_path()));
    }

    /// Adds a problem's cases, settings and sources, but no other file in its folder, such as a log.
    pub fn problem(&mut self, target: &Target) {
        // Opening a zip reads all of it.
        if let Some(zip) = target.zip() {
            self.path(zip);
            self.paths.extend(self.flags.rules.checker.clone());
        } else if let Err(error) = self.try_problem(target) {
            self.rules.push(format!("{error:#}"));
        }
    }

    fn try_problem(&mut self, target: &Target) -> Result<()> {
        let context = Context::open(target, self.flags, self.cache)?;
        let Context { problem, spec, .. } = &context;
        self.paths.extend(
            problem
                .all_layers()
                .filter_map(Layer::file)
                .map(PathBuf::from),
        );
        let submissions = problem.submissions().unwrap_or_default();
        self.rules.push(format!("{spec:?} {submissions:?}"));
        submissions
            .iter()
            .for_each(|submission| self.path(&submission.source));
        let deciders = spec
            .decider
            .checker()
            .into_iter()
            .chain(spec.decider.interactor());
        deciders
            .chain(&spec.validators)
            .for_each(|tool| self.path(&tool.value.source));
        self.paths.extend(spec.dialects.sources().cloned());
        let inventory = context.inventory()?;
        self.paths.extend(inventory.files(FileKind::Source));
        self.paths
            .extend(inventory.cases.iter().flat_map(Case::files).cloned());
        Ok(())
    }

    /// Adds the files that a command names.
    pub fn command(&mut self, words: &[OsString]) {
        let paths = words.iter().flat_map(|word| paths_in(word));
        self.paths.extend(paths.filter(|path| path.is_file()));
    }
}
