//! Listing what a class has handed in: a folder or a zip, with the zips inside it opened.

use crate::cases::{entries, is_litter};
use crate::problem::{Total, unpacked_export};
use crate::progress::Progress;
use crate::store::cache::Cache;
use anyhow::{Context, Result, ensure};
use stars_base::{interrupt, text};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// How many zips may lie within each other.
const MOST_ZIPS: usize = 4;

pub struct ExportedFile {
    /// Its path in the export, in which a zip is a folder.
    pub name: String,
    /// Where it can be read.
    pub path: PathBuf,
    /// The export's folder, or that of the innermost zip that has it.
    pub top: PathBuf,
    pub flaw: Option<Flaw>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// A system or an editor has left it. Such a folder counts as one file.
    Litter,
    /// It stands for a student who has handed in nothing. Its name ends in `/*`.
    EmptyFolder,
    Link,
    /// A zip or a folder that cannot be opened, for this reason.
    Unopened(String),
}

struct Lister<'a> {
    cache: &'a Cache,
    /// Paths that are the tutor's own.
    except: Vec<PathBuf>,
    unpacked: Total,
    files: Vec<ExportedFile>,
}

/// Every file in `export`, in order, apart from those in `except`.
pub fn list(export: &Path, except: &[&Path], cache: &Cache) -> Result<Vec<ExportedFile>> {
    ensure!(
        export.exists(),
        "there is no folder or zip {}",
        export.display()
    );
    let _listing = Progress::start(&format!("reading {}", export.display()), 0);
    let except = except.iter().flat_map(dunce::canonicalize).collect();
    let mut lister = Lister {
        cache,
        except,
        unpacked: Total::default(),
        files: Vec::new(),
    };
    if export.is_dir() {
        lister.add_folder(&dunce::canonicalize(export)?, "", 0)?;
    } else {
        lister.add_folder(&unpacked_export(export, cache)?, "", 1)?;
    }
    Ok(lister.files)
}

impl Lister<'_> {
    /// Adds the files in `top`, which lies in so many `zips`, with `prefix` before their names.
    fn add_folder(&mut self, top: &Path, prefix: &str, zips: usize) -> Result<()> {
        let mut walk = WalkDir::new(top)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        while let Some(entry) = walk.next() {
            interrupt::check()?;
            let path = entry
                .as_ref()
                .map_or_else(|error| error.path().unwrap_or(top), |entry| entry.path())
                .to_owned();
            let mut name = format!("{prefix}{}", text::of_path(path.strip_prefix(top)?));
            let flaw = match &entry {
                Err(error) => Some(Flaw::Unopened(
                    error
                        .io_error()
                        .map(ToString::to_string)
                        .unwrap_or_default(),
                )),
                Ok(entry) if is_litter(entry.file_name()) || self.except.contains(&path) => {
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                    if self.except.contains(&path) {
                        continue;
                    }
                    Some(Flaw::Litter)
                }
                Ok(entry) if entry.file_type().is_dir() => {
                    if !entries(&path).is_ok_and(|inside| inside.is_empty()) {
                        continue;
                    }
                    name += "/*";
                    Some(Flaw::EmptyFolder)
                }
                Ok(entry) if !entry.file_type().is_file() => Some(Flaw::Link),
                Ok(entry) => {
                    if zips > 0 {
                        self.unpacked
                            .add(entry.metadata()?.len())
                            .context("the export is too large, with the zips inside it")?;
                    }
                    match is_zip(&name).then(|| self.open(&path, zips)) {
                        Some(Ok(folder)) => {
                            let before = self.files.len();
                            self.add_folder(&folder, &format!("{name}/"), zips + 1)?;
                            if self.files.len() > before {
                                continue;
                            }
                            Some(Flaw::Unopened("it is empty".into()))
                        }
                        Some(Err(error)) => Some(Flaw::Unopened(error.root_cause().to_string())),
                        None => None,
                    }
                }
            };
            self.files.push(ExportedFile {
                name,
                path,
                top: top.into(),
                flaw,
            });
        }
        Ok(())
    }

    fn open(&self, zip: &Path, zips: usize) -> Result<PathBuf> {
        ensure!(zips < MOST_ZIPS, "it lies within {MOST_ZIPS} other zips");
        unpacked_export(zip, self.cache)
    }
}

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}
