//! Finding every path where a C or C++ compiler may look for a header.
//!
//! A compiler lists the files that it read, but not where it looked first, nor what `__has_include` did not find. So the
//! judge follows the includes itself. It ignores `#if`, and so it finds more than the compiler reads.

use super::containment::real;
use super::inputs::Inputs;
use crate::language::directives::{Directive, directives};
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// The flags that make GCC and clang print their [`SearchPath`].
pub const SHOW_SEARCH_PATH: [&str; 2] = ["-fsyntax-only", "-Wp,-v"];

/// The starts of the flags that make a compiler read files which no source names.
const OPAQUE_FLAGS: [&str; 7] = ["@", "-B", "-L", "-Wl,-L", "-imacros", "-include", "-specs"];

/// The folders that a compiler searches for headers, in order.
#[derive(Default)]
pub struct SearchPath {
    /// Those that are only for names in quotes.
    quoted: Vec<PathBuf>,
    usual: Vec<PathBuf>,
    /// Those that do not exist yet. The compiler does not say where they come in the order.
    missing: Vec<PathBuf>,
}

impl SearchPath {
    /// Reads what a compiler printed for [`SHOW_SEARCH_PATH`]. Its sentences may be translated, so only their
    /// punctuation counts. A relative folder is below `dir`.
    pub fn parse(printed: &str, dir: &Path) -> Option<Self> {
        let mut path = Self::default();
        let mut lines = printed.lines();
        for line in lines.by_ref().take_while(|line| !line.contains("#include")) {
            let named = line.split(['"', '»', '«', '“', '”']).nth(1);
            let folder = named.map(|name| dir.join(name.trim()));
            path.missing
                .extend(folder.filter(|folder| !folder.exists()));
        }
        for list in [&mut path.quoted, &mut path.usual] {
            let folders = lines.by_ref().map_while(|line| line.strip_prefix(' '));
            list.extend(folders.map(|folder| dir.join(folder)));
        }
        let is_readable = !printed.contains(char::REPLACEMENT_CHARACTER);
        (is_readable && !path.usual.is_empty()).then_some(path)
    }

    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.quoted.iter().chain(&self.usual)
    }

    /// Adds the user's `folders`, which a compiler is given if it misses a header that they have.
    pub fn ending_in<'a>(mut self, folders: impl Iterator<Item = &'a PathBuf>) -> Self {
        self.usual.extend(folders.cloned());
        self
    }
}

/// Adds to `inputs` what `command` may read when it compiles the file `main` in the build's folder `dir`.
pub fn follow(
    main: &str,
    command: &[OsString],
    dir: &Path,
    search: &SearchPath,
    inputs: &mut Inputs,
) {
    let mut walk = Walk {
        dir,
        search,
        inputs,
        is_file: HashMap::new(),
        real_folders: HashMap::new(),
        scanned: HashSet::new(),
    };
    for folder in &search.missing {
        walk.visit(folder);
    }
    // GCC includes this one unasked.
    walk.look_up("stdc-predef.h".as_ref(), search.usual.iter(), false);
    walk.visit(&dir.join(main));
    for word in command.iter().skip(1) {
        if Path::new(word).is_absolute() {
            walk.visit(word.as_ref());
        }
        let is_flag = |flag: &&str| word.as_encoded_bytes().starts_with(flag.as_bytes());
        walk.inputs.has_unknown |= OPAQUE_FLAGS.iter().any(is_flag);
    }
}

struct Walk<'a> {
    dir: &'a Path,
    search: &'a SearchPath,
    inputs: &'a mut Inputs,
    /// Every path that was visited.
    is_file: HashMap<OsString, bool>,
    /// Each folder's real path. Finding one takes a system call for every part of the path.
    real_folders: HashMap<OsString, PathBuf>,
    /// The files whose includes were followed, each in its real folder. `../inc/a.h` would otherwise be new each time.
    scanned: HashSet<OsString>,
}

impl Walk<'_> {
    /// Adds `path` and all that it includes, and returns whether it is a file.
    fn visit(&mut self, path: &Path) -> bool {
        if let Some(&is_file) = self.is_file.get(path.as_os_str()) {
            return is_file;
        }
        // The judge wrote the files in the build's folder, and they are part of the build's key.
        let content = if path.starts_with(self.dir) {
            path.is_file().then(|| fs::read(path).ok()).flatten()
        } else {
            self.inputs.read(path)
        };
        self.is_file.insert(path.into(), content.is_some());
        let Some(content) = content else { return false };
        let folder = path.parent().unwrap_or(path);
        let real_folder = self
            .real_folders
            .entry(folder.into())
            .or_insert_with(|| real(folder));
        let name = path.file_name().unwrap_or_default();
        if self.scanned.insert(real_folder.join(name).into()) {
            self.scan(&content, folder);
        }
        true
    }

    /// Follows the includes in `content`, which is that of a file in `own_folder`.
    fn scan(&mut self, content: &[u8], own_folder: &Path) {
        let SearchPath { quoted, usual, .. } = self.search;
        for directive in directives(content) {
            let Directive::Named {
                name,
                is_quoted,
                is_next,
            } = directive
            else {
                self.inputs.has_unknown = true;
                continue;
            };
            if is_quoted {
                let own = [own_folder.to_owned()];
                self.look_up(
                    name.as_ref(),
                    own.iter().chain(quoted).chain(usual),
                    is_next,
                );
            } else {
                self.look_up(name.as_ref(), usual.iter(), is_next);
            }
        }
    }

    /// Visits `name` in each of `folders` until one has it, or in all of them if `goes_on`.
    fn look_up<'f>(
        &mut self,
        name: &Path,
        folders: impl Iterator<Item = &'f PathBuf>,
        goes_on: bool,
    ) {
        for folder in folders {
            if self.visit(&folder.join(name)) && !goes_on {
                break;
            }
        }
    }
}
