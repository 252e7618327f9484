//! The files beside a source that are copied into its build, since the program needs them there.

use crate::cases::is_source;
use crate::store::cache::digest_file;
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// Each file's path from the source's folder, and its digest. This is part of the build's key.
#[derive(Clone, Debug, Default)]
pub struct Neighbours(BTreeMap<PathBuf, String>);

impl Neighbours {
    /// Adds the file `name` in the folder `beside`.
    pub fn add(&mut self, beside: &Path, name: &Path) -> Result<()> {
        let file = beside.join(name);
        let digest =
            digest_file(&file).with_context(|| format!("cannot read {}", file.display()))?;
        self.0.insert(name.into(), digest);
        Ok(())
    }

    /// Adds the data files in `beside` that `source` names in quotes, as in `open("words.txt")`.
    pub fn add_named(&mut self, beside: &Path, source: &str) -> Result<()> {
        for quoted in BTreeSet::from_iter(source.split(['"', '\'', '`'])) {
            let name = Path::new(quoted.trim_start_matches("./").trim_start_matches('/'));
            let is_below = name
                .components()
                .all(|part| matches!(part, Component::Normal(_)));
            if is_below && !is_source(quoted) && beside.join(name).is_file() {
                self.add(beside, name)?;
            }
        }
        Ok(())
    }

    pub fn copy(&self, beside: &Path, dir: &Path) -> Result<()> {
        for name in self.0.keys() {
            let file = beside.join(name);
            let copy = dir.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(dir))
                .and_then(|()| fs::write(copy, fs::read(&file)?))
                .with_context(|| format!("cannot copy {}", file.display()))?;
        }
        Ok(())
    }

    /// The files and folders that the copies make in `dir` itself.
    pub fn copies_in(&self, dir: &Path) -> Vec<PathBuf> {
        let tops = BTreeSet::from_iter(self.0.keys().filter_map(|name| name.iter().next()));
        tops.into_iter().map(|top| dir.join(top)).collect()
    }
}
