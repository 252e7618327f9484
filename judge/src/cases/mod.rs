//! Finding a problem's cases.

mod layout;
mod order;
pub mod reader;

pub use layout::is_litter;

use anyhow::{Result, anyhow, bail, ensure};
use layout::Role;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) name: String,
    pub(crate) input: PathBuf,
    pub(crate) expected: PathBuf,
}

impl Case {
    pub(crate) fn new(name: &str, input: &Path, expected: &Path) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            expected: expected.into(),
        }
    }

    /// The input's path in the problem's folder, without its extensions.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// An input as found in a problem's folder, perhaps without its other half.
#[derive(Clone, Debug)]
pub struct CaseFiles {
    /// The case's name.
    pub name: String,
    /// The input file.
    pub input: PathBuf,
    /// Its expected output.
    pub expected: Expected,
}

/// Where an expected output is, or belongs.
#[derive(Clone, Debug)]
pub enum Expected {
    /// The file exists.
    Present(PathBuf),
    /// It would have this path.
    Missing(PathBuf),
}

impl CaseFiles {
    pub(crate) fn complete(self) -> Result<Case> {
        match &self.expected {
            Expected::Present(expected) => Ok(Case::new(&self.name, &self.input, expected)),
            Expected::Missing(wanted) => bail!(
                "{} has no expected output: add {}",
                self.input.display(),
                wanted.display()
            ),
        }
    }
}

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

/// `a.out` is also the name that C compilers give to programs.
fn is_compiler_output(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.ends_with("a.out")
        && path.is_file()
        && File::open(path).is_ok_and(|mut file| file.read_exact(&mut magic).is_ok())
        && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}

/// The case called `name`, in any letter case, as files are paired.
pub fn named<'a>(cases: &'a [CaseFiles], name: &str) -> Option<&'a CaseFiles> {
    let name = name.to_lowercase();
    cases.iter().find(|case| case.name.to_lowercase() == name)
}

/// The cases that `--case` picks; all of them when there is no pattern.
pub fn select<'a>(cases: &'a [Case], patterns: &[String]) -> Vec<&'a Case> {
    let mut picked = vec![patterns.is_empty(); cases.len()];
    for pattern in patterns {
        let is_name = cases.iter().any(|case| case.name == *pattern);
        let glob = glob::Pattern::new(pattern).ok();
        for (case, picked) in cases.iter().zip(&mut picked) {
            *picked |= if is_name {
                case.name == *pattern
            } else {
                case.name.contains(pattern) || glob.as_ref().is_some_and(|g| g.matches(&case.name))
            };
        }
    }
    let pairs = cases.iter().zip(picked);
    pairs
        .filter_map(|(case, picked)| picked.then_some(case))
        .collect()
}
