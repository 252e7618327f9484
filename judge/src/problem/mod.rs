//! A problem: a folder of cases, and the rules that they are judged by.
//!
//! A [`Target`] finds it. Each of the `formats` reads into a [`Layer`]. `resolve` lays those under the
//! flags to make the [`Spec`], and an [`Inventory`] accounts for the folder's files.

mod address;
mod claims;
mod dialect;
mod doubts;
mod formats;
mod implied;
mod include;
mod inventory;
mod layer;
mod library;
mod owner;
mod refusals;
mod resolve;
#[cfg(feature = "program")]
mod several;
mod spec;
mod submissions;
mod target;
mod unpacked;
#[cfg(feature = "program")]
mod zip;

pub use address::Address;
pub use dialect::{Constants, Dialect, Dialects};
pub use formats::companion::Message;
pub use implied::lone_source;
pub use inventory::{FileKind, Inventory};
pub use layer::{Allowance, Layer, SEEDS, Scoring, Setting, Submission, Tool};
pub use resolve::{ensure_flags_apply, resolve};
pub use spec::{Decider, Spec};
pub use target::{Fallback, Target};
#[cfg(feature = "program")]
pub use {
    several::problems_in,
    zip::{Total, unpacked_export},
};

use crate::cases::Ignore;
use crate::cases::{self, Case};
use crate::language::Language;
use crate::model::Origin;
use crate::site::Site;
use crate::store::{self};
use anyhow::{Result, bail, ensure};
use formats::{cph, problem_toml};
use include::Included;
use inventory::IsIgnored;
use stars_base::scratch::Scratch;
use stars_base::text;
use std::path::{Path, PathBuf};
use submissions::is_known_source;

/// A folder of cases with the settings in its `problem.toml`, or a package.
#[derive(Default)]
pub struct Problem {
    /// The folder that the user named, or the one in the cache that `packed` was unpacked to.
    pub(crate) dir: PathBuf,
    /// The folder that has the settings and gets new cases: `dir` or one below it, or for CPH the source's folder.
    pub(crate) root: PathBuf,
    pub(crate) tenancy: Tenancy,
    /// In order of precedence: `problem.toml`, and then a package.
    pub(crate) layers: Vec<Layer>,
    /// The problem whose cases and rules lie under these.
    included: Option<Box<Included>>,
    /// The zip, or the file of CPH's, that it came from.
    packed: Option<PathBuf>,
    /// The cases that CPH has for the solution, when they are judged with the folder's.
    cph_cases: Vec<Case>,
    /// The case files beside the solution, when only its cases in CPH are judged.
    left_out_beside_cph: Vec<PathBuf>,
    /// The patterns of `--ignore`.
    pub(crate) ignored_by_flags: Vec<String>,
}

/// Whose folder `root` is. Only a problem in CPH can do without one of its own.
#[derive(Default, PartialEq)]
pub enum Tenancy {
    #[default]
    Own,
    /// Other problems in CPH have it too, so its cases are only judged if it is named as DIR.
    Shared,
    /// Which folder is meant cannot be told, for this reason.
    Unknown(String),
}

impl Problem {
    /// Reads the settings of the problem in `dir`. If there is no such folder, one of that name is looked up
    /// in the folders that `STARS_JUDGE_PROBLEMS` lists.
    pub(crate) fn in_folder(dir: &Path) -> Result<Self> {
        if dir.is_dir() {
            return Self::read(dir, &[]);
        }
        let included = Included::in_place_of(dir)?;
        ensure!(
            included.is_some(),
            "{} is not a folder of cases{}",
            dir.display(),
            library::not_found_suffix(dir.file_name().unwrap_or_default().as_ref())
        );
        Ok(Self {
            included,
            ..Self::without_settings(dir)
        })
    }

    /// Includes the problem in `STARS_JUDGE_PROBLEMS` that has the name of `source`, so that a case of the user's own does
    /// not hide the library's. A package is whole without it, and a problem of another site is another problem.
    fn with_namesake(mut self, source: &Path) -> Result<Self> {
        let found = source
            .file_stem()
            .and_then(|name| library::find(name.as_ref(), &self.dir));
        if let Some(found) = found.filter(|_| self.included.is_none() && !self.is_package()) {
            let included = Included::from_library(&found)?;
            let own_site = resolve::site(&Vec::from_iter(&self.layers));
            if own_site.from == Origin::Default || own_site.value == included.problem.site() {
                self.included = Some(included);
            }
        }
        Ok(self)
    }

