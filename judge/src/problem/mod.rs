//! A problem: a folder of cases, and the rules that they are judged by.
//!
//! Each of the `formats` reads into a [`Layer`]. `resolve` lays those under the
//! flags to make the [`Spec`], and an [`Inventory`] accounts for the folder's files.

mod address;
mod dialect;
mod formats;
mod implied;
mod inventory;
mod layer;
mod owner;
mod resolve;
mod spec;
mod submissions;
mod unpacked;
#[cfg(feature = "zip")]
mod zip;

pub use address::Address;
pub use dialect::{Dialect, Dialects};
pub use formats::companion::Message;
pub use formats::cph;
pub use implied::{implied_folder, implied_problem, is_shared_in_cph, with_cph};
pub use inventory::{Inventory, Kind};
pub use layer::{Allowance, Layer, SEEDS, Submission, Tool};
pub use resolve::ensure_flags_apply;
pub use spec::{Decider, Spec};

use crate::cases::{self, Case, CaseFiles};
use crate::language::Language;
use crate::model::{Diagnostic, Note, Origin};
use crate::site::Site;
use crate::store::cache::Cache;
use crate::text;
use anyhow::{Result, bail, ensure};
use formats::problem_toml;
use resolve::resolve;
use std::path::{Path, PathBuf};
use submissions::is_known_source;

/// A folder of cases with the settings in its `problem.toml`, or a Kattis or Polygon package.
#[derive(Debug)]
pub struct Problem {
    /// The folder that the user named.
    pub(crate) dir: PathBuf,
    /// The folder that has the settings, and that gets new cases: `dir`, or one below it.
    pub(crate) root: PathBuf,
    /// In order of precedence: `problem.toml`, and then a package.
    pub(crate) layers: Vec<Layer>,
    /// The rules when no flag changes them.
    pub(crate) spec: Spec,
    /// The zip, or the file of CPH's, that `dir` was unpacked from.
    packed: Option<PathBuf>,
    /// The cases that CPH has for the solution, when they are judged with the folder's.
    pub(crate) cph_cases: Vec<CaseFiles>,
}

impl Problem {
    fn new(dir: &Path, root: &Path, layers: Vec<Layer>) -> Self {
        Self {
            dir: dir.into(),
            root: root.into(),
            spec: resolve(&Vec::from_iter(&layers)),
            layers,
            packed: None,
            cph_cases: Vec::new(),
        }
    }

    /// Reads the settings of the problem in `dir`.
    pub fn open(dir: &Path) -> Result<Self> {
        ensure!(dir.is_dir(), "{} is not a folder of cases", dir.display());
        let (root, layers) = formats::read(dir)?;
        Ok(Self::new(dir, &root, layers))
    }

    /// Like `open`, but `path` may also be a zip, or a file of CPH's.
    pub(crate) fn open_any(path: &Path, cache: &Cache) -> Result<Self> {
        let extension = path.extension().filter(|_| path.is_file());
        let extension = extension.unwrap_or_default().to_ascii_lowercase();
        let problem = if extension == "zip" || extension == "kpp" {
            Self::open(&unpacked::zip(path, cache)?)?
        } else if extension == "prob" {
            let (dir, layer) = cph::read(path, cache)?;
            Self::new(&dir, &dir, vec![layer])
        } else {
            return Self::open(path);
        };
        Ok(Self {
            packed: Some(path.into()),
            ..problem
        })
    }

    /// Like `open`, but a folder that does not exist yet is a problem without cases.
    pub(crate) fn open_or_new(dir: &Path) -> Result<Self> {
        if dir.exists() {
            return Self::open(dir);
        }
        Ok(Self::without_settings(dir))
    }

    pub(crate) fn without_settings(dir: &Path) -> Self {
        Self::new(dir, dir, Vec::new())
    }

    /// Reads `problem.toml` in `dir` and nothing else, for a folder that may hold many problems.
    pub(crate) fn open_settings(dir: &Path) -> Result<Self> {
        Ok(Self::new(
            dir,
            dir,
            Vec::from_iter(problem_toml::read(dir)?),
        ))
    }

    /// The rules with `flags` laid over the problem's own.
    pub(crate) fn spec_with(&self, flags: &Layer) -> Spec {
        resolve(&self.layers_under(flags))
    }

    fn layers_under<'a>(&'a self, flags: &'a Layer) -> Vec<&'a Layer> {
        [flags].into_iter().chain(&self.layers).collect()
    }

    /// A path in its folder, as the user knows it: in the zip, and not in the cache.
    pub(crate) fn shown(&self, path: &Path) -> PathBuf {
        match (&self.packed, path.strip_prefix(&self.dir)) {
            (Some(zip), Ok(rest)) => zip.join(rest),
            _ => path.into(),
        }
    }

