//! A program that is a folder of sources, as packages have them.

use crate::cases::is_litter;
use crate::language::tokens::tokens;
use crate::language::{Family, Language};
use crate::store::cache::digest_file;
use anyhow::{Result, bail, ensure};
use stars_base::text;
use std::path::{self, Path, PathBuf};
use walkdir::WalkDir;

#[derive(Clone, Debug)]
pub struct Folder {
    pub dir: PathBuf,
    pub main: PathBuf,
    /// The absolute paths of the folder's other sources.
    pub others: Vec<PathBuf>,
    /// Every file in the folder but `main`.
    pub files: Vec<PathBuf>,
    /// The name and the digest of every file in the folder, for the build's cache key.
    pub contents: String,
}

impl Folder {
    pub fn read(dir: &Path) -> Result<Self> {
        let has_script = ["build", "run"].iter().any(|name| dir.join(name).is_file());
        ensure!(
            !has_script,
            "it has its own build or run script, and the judge runs no scripts"
        );
        let mut sources = Vec::new();
        let mut files = Vec::new();
        let mut contents = String::new();
        let walk = WalkDir::new(dir)
            .follow_links(true)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        for entry in walk.filter_entry(|entry| !is_litter(entry.file_name())) {
            let path = entry?.into_path();
            if path.is_file() {
                contents += &format!("{:?} {}\n", path.file_name(), digest_file(&path)?);
                files.push(path.clone());
                if let Ok(language) = Language::of(&path) {
                    sources.push((path, language));
                }
            }
        }
        let (main, language) = sources.remove(find_main(&sources)?);
        if let Some((_, other)) = sources
            .iter()
            .find(|(_, other)| other.family != language.family)
        {
            bail!(
                "it has sources in both {} and {}",
                language.name,
                other.name
            );
        }
        let others = sources
            .iter()
            .map(|(path, _)| path::absolute(path))
            .collect::<Result<_, _>>()?;
        files.retain(|file| *file != main);
        Ok(Self {
            dir: dir.into(),
            main,
            others,
            files,
            contents,
        })
    }
}

/// The index of the source to start. That is the only source, or else the only one called main, or else the only one
/// that has a `main`.
fn find_main(sources: &[(PathBuf, &Language)]) -> Result<usize> {
    let is_called_main = |path: &Path, _| {
        path.file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
    };
    let has_main = |path: &Path, family| {
        let is_sign = |pair: &[&str]| pair == ["main", "("] || pair[0] == "__name__";
        text::read(path).is_ok_and(|text| tokens(family, &text).windows(2).any(is_sign))
    };
    let tests: [fn(&Path, Family) -> bool; 3] = [|_, _| true, is_called_main, has_main];
    for test in tests {
        let passes = |&at: &usize| test(&sources[at].0, sources[at].1.family);
        if let [only] = Vec::from_iter((0..sources.len()).filter(passes))[..] {
            return Ok(only);
        }
    }
    ensure!(!sources.is_empty(), "it has no source in a known language");
    bail!("it does not show which of its sources to start: call that one main")
}