    /// Reads the folder `dir`, which the real folders in `includers` have led to.
    fn read(dir: &Path, includers: &[PathBuf]) -> Result<Self> {
        let (root, layers) = formats::read(dir)?;
        let key = layers
            .iter()
            .find_map(|layer| layer.include.as_ref().zip(layer.file()));
        let included = key.map(|(name, file)| Included::by_key(name, file, includers));
        Ok(Self {
            dir: dir.into(),
            included: included.transpose()?,
            root,
            layers,
            ..Self::default()
        })
    }

    pub(crate) fn without_settings(dir: &Path) -> Self {
        Self {
            dir: dir.into(),
            root: dir.into(),
            ..Self::default()
        }
    }

    /// The line for a new `problem.toml` in `dir`, if `STARS_JUDGE_PROBLEMS` has a problem from `site` with the
    /// folder's name. It lays that problem under the user's own cases.
    pub fn include_line(dir: &Path, site: Site) -> Option<String> {
        let name = dir.file_name()?.to_str()?;
        let found = Self::read(&library::find(name.as_ref(), dir)?, &[]).ok()?;
        (found.site() == site).then(|| problem_toml::include_line(name))
    }

    /// Fails if no case could be written into it.
    pub(crate) fn ensure_room_for_cases(&self) -> Result<()> {
        ensure!(
            self.packed.is_none() || !self.root.starts_with(&self.dir),
            "{} is one file, so no case can be written into it: name a folder as DIR",
            self.name().display()
        );
        ensure!(
            !self.root.is_file(),
            "{} is a file, so no folder of cases can be made there: rename or remove it",
            self.root.display()
        );
        if self.root.is_dir() {
            Scratch::within(&self.root)?;
        }
        Ok(())
    }

    /// Makes the folder of a problem that was only looked up, so that it can take a case and keep what it includes,
    /// and any `shape` that was typed.
    pub(crate) fn ensure_folder(&self, shape: Option<&str>) -> Result<()> {
        match &self.included {
            Some(included) if !self.root.is_dir() => {
                let mut lines = problem_toml::include_line(&included.name);
                lines.extend(shape.map(|shape| format!("shape = {}\n", toml::Value::from(shape))));
                store::replace(&self.root.join("problem.toml"), lines.as_bytes())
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

    /// Its folder or its file, as the user knows it.
    pub(crate) fn name(&self) -> &Path {
        self.packed.as_ref().unwrap_or(&self.dir)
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

    /// The error for a problem whose `inventory` has no case.
    pub(crate) fn why_no_cases(&self, inventory: &Inventory) -> String {
        let unpaired = [FileKind::HalfCase, FileKind::LeftOver].map(|kind| inventory.files(kind));
        let why = match unpaired.iter().flatten().next() {
            Some(file) => format!(
                ", since {} is in no layout that the judge knows: name a pair of files as in 1.in and 1.out",
                self.shown(file).display()
            ),
            None if !inventory.files(FileKind::Archive).is_empty() => {
                format!(
                    ": unpack {}, or name it as DIR if it is a zip",
                    self.shown(&inventory.files(FileKind::Archive)[0]).display()
                )
            }
            None if self.all_layers().any(|layer| layer.origin.is_package()) => {
                ", since its package has only settings: `stars-judge add` takes a sample".into()
            }
            None => ": add a pair of files such as 1.in and 1.out".into(),
        };
        format!("{} has no cases{why}", self.name().display())
    }

    /// What `ignore` calls a file: its path from the problem's folder, after the name of any included problem that has it.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        match &self.included {
            Some(included) if included.problem.holds(path) => {
                included.prefix.clone() + &included.problem.name_of(path)
            }
            _ => text::of_path(
                path.strip_prefix(&self.root)
                    .or(path.strip_prefix(&self.dir))
                    .unwrap_or(path),
            ),
        }
    }

    fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.dir) || self.included().is_some_and(|included| included.holds(path))
    }

    pub(crate) fn ignore(&self) -> Ignore {
        let in_layers = self.all_layers().flat_map(|layer| &layer.ignore);
        Ignore::new(in_layers.chain(&self.ignored_by_flags))
    }

