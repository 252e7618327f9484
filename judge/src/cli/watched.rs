//! The files that a round of judging depends on.

use crate::build::paths_in;
use crate::problem::Problem;
use crate::text;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What `--watch` looks at.
#[derive(Debug, Default)]
pub struct Watched {
    pub(super) paths: Vec<PathBuf>,
}

impl Watched {
    /// Adds a file, or a folder with all that is in it.
    pub fn path(&mut self, path: &Path) {
        self.paths.push(path.into());
    }

    /// Adds a problem's folder and its checker.
    pub fn problem(&mut self, dir: &Path) {
        self.path(dir);
        if let Some(checker) = Problem::open(dir)
            .ok()
            .and_then(|problem| problem.checker())
        {
            self.source(&checker);
        }
    }

    /// Adds a source file and the headers that it includes, at any depth.
    pub fn source(&mut self, source: &Path) {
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
        let mut watched = super::Watched::default();
        watched.source(&files[0]);
        assert_eq!(watched.paths, files);
    }
}
