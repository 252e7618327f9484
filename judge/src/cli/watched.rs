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
use std::path::Path;
use walkdir::WalkDir;

/// What `--watch` looks at.
pub struct Watched<'a> {
    flags: &'a Flags,
    cache: &'a Cache,
    pub(super) seen: Snapshot,
}

/// How the watched files and rules look at one moment.
#[derive(Default, PartialEq)]
pub struct Snapshot {
    files: Stamps,
    /// What each problem's settings say, or why they could not be read. Any number of files may decide that.
    rules: Vec<String>,
}

impl<'a> Watched<'a> {
    pub(super) fn new(flags: &'a Flags, cache: &'a Cache) -> Self {
        let seen = Snapshot::default();
        Self { flags, cache, seen }
    }

    fn files(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        for path in paths {
            self.seen.files.add(path.as_ref());
        }
    }

    /// Adds a file, or every file in a folder. What a build depends on, such as a header, is watched without being added.
    pub fn path(&mut self, path: &Path) {
        let walk = WalkDir::new(path).follow_links(true).into_iter();
        let entries =
            walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.file_name()));
        let files = entries
            .flatten()
            .filter(|entry| !entry.file_type().is_dir());
        self.files(files.map(|entry| entry.into_path()));
    }

    /// Adds a problem's cases, settings and sources, but no other file in its folder, such as a log.
    pub fn problem(&mut self, target: &Target) {
        // Opening a zip reads all of it.
        if let Some(zip) = target.zip() {
            self.path(zip);
            self.files(&self.flags.rules.checker);
        } else if let Err(error) = self.try_problem(target) {
            self.seen.rules.push(format!("{error:#}"));
        }
    }

    fn try_problem(&mut self, target: &Target) -> Result<()> {
        let context = Context::open(target, self.flags, self.cache)?;
        let Context { problem, spec, .. } = &context;
        let submissions = problem.submissions().unwrap_or_default();
        self.seen.rules.push(format!("{spec:?} {submissions:?}"));
        self.files(problem.all_layers().filter_map(Layer::file));
        self.files(spec.dialects.sources());
        for submission in &submissions {
            self.path(&submission.source);
        }
        let deciders = [spec.decider.checker(), spec.decider.interactor()];
        for tool in deciders.into_iter().flatten().chain(&spec.validators) {
            self.path(&tool.value.source);
        }
        let inventory = context.inventory()?;
        self.files(inventory.files(FileKind::Source));
        self.files(inventory.cases.iter().flat_map(Case::files));
        Ok(())
    }

    /// Adds the files that a command names.
    pub fn command(&mut self, words: &[OsString]) {
        let paths = words.iter().flat_map(|word| paths_in(word));
        self.files(paths.filter(|path| path.is_file()));
    }
}
