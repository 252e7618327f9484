//! A compiler's own list of what it read: the make rule that `gcc -MD` and `rustc --emit=dep-info` write.

use crate::store::cache::Cache;
use stars_base::text;
use std::fs;
use std::path::{Component, Path, PathBuf};

const FILE_NAME: &str = "Main.d";

pub struct Listing {
    /// The files that are neither in the build's folder nor part of a precompiled header.
    pub files: Vec<PathBuf>,
    /// Whether the program has the value of a variable built into it, as with Rust's `env!`.
    pub reads_environment: bool,
}

impl Listing {
    /// The list in the build's folder `dir`. It is empty if the compiler wrote none.
    pub fn read(dir: &Path, cache: &Cache) -> Self {
        let rule = text::of_output(&fs::read(dir.join(FILE_NAME)).unwrap_or_default());
        let headers = cache.headers();
        let is_outside = |file: &PathBuf| {
            if file.is_absolute() {
                !file.starts_with(&headers)
            } else {
                file.components().any(|part| part == Component::ParentDir)
            }
        };
        let files = prerequisites(&rule).into_iter().filter(is_outside);
        Self {
            files: files.map(|file| dir.join(file)).collect(),
            reads_environment: rule.contains("\n# env-dep:"),
        }
    }
}

/// The files that the targets of a make rule depend on.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let rule = rule
        .replace("\r\n", "\n")
        .replace("\\\n", " ")
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("\\:", ":")
        .replace("$$", "$");
    let lists = rule.lines().filter_map(|line| line.split_once(": "));
    let words = lists.flat_map(|(_, list)| list.split(' ').filter(|word| !word.is_empty()));
    words.map(|word| word.replace('\0', " ").into()).collect()
}