    /// What reports call the problem in `dir`: the folder's name.
    pub(crate) fn id_of(dir: &Path) -> String {
        let real = dir.canonicalize().unwrap_or_default();
        let name = dir.file_name().or(real.file_name());
        text::decoded_path(name.map_or(dir, Path::new))
    }

    pub(crate) fn id(&self) -> String {
        Self::id_of(&self.dir)
    }

    /// The cases in natural order. A file without its other half is an error, unless
    /// it is an input for a checker or an interactor, or has a `NAME.any`. So is a folder without cases.
    ///
    /// The cases that a package's programs make come last. A [`crate::Judge`] makes them when it needs them.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let needs_answers = self.spec.decider.needs_answers();
        let cases = self.inventory(&[])?.all_cases(needs_answers);
        match cases.iter().find_map(Case::lack_of_answer) {
            Some(fault) => bail!(fault),
            None => Ok(cases),
        }
    }

    /// All that the folder holds, but for the command's `own_files`. It must have a case.
    pub(crate) fn inventory(&self, own_files: &[PathBuf]) -> Result<Inventory> {
        let mut inventory = Inventory::read(&self.dir, &self.root, &self.layers, own_files)?;
        inventory.cases.splice(..0, self.cph_cases.clone());
        // Packages often have a stray input at their top, such as that of a figure. For an
        // interactive problem, an input alone is a whole case.
        if self.is_package() && !self.is_interactive() {
            inventory.set_aside_lone_inputs(&self.root);
        }
        if !inventory.is_empty() {
            return Ok(inventory);
        }
        let mut message = format!("{} has no cases", self.dir.display());
        match inventory.files(Kind::LeftOver).first() {
            None => message += ": add a pair of files such as 1.in and 1.out",
            Some(file) => {
                message += &format!(
                    ", since {} is in no layout that the judge knows: \
                     name a pair of files as in 1.in and 1.out",
                    file.display()
                );
            }
        }
        for note in inventory.notes(&Vec::from_iter(&self.layers)) {
            if !matches!(note, Note::UnusedFiles(_)) {
                message += &format!("\nnote: {}", Diagnostic::from(&note));
            }
        }
        bail!(message)
    }

    /// The cases that a new one would join, named from `root`. There may be none.
    pub(crate) fn case_files(&self) -> Result<Vec<CaseFiles>> {
        if !self.root.exists() {
            return Ok(Vec::new());
        }
        Ok(Inventory::read(&self.root, &self.root, &self.layers, &[])?.cases)
    }

    /// What the user should know about the folder that has `inventory`, when it is judged with `flags`.
    pub(crate) fn notes(&self, inventory: &Inventory, flags: &Layer) -> Vec<Note> {
        let mut notes = inventory.notes(&self.layers_under(flags));
        if !self.is_package() {
            let above = formats::packages_above(&self.dir);
            if !above.is_empty() {
                notes.push(Note::UnreadSettings(above));
            }
        }
        notes
    }

    pub(crate) fn is_package(&self) -> bool {
        self.spec.cases_from != Origin::Default
    }

    /// The solutions that come with the problem.
    pub(crate) fn submissions(&self) -> Result<Vec<Submission>> {
        if !self.is_package() {
            return submissions::in_folders(&self.root, submissions::Rules::Lenient);
        }
        let listed = self.layers.iter().flat_map(|layer| &layer.submissions);
        Ok(listed.cloned().collect())
    }

    /// The title in `problem.toml`, or else the package's.
    pub fn title(&self) -> Option<&str> {
        self.spec.title.as_deref()
    }

    /// The site whose rules it follows.
    pub fn site(&self) -> Site {
        self.spec.site.value
    }

    /// Whether solutions talk to an interactor, in place of reading an input.
    pub fn is_interactive(&self) -> bool {
        self.spec.decider.interactor().is_some()
    }

    /// The folder's source file with this stem, in any language.
    pub(crate) fn source_called(&self, stem: &str) -> Result<Option<PathBuf>> {
        let mut found = sources_in(&self.dir)?;
        if self.root != self.dir {
            found.extend(sources_in(&self.root)?);
        }
        found.retain(|path| {
            path.file_stem()
                .is_some_and(|own| own.eq_ignore_ascii_case(stem))
        });
        if let [a, b, ..] = &found[..] {
            bail!(
                "either {} or {} could be meant: name one in problem.toml",
                a.display(),
                b.display()
            );
        }
        Ok(found.pop())
    }
}

/// The files in `dir` itself that are in a known language, in order.
fn sources_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut sources = cases::entries(dir)?;
    sources.retain(|path| Language::of(path).is_ok() && path.is_file());
    Ok(sources)
}
