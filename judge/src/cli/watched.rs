//! The files that a round of judging depends on.

use crate::build::paths_in;
use crate::cases::{Answer, is_litter};
use crate::problem::{Kind, Layer, Problem};
use crate::store::stamp::Stamps;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What `--watch` looks at.
#[derive(Debug)]
pub struct Watched {
    paths: Vec<PathBuf>,
    /// What each problem's settings say, or why they could not be read. Any number of files may decide that.
    rules: Vec<String>,
    /// Files that the judge writes itself.
    reports: Vec<PathBuf>,
}

/// How the watched files and rules look at one moment.
#[derive(PartialEq)]
pub struct Snapshot {
    files: Stamps,
    rules: Vec<String>,
}

impl Watched {
    pub(super) fn new(reports: &[PathBuf]) -> Self {
        Self {
            paths: Vec::new(),
            rules: Vec::new(),
            reports: reports.into(),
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

    /// Adds a file, or every file in a folder.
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
    pub fn problem(&mut self, dir: &Path) {
        // A file may also be a compiled program that has the name of a problem in STARS_JUDGE_PROBLEMS.
        if dir.is_file() && Problem::open(dir).is_err() {
            self.path(dir);
        } else if let Err(error) = self.try_problem(dir) {
            self.rules.push(format!("{error:#}"));
        }
    }

    fn try_problem(&mut self, dir: &Path) -> Result<()> {
        let problem = Problem::open(dir)?;
        let settings = problem.all_layers().filter_map(Layer::file);
        self.paths.extend(settings.map(PathBuf::from));
        let submissions = problem.submissions().ok();
        self.rules
            .push(format!("{:?} {submissions:?}", problem.spec));
        let decider = &problem.spec.decider;
        for tool in decider
            .checker()
            .into_iter()
            .chain(decider.interactor())
            .chain(&problem.spec.validators)
        {
            self.source(&tool.value.source);
        }
        self.paths.extend(problem.spec.dialects.sources().cloned());
        let inventory = problem.inventory(&self.reports)?;
        self.paths.extend(inventory.files(Kind::Source));
        self.paths.extend(
            inventory
                .planned
                .iter()
                .flat_map(|case| case.files())
                .cloned(),
        );
        for case in inventory.cases {
            self.paths.push(case.input);
            if let Answer::Present(expected) = case.answer {
                self.paths.push(expected);
            }
        }
        Ok(())
    }

    /// Adds a source file, or a folder of sources. Whatever its build depends on, such as a header, is watched as well.
    pub fn source(&mut self, source: &Path) {
        self.path(source);
    }

    /// Adds the files that a command names.
    pub fn command(&mut self, words: &[OsString]) {
        let paths = words.iter().flat_map(|word| paths_in(word));
        self.paths.extend(paths.filter(|path| path.is_file()));
    }
}
