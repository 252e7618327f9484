//! A problem: a folder of cases, and the rules that they are judged by.
//!
//! Each of the `formats` reads into a [`Layer`]. `resolve` lays those under the
//! flags to make the [`Spec`], and an [`Inventory`] accounts for the folder's files.

mod address;
mod dialect;
mod formats;
mod implied;
mod include;
mod inventory;
mod layer;
mod library;
mod owner;
mod resolve;
mod spec;
mod submissions;
mod unpacked;
mod with_cph;
#[cfg(feature = "zip")]
mod zip;

pub use address::Address;
pub use dialect::{Dialect, Dialects};
pub use formats::companion::Message;
pub use formats::cph;
pub use implied::{implied_folder, implied_problem, lone_source};
pub use inventory::{Inventory, Kind};
pub use layer::{Allowance, Layer, SEEDS, Submission, Tool};
pub use resolve::ensure_flags_apply;
pub use spec::{Decider, Spec};
pub use with_cph::{is_shared_in_cph, with_cph};

use crate::cases::{self, Case, CaseFiles};
use crate::language::Language;
use crate::model::{Diagnostic, Note};
use crate::site::Site;
use crate::store::{self, cache::Cache};
use anyhow::{Result, bail};
use formats::problem_toml;
use include::Included;
use resolve::resolve;
use stars_base::text;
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
    /// The problem whose cases and rules lie under these.
    included: Option<Box<Included>>,
    /// The rules when no flag changes them.
    pub(crate) spec: Spec,
    /// The zip, or the file of CPH's, that `dir` was unpacked from.
    packed: Option<PathBuf>,
    /// The cases that CPH has for the solution, when they are judged with the folder's.
    pub(crate) cph_cases: Vec<CaseFiles>,
    /// What the user should know about how it was found.
    notes: Vec<Note>,
}

impl Problem {
    fn new(dir: &Path, root: &Path, layers: Vec<Layer>) -> Self {
        Self {
            dir: dir.into(),
            root: root.into(),
            spec: resolve(&Vec::from_iter(&layers)),
            layers,
            included: None,
            notes: Vec::new(),
            packed: None,
            cph_cases: Vec::new(),
        }
    }

    /// This problem with `included` under its own layers.
    fn with_included(mut self, included: Option<Box<Included>>) -> Self {
        self.included = included;
        self.spec = resolve(&Vec::from_iter(self.all_layers()));
        self
    }

    /// Reads the settings of the problem in `dir`. If there is no such folder, one of that name is looked up
    /// in the folders that `STARS_JUDGE_PROBLEMS` lists.
    pub fn open(dir: &Path) -> Result<Self> {
        if dir.is_dir() {
            return Self::read(dir, &[]);
        }
        let Some(included) = Included::in_place_of(dir)? else {
            let name = dir.file_name().unwrap_or_default();
            bail!(
                "{} is not a folder of cases{}",
                dir.display(),
                library::not_found_suffix(name.as_ref())
            );
        };
        Ok(Self::without_settings(dir).with_included(Some(included.into())))
    }

    /// Reads the folder `dir`, which the real folders in `includers` have led to.
    fn read(dir: &Path, includers: &[PathBuf]) -> Result<Self> {
        let (root, layers) = formats::read(dir)?;
        let key = layers
            .iter()
            .find_map(|layer| layer.include.as_ref().zip(layer.file()));
        let included = key.map(|(name, file)| Included::by_key(name, file, includers));
        let included = included.transpose()?.map(Box::new);
        Ok(Self::new(dir, &root, layers).with_included(included))
    }

    /// The line for a new `problem.toml` in `dir`, if `STARS_JUDGE_PROBLEMS` has a problem from `site` with the
    /// folder's name. It lays that problem under the user's own cases.
    pub fn include_line(dir: &Path, site: Site) -> Option<String> {
        let name = dir.file_name()?.to_str()?;
        let found = Self::read(&library::find(name.as_ref(), dir)?, &[]).ok()?;
        (found.site() == site).then(|| problem_toml::include_line(name))
    }

    /// Fails if a file, such as a compiled program, stands where the problem's folder would be made.
    pub(crate) fn ensure_room_for_cases(&self) -> Result<()> {
        if self.root.is_file() {
            bail!(
                "{} is a file, so no folder of cases can be made there: rename or remove it",
                self.root.display()
            );
        }
        Ok(())
    }

