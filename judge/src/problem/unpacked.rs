//! Problems that are one file, turned into a folder in the cache.

use crate::store::cache::{Cache, digest, digest_file};
use anyhow::{Context, Result};
use stars_base::scratch::{Scratch, retry_while_in_use};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Part of each folder's key. Raise it when unpacking changes, so that what an older judge unpacked is not reused.
const VERSION: u32 = 4;

/// A folder called `name` with what `unpack` makes of `file`. That is done once for each content.
///
/// `unpack` gets an empty scratch folder, and returns the one in it that has the problem.
pub fn folder(
    file: &Path,
    name: &str,
    cache: &Cache,
    unpack: impl FnOnce(&Path) -> Result<PathBuf>,
) -> Result<PathBuf> {
    let name = match name.trim_matches('.') {
        "" => "problem",
        name => name,
    };
    let content = digest_file(file).with_context(|| format!("cannot read {}", file.display()))?;
    let entry = cache.package(&digest(format!("{VERSION}{content}{name}").as_bytes()));
    // A program that cleans up old files may have removed some of the cases.
    let is_whole = || {
        fs::read_to_string(entry.join(".listing"))
            .is_ok_and(|old| old == listing(&entry.join(name)))
    };
    if !is_whole() {
        let scratch = Scratch::within(&cache.packages())?;
        let [raw, draft] = ["raw", "draft"].map(|part| scratch.path().join(part));
        [&raw, &draft].into_iter().try_for_each(fs::create_dir)?;
        let made = unpack(&raw).with_context(|| format!("cannot use {}", file.display()))?;
        retry_while_in_use(|| fs::rename(&made, draft.join(name)))?;
        fs::write(draft.join(".listing"), listing(&draft.join(name)))?;
        scratch.install(&draft, &entry, is_whole)?;
        drop(scratch);
        cache.prune(&cache.packages());
    }
    Ok(entry.join(name))
}

/// A digest of the names, sizes and times of the files below `dir`.
fn listing(dir: &Path) -> String {
    let mut all = String::new();
    for entry in WalkDir::new(dir).sort_by_file_name().into_iter().flatten() {
        if let Some(file) = entry.metadata().ok().filter(|file| file.is_file()) {
            all += &format!(
                "{:?}",
                (
                    entry.path().strip_prefix(dir),
                    file.len(),
                    file.modified().ok()
                )
            );
        }
    }
    digest(all.as_bytes())
}
