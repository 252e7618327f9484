//! Walking a folder and pairing its files.

use super::kinds::{is_compiler_output, is_litter};
use super::layout::{self, Role};
use super::{CaseFiles, Expected, order};
use anyhow::{Result, anyhow, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub fn discover(dir: &Path) -> Result<Vec<CaseFiles>> {
    let (mut inputs, mut outputs) = (BTreeMap::new(), BTreeMap::new());
    for path in files(dir)? {
        let Some(file) = layout::recognise(path.strip_prefix(dir)?) else {
            continue;
        };
        if is_compiler_output(&path) {
            continue;
        }
        let (found, kind) = match file.role {
            Role::Input => (&mut inputs, "input"),
            Role::Expected => (&mut outputs, "expected output"),
        };
        if let Some((_, other)) = found.insert(file.key.clone(), (file, path.clone())) {
            let (a, b) = (other.display(), path.display());
            bail!("{a} and {b} could both be the {kind} of one case: keep one");
        }
    }
    if let Some((_, (_, orphan))) = outputs.iter().find(|(key, _)| !inputs.contains_key(*key)) {
        bail!("{} is an expected output with no input", orphan.display());
    }
    let pair = |(key, (file, input)): (layout::Key, (layout::CaseFile, PathBuf))| CaseFiles {
        name: file.name,
        input,
        expected: match outputs.remove(&key) {
            Some((_, path)) => Expected::Present(path),
            None => Expected::Missing(dir.join(file.expected)),
        },
    };
    let mut cases: Vec<_> = inputs.into_iter().map(pair).collect();
    cases.sort_by_cached_key(|case| order::natural(&case.name));
    for (a, b) in cases.iter().zip(cases.iter().skip(1)) {
        let (first, second) = (a.input.display(), b.input.display());
        ensure!(
            a.name != b.name,
            "{first} and {second} give two cases one name: rename one"
        );
    }
    Ok(cases)
}

/// Whether a path from a problem's folder looks like half of a case.
pub fn is_case_file(path: &Path) -> bool {
    layout::recognise(path).is_some()
}

/// Every file below `dir` that is not litter, following links.
fn files(dir: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(entry.file_name())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(dir);
                // Emacs locks a file with a hidden link to nowhere.
                if error.depth() > 0 && path.file_name().is_some_and(is_litter) {
                    continue;
                }
                return Err(match error.io_error() {
                    Some(cause) => anyhow!("cannot read {}: {cause}", path.display()),
                    None => anyhow!("{} is a link loop", path.display()),
                });
            }
        }
    }
    files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}