    /// Tells whether `ignore` leaves out a file or a folder.
    pub(crate) fn is_ignored(&self) -> impl Fn(&Path) -> bool {
        let ignore = self.ignore();
        move |path| !ignore.is_empty() && ignore.has(&self.name_of(path))
    }

    /// All that the folder holds, but for the command's `own_files` and what is ignored.
    pub(crate) fn inventory(&self, own_files: &[PathBuf]) -> Result<Inventory> {
        let mut inventory = self.inventory_except(own_files, &self.is_ignored())?;
        self.drop_ignored(&mut inventory.cases);
        inventory.drop_scratch_inputs();
        Ok(inventory)
    }

    /// Drops the cases that are ignored by their names, or by those of their inputs or their generators.
    fn drop_ignored(&self, cases: &mut Vec<Case>) {
        let (ignore, is_ignored) = (self.ignore(), self.is_ignored());
        cases.retain(|case| {
            let origin = case.call().map_or(&case.input, |call| &call.generator);
            !ignore.has(&case.name) && !is_ignored(origin)
        });
    }

    fn inventory_except(&self, own_files: &[PathBuf], is_ignored: IsIgnored) -> Result<Inventory> {
        let mut inventory = Inventory::default();
        if self.dir.is_dir() {
            inventory =
                Inventory::read(&self.dir, &self.root, &self.layers, own_files, is_ignored)?;
        }
        inventory.cases.splice(..0, self.cph_cases.clone());
        // Packages often have a stray input at their top, such as that of a figure. For an
        // interactive problem, an input alone is a whole case.
        if self.is_package() && !self.is_interactive() {
            inventory.set_aside_lone_inputs(&self.root);
        }
        if let Some(included) = &self.included {
            inventory.append(included.inventory(own_files, is_ignored)?)?;
        }
        Ok(inventory)
    }

    /// The cases that a new one would join, named from `root`. There may be none.
    pub(crate) fn case_files(&self) -> Result<Vec<Case>> {
        if !self.root.is_dir() {
            return Ok(Vec::new());
        }
        let mut inventory = Inventory::read(
            &self.root,
            &self.root,
            &self.layers,
            &[],
            &self.is_ignored(),
        )?;
        self.drop_ignored(&mut inventory.cases);
        Ok(cases::split_at_planned(&inventory.cases).0.into())
    }

    /// The cases that it includes. A new one cannot have the name of any.
    pub(crate) fn included_cases(&self) -> Result<Vec<Case>> {
        let included = self
            .included
            .as_ref()
            .map(|included| included.inventory(&[], &self.is_ignored()));
        Ok(included
            .transpose()?
            .map_or(Vec::new(), |inventory| inventory.cases))
    }

    /// The real paths of its folder and of those of the problems that it includes.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::from_iter(self.dir.canonicalize());
        folders.extend(self.included().into_iter().flat_map(Self::folders));
        folders
    }

    /// Whether it, or a problem that it includes, was unpacked from a zip.
    pub(crate) fn is_zip(&self) -> bool {
        self.packed
            .as_ref()
            .is_some_and(|file| !target::has_extension(file, "prob"))
            || self.included().is_some_and(Self::is_zip)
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
        let is_ignored = self.is_ignored();
        all.retain(|submission| !is_ignored(&submission.source));
        Ok(all)
    }

    /// The site whose rules it follows, unless a flag names another.
    fn site(&self) -> Site {
        resolve::site(&Vec::from_iter(self.all_layers())).value
    }

    /// Whether solutions talk to an interactor, in place of reading an input.
    pub fn is_interactive(&self) -> bool {
        self.all_layers().any(|layer| layer.interactor.is_some())
    }

    /// The folder's source file with this stem, in any language, or else that of the problem that it includes.
    pub(crate) fn source_called(&self, stem: &str) -> Result<Option<PathBuf>> {
        if let Tenancy::Unknown(reason) = &self.tenancy {
            bail!("{reason}");
        }
        let mut found = sources_in(&self.dir)?;
        if self.root != self.dir {
            found.extend(sources_in(&self.root)?);
        }
        let is_ignored = self.is_ignored();
        found.retain(|path| {
            path.file_stem()
                .is_some_and(|own| own.eq_ignore_ascii_case(stem))
                && !is_ignored(path)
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
