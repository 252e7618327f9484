//! A problem: a folder of cases and its settings.

mod address;
mod formats;
mod implied;
mod inventory;
mod submissions;
mod unpacked;
#[cfg(feature = "zip")]
mod zip;

pub use address::Address;
pub use config::Allowance;
pub use formats::companion::Message;
pub use formats::cph;
pub use formats::{Helper, Package};
pub use implied::implied_folder;

use crate::cases::{self, Case, CaseFiles, Survey};
use crate::language::Language;
use crate::run::Files;
use crate::site::Site;
use crate::store::cache::Cache;
use anyhow::{Result, bail, ensure};
use config::Config;
use formats::problem_toml as config;
use std::fs;
use std::path::{Path, PathBuf};

/// A folder of cases with the settings in its `problem.toml`, or a Kattis or Polygon package.
#[derive(Debug)]
pub struct Problem {
    pub(crate) dir: PathBuf,
    pub(crate) config: Config,
    pub(crate) package: Option<Box<Package>>,
    /// The zip, or the file of CPH's, that the folder was made from.
    packed: Option<PathBuf>,
}

impl Problem {
    /// Reads the settings of the problem in `dir`.
    pub fn open(dir: &Path) -> Result<Self> {
        ensure!(dir.is_dir(), "{} is not a folder of cases", dir.display());
        let mut config = Config::load(dir)?;
        let package = Package::find(dir)?.map(Box::new);
        if config.file.is_none()
            && package.is_none()
            && let Some(inner) = folder_with_everything(dir)
        {
            // It may be another tool's, and is then named in a note.
            config = Config::load(&inner).unwrap_or_default();
        }
        Ok(Self {
            dir: dir.into(),
            config,
            package,
            packed: None,
        })
    }

