//! The files that a round of judging depends on.

use crate::build::paths_in;
use crate::cases::{Answer, is_litter};
use crate::language::python;
use crate::problem::{Kind, Layer, Problem};
use crate::text;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

/// What `--watch` looks at.
#[derive(Debug)]
pub struct Watched {
    paths: Vec<PathBuf>,
    /// Why a problem's files could not be listed. A change in that is a change too.
    errors: Vec<String>,
    /// Files that the judge writes itself.
    reports: Vec<PathBuf>,
}

/// How the watched files look at one moment.
#[derive(PartialEq)]
pub struct Stamps {
    files: Vec<(PathBuf, Option<Stamp>)>,
    errors: Vec<String>,
}

/// A file's size, and when it was changed and made.
type Stamp = (u64, Option<SystemTime>, Option<SystemTime>);

impl Watched {
    pub(super) fn new(reports: &[PathBuf]) -> Self {
        Self {
            paths: Vec::new(),
            errors: Vec::new(),
            reports: reports.into(),
        }
    }

    pub(super) fn stamps(self) -> Stamps {
        let stamped = |path: PathBuf| {
            let file = path.metadata().ok();
            (
                path,
                file.map(|file| (file.len(), file.modified().ok(), file.created().ok())),
            )
        };
        Stamps {
            files: self.paths.into_iter().map(stamped).collect(),
            errors: self.errors,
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
        if dir.is_file() {
            self.path(dir);
        } else if let Err(error) = self.try_problem(dir) {
            self.errors.push(format!("{error:#}"));
        }
    }

    fn try_problem(&mut self, dir: &Path) -> Result<()> {
        let problem = Problem::open(dir)?;
        let settings = problem.layers.iter().filter_map(Layer::file);
        self.paths.extend(settings.map(PathBuf::from));
        let decider = &problem.spec.decider;
        for tool in decider.checker().into_iter().chain(decider.interactor()) {
            self.source(&tool.value.source);
        }
        let inventory = problem.inventory(&self.reports)?;
        self.paths.extend(inventory.files(Kind::Source));
        for case in inventory.cases {
            self.paths.push(case.input);
            if let Answer::Present(expected) = case.answer {
                self.paths.push(expected);
            }
        }
        Ok(())
    }

    /// Adds a source file and the headers that it includes, at any depth.
    pub fn source(&mut self, source: &Path) {
        if source.is_dir() {
            return self.path(source);
        }
        let mut unread = vec![source.to_owned()];
        while let Some(file) = unread.pop() {
            let text = text::read(&file).unwrap_or_default();
            let includes = text
                .lines()
                .filter_map(|line| line.trim().strip_prefix("#include"));
            let names = includes.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
            let headers =
                names.filter_map(|name| file.with_file_name("").join(name).canonicalize().ok());
            unread.extend(headers.filter(|header| !self.paths.contains(header)));
            // A Python checker may import modules that lie beside it.
            for module in python::outside_imports(&text)
                .iter()
                .filter(|_| file.extension() == Some("py".as_ref()))
            {
                self.paths.push(file.with_file_name(format!("{module}.py")));
            }
            self.paths.push(file);
        }
    }

    /// Adds the files that a command names.
    pub fn command(&mut self, words: &[OsString]) {
        let paths = words.iter().flat_map(|word| paths_in(word));
        self.paths.extend(paths.filter(|path| path.is_file()));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn the_sources_of_a_file_are_its_headers_at_any_depth_even_in_a_ring() {
        let temp = tempfile::tempdir().unwrap();
        let dir = temp.path().canonicalize().unwrap();
        fs::create_dir(dir.join("inc")).unwrap();
        let files = ["a.c", "inc/b.h", "c.h"].map(|name| dir.join(name));
        for (file, included) in files.iter().zip(["inc/b.h", "../c.h", "inc/b.h"]) {
            fs::write(file, format!("#include <stdio.h>\n#include \"{included}\"")).unwrap();
        }
        let mut watched = super::Watched::new(&[]);
        watched.source(&files[0]);
        assert_eq!(watched.paths, files);
    }
}
