//! A problem: a folder of cases and its settings.

mod config;
mod implied;

pub use config::Allowance;
pub use implied::implied_folder;

use crate::cases::{self, Case, CaseFiles, Survey};
use crate::language::Language;
use crate::model::{Note, Protocol};
use crate::run::Files;
use crate::site::Site;
use anyhow::{Result, bail, ensure};
use config::Config;
use std::fs;
use std::path::{Path, PathBuf};

/// A folder of cases, with the settings in its `problem.toml`.
#[derive(Debug)]
pub struct Problem {
    pub(crate) dir: PathBuf,
    pub(crate) config: Config,
}

impl Problem {
    /// Reads the settings of the problem in `dir`.
    pub fn open(dir: &Path) -> Result<Self> {
        ensure!(dir.is_dir(), "{} is not a folder of cases", dir.display());
        let mut config = Config::load(dir)?;
        if config.file.is_none()
            && let Some(inner) = folder_with_everything(dir)
        {
            // It may be another tool's, and is then named in a note.
            config = Config::load(&inner).unwrap_or_default();
        }
        Ok(Self {
            dir: dir.into(),
            config,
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
        })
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
        let survey = cases::discover(&self.dir, reports)?;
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

    /// What `survey` shows to have been left out, or taken from where the user may not expect.
    pub(crate) fn notes(&self, survey: &Survey) -> Vec<Note> {
        let mut notes = Vec::new();
        let used = self.config.file.as_ref();
        if self.home() != self.dir {
            notes.extend(used.cloned().map(Note::SettingsBelow));
        }
        let unread = survey
            .others
            .iter()
            .filter(|path| config::is_settings(path) && Some(*path) != used);
        let unread: Vec<_> = unread.cloned().collect();
        if !unread.is_empty() {
            notes.push(Note::UnreadSettings(unread));
        }
        if !survey.unused.is_empty() {
            notes.push(Note::UnusedFiles(survey.unused.clone()));
        }
        notes
    }

    /// Every input in natural order, whether or not it has an expected output.
    pub(crate) fn case_files(&self) -> Result<Vec<CaseFiles>> {
        if !self.dir.exists() {
            return Ok(Vec::new());
        }
        Ok(cases::discover(&self.dir, &[])?.cases)
    }

    /// The title in `problem.toml`.
    pub fn title(&self) -> Option<&str> {
        self.config.title.as_deref()
    }

    /// The site whose rules it follows.
    pub fn site(&self) -> Site {
        self.config.site.unwrap_or_default()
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

    pub(crate) fn interactor(&self) -> Option<(PathBuf, Protocol)> {
        let source = self.config.interactor.as_ref()?.within(self.home());
        Some((source, self.config.interactor_protocol()))
    }

    pub(crate) fn files(&self) -> Files {
        self.config.files()
    }

    pub(crate) fn checker(&self) -> Option<PathBuf> {
        Some(self.config.checker.as_ref()?.within(self.home()))
    }
}

/// The files in `dir` itself that are in a known language, in order.
fn sources_in(dir: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    let mut sources: Vec<_> = paths
        .filter(|path| Language::of(path).is_ok() && path.is_file())
        .collect();
    sources.sort();
    sources
}

/// The folder below `dir` that has every case and the only `problem.toml`, as unzipping leaves them.
fn folder_with_everything(dir: &Path) -> Option<PathBuf> {
    let mut entries = fs::read_dir(dir).ok()?.flatten();
    entries.find(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()))?;
    let survey = cases::discover(dir, &[]).ok()?;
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