    /// The same, but `path` may also be a zip, or a file of CPH's.
    pub(crate) fn open_any(path: &Path, cache: &Cache) -> Result<Self> {
        let is = |extension| {
            path.is_file()
                && path
                    .extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case(extension))
        };
        let (name, unpack): (_, fn(&Path, &Path) -> Result<PathBuf>) = if is("zip") || is("kpp") {
            (
                path.file_stem().unwrap_or_default().to_string_lossy(),
                #[cfg(feature = "zip")]
                zip::unpack,
                #[cfg(not(feature = "zip"))]
                |_, _| bail!("this program was built without the judge's `zip` feature"),
            )
        } else if is("prob") {
            (cph::source_name(path).into(), cph::unpack)
        } else {
            return Self::open(path);
        };
        let name = Some(name.trim_matches('.'))
            .filter(|name| !name.is_empty())
            .unwrap_or("problem");
        let problem = Self::open(&unpacked::folder(path, name, cache, |dir| {
            unpack(path, dir)
        })?)?;
        Ok(Self {
            packed: Some(path.into()),
            ..problem
        })
    }

    /// The folder that has the settings, and that their paths start from.
    pub(crate) fn home(&self) -> &Path {
        self.config
            .file
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(&self.dir)
    }

    /// The same, but a folder that does not exist yet is a problem without cases.
    pub(crate) fn open_or_new(dir: &Path) -> Result<Self> {
        if dir.exists() {
            return Self::open(dir);
        }
        Ok(Self {
            dir: dir.into(),
            config: Config::default(),
            package: None,
            packed: None,
        })
    }

    /// A path in its folder, as the user knows it: in the zip, and not in the cache.
    pub(crate) fn shown(&self, path: &Path) -> PathBuf {
        let in_zip = self.packed.as_ref().zip(path.strip_prefix(&self.dir).ok());
        in_zip.map_or(path.into(), |(zip, rest)| zip.join(rest))
    }

    /// What reports call the problem in `dir`: the folder's name.
    pub(crate) fn id_of(dir: &Path) -> String {
        let real = dir.canonicalize().unwrap_or_default();
        let name = dir.file_name().or(real.file_name());
        name.unwrap_or(dir.as_os_str()).to_string_lossy().into()
    }

    pub(crate) fn id(&self) -> String {
        Self::id_of(&self.dir)
    }

    /// The cases in natural order. A file without its other half is an error, unless
    /// it is an input for a checker or an interactor. So is a folder without cases.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let files = self.survey(&[])?.cases;
        let needs_answers = self.checker().is_none() && !self.is_interactive();
        files
            .into_iter()
            .map(|files| files.complete(needs_answers))
            .collect()
    }

    /// All that the folder holds, but for the judge's own `reports`. It must have a case.
    pub(crate) fn survey(&self, reports: &[PathBuf]) -> Result<Survey> {
        let survey = self.discover(reports)?;
        let dir = self.dir.display();
        match (&survey.cases[..], &survey.unused[..]) {
            ([], []) => bail!("{dir} has no cases: add a pair of files such as 1.in and 1.out"),
            ([], [file, ..]) => bail!(
                "{dir} has no cases, since {} is in no layout that the judge knows: \
                 name a pair of files as in 1.in and 1.out",
                file.display()
            ),
            _ => Ok(survey),
        }
    }

    /// A package's cases are its own, and any that the user has added at its top.
    fn discover(&self, reports: &[PathBuf]) -> Result<Survey> {
        let Some(package) = &self.package else {
            return cases::discover(&self.dir, usize::MAX, reports);
        };
        let mut survey = cases::discover(&self.dir, 1, reports)?;
        survey
            .cases
            .retain(|own| package.cases.iter().all(|case| case.input != own.input));
        survey.cases.extend(package.cases.iter().cloned());
        survey
            .cases
            .sort_by_cached_key(|case| cases::natural(&case.name));
        survey
            .others
            .retain(|path| *path != package.file && !path.ends_with("domjudge-problem.ini"));
        Ok(survey)
    }

    /// Every input in natural order, whether or not it has an expected output.
    pub(crate) fn case_files(&self) -> Result<Vec<CaseFiles>> {
        if !self.dir.exists() {
            return Ok(Vec::new());
        }
        Ok(self.discover(&[])?.cases)
    }

    /// The title in `problem.toml`, or else the package's.
    pub fn title(&self) -> Option<&str> {
        self.config
            .title
            .as_deref()
            .or_else(|| self.package.as_ref()?.title.as_deref())
    }

    /// The site whose rules it follows.
    pub fn site(&self) -> Site {
        self.config
            .site
            .or(self.package.as_deref().map(Package::site))
            .unwrap_or_default()
    }

    /// The trusted solution that `problem.toml` names.
    pub(crate) fn reference(&self) -> Option<PathBuf> {
        Some(self.config.reference.as_ref()?.within(self.home()))
    }

    pub(crate) fn generator(&self) -> Option<PathBuf> {
        Some(self.config.generator.as_ref()?.within(self.home()))
    }

    /// The folder's source file with this stem, in any language.
    pub(crate) fn source_called(&self, stem: &str) -> Result<Option<PathBuf>> {
        let mut found = sources_in(&self.dir);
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

    /// Whether solutions talk to an interactor, in place of reading an input.
    pub fn is_interactive(&self) -> bool {
        self.interactor().is_some()
    }

    pub(crate) fn interactor(&self) -> Option<Helper> {
        match &self.config.interactor {
            Some(source) => Some(Helper::new(
                source.within(self.home()),
                self.config.interactor_protocol(),
            )),
            None => self.package.as_ref()?.interactor.clone(),
        }
    }

    /// A comparison in `problem.toml` takes the place of a package's checker.
    pub(crate) fn checker(&self) -> Option<Helper> {
        let config = &self.config;
        match &config.checker {
            Some(source) => Some(Helper::new(
                source.within(self.home()),
                config.checker_protocol().unwrap_or_default(),
            )),
            None if config.compare.is_some() || config.leniency().is_set() => None,
            None => self.package.as_ref()?.checker.clone(),
        }
    }

    pub(crate) fn files(&self) -> Files {
        let (own, packages) = (
            self.config.files(),
            self.package
                .as_ref()
                .map(|package| package.files.clone())
                .unwrap_or_default(),
        );
        Files {
            input: own.input.or(packages.input),
            output: own.output.or(packages.output),
        }
    }
}

/// The files in `dir` itself that are in a known language, in order.
fn sources_in(dir: &Path) -> Vec<PathBuf> {
    let mut sources = formats::entries(dir);
    sources.retain(|path| Language::of(path).is_ok() && path.is_file());
    sources
}

/// The folder below `dir` that has every case and the only `problem.toml`, as unzipping leaves them.
fn folder_with_everything(dir: &Path) -> Option<PathBuf> {
    let mut entries = fs::read_dir(dir).ok()?.flatten();
    entries.find(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()))?;
    let survey = cases::discover(dir, usize::MAX, &[]).ok()?;
    let mut settings = survey
        .others
        .iter()
        .filter(|path| config::is_settings(path));
    let (inner, None) = (settings.next()?.parent()?, settings.next()) else {
        return None;
    };
    let has_all = survey
        .cases
        .iter()
        .all(|case| case.input.starts_with(inner));
    has_all.then(|| inner.into())
}