    /// Makes the folder of a problem that was only looked up, so that it can take a case and keep what it includes.
    pub(crate) fn ensure_folder(&self) -> Result<()> {
        match &self.included {
            Some(included) if !self.root.is_dir() => {
                let line = problem_toml::include_line(&included.name);
                store::replace(&self.root.join("problem.toml"), line.as_bytes())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn included(&self) -> Option<&Self> {
        Some(&self.included.as_ref()?.problem)
    }

    /// Its own layers, and then those of the problem that it includes.
    pub(crate) fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        let included = self.included.iter().flat_map(|included| &included.layers);
        self.layers.iter().chain(included)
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

    /// Like `open`, but a folder that does not exist yet is a problem without cases of its own.
    pub(crate) fn open_or_new(dir: &Path) -> Result<Self> {
        if dir.exists() {
            return Self::open(dir);
        }
        Ok(Self::without_settings(dir).with_included(Included::in_place_of(dir)?.map(Box::new)))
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
        [flags].into_iter().chain(self.all_layers()).collect()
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
        let inventory = self.contents(own_files)?;
        if !inventory.is_empty() {
            return Ok(inventory);
        }
        let mut message = format!("{} has no cases", self.dir.display());
        match inventory.files(Kind::LeftOver).first() {
            None if self.all_layers().any(|layer| layer.origin.is_package()) => {
                message +=
                    ", since its package has only settings: `stars-judge add` takes a sample";
            }
            None => message += ": add a pair of files such as 1.in and 1.out",
            Some(file) => {
                message += &format!(
                    ", since {} is in no layout that the judge knows: \
                     name a pair of files as in 1.in and 1.out",
                    file.display()
                );
            }
        }
        for note in [
            inventory.notes(&Vec::from_iter(self.all_layers())),
            self.notes.clone(),
        ]
        .concat()
        {
            if !matches!(note, Note::UnusedFiles(_)) {
                message += &format!("\nnote: {}", Diagnostic::from(&note));
            }
        }
        bail!(message)
    }

    /// Like `inventory`, but it may have no case.
    pub(crate) fn contents(&self, own_files: &[PathBuf]) -> Result<Inventory> {
        let mut inventory = Inventory::default();
        if self.dir.is_dir() {
            inventory = Inventory::read(&self.dir, &self.root, &self.layers, own_files)?;
        }
        inventory.cases.splice(..0, self.cph_cases.clone());
        // Packages often have a stray input at their top, such as that of a figure. For an
        // interactive problem, an input alone is a whole case.
        if self.is_package() && !self.is_interactive() {
            inventory.set_aside_lone_inputs(&self.root);
        }
        if let Some(included) = &self.included {
            inventory.append(included.inventory(own_files)?)?;
        }
        Ok(inventory)
    }

    /// The cases that a new one would join, named from `root`. There may be none.
    pub(crate) fn case_files(&self) -> Result<Vec<CaseFiles>> {
        if !self.root.is_dir() {
            return Ok(Vec::new());
        }
        Ok(Inventory::read(&self.root, &self.root, &self.layers, &[])?.cases)
    }

    /// What the user should know about the folder that has `inventory`, when it is judged with `flags`.
    pub(crate) fn notes(&self, inventory: &Inventory, flags: &Layer) -> Vec<Note> {
        let mut notes = inventory.notes(&self.layers_under(flags));
        notes.extend_from_slice(&self.notes);
        if let Some(included) = &self.included {
            notes.push(Note::Included(included.problem.dir.clone()));
        }
        if !self.is_package() {
            let above = formats::packages_above(&self.dir);
            if !above.is_empty() {
                notes.push(Note::UnreadSettings(above));
            }
        }
        notes
    }

    /// Whether its own folder is a package.
    pub(crate) fn is_package(&self) -> bool {
        self.layers.iter().any(Layer::has_cases)
    }

    /// The solutions that come with the problem.
    pub(crate) fn submissions(&self) -> Result<Vec<Submission>> {
        let mut all = if self.is_package() {
            self.layers
                .iter()
                .flat_map(|layer| layer.submissions.clone())
                .collect()
        } else {
            submissions::in_folders(&self.root, submissions::Rules::Lenient)?
        };
        if let Some(included) = &self.included {
            all.extend(included.problem.submissions()?);
        }
        Ok(all)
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

    /// The folder's source file with this stem, in any language, or else that of the problem that it includes.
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
        match (found.pop(), &self.included) {
            (None, Some(included)) => included.problem.source_called(stem),
            (found, _) => Ok(found),
        }
    }
}

/// The files in `dir` itself that are in a known language, in order.
fn sources_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut sources = cases::entries(dir)?;
    sources.retain(|path| Language::of(path).is_ok() && path.is_file());
    Ok(sources)
}
