//! What a problem's folder holds that had no effect.

use super::{Problem, config};
use crate::cases::Survey;
use crate::model::Note;

const PACKAGE_SETTINGS: [&str; 2] = ["problem.yaml", "problem.xml"];

/// A misspelling, and those of DMOJ, Hydro, UOJ, CMS, LibreOJ, DOMjudge and Library Checker.
const FOREIGN_SETTINGS: [&str; 8] = [
    "problem.yml",
    "init.yml",
    "config.yaml",
    "problem.conf",
    "task.yaml",
    "data.yml",
    "domjudge-problem.ini",
    "info.toml",
];

impl Problem {
    /// What `survey` shows to have been left out, or taken from where the user may not expect.
    pub(crate) fn notes(&self, survey: &Survey) -> Vec<Note> {
        let mut notes = self
            .package
            .as_ref()
            .map_or(Vec::new(), |package| package.notes.clone());
        notes.extend(
            self.packed
                .clone()
                .filter(|file| file.extension() == Some("prob".as_ref()))
                .map(Note::FromCph),
        );
        let used = self.config.file.as_ref();
        if self.home() != self.dir {
            notes.extend(used.cloned().map(Note::SettingsBelow));
        }
        let (mut unread, mut foreign) = (Vec::new(), Vec::new());
        for path in survey.others.iter().filter(|path| Some(*path) != used) {
            let is_one_of = |names: &[&str]| names.iter().any(|name| path.ends_with(name));
            let is_below = path.parent() != Some(&self.dir);
            if config::is_settings(path) || is_below && is_one_of(&PACKAGE_SETTINGS) {
                unread.push(path.clone());
            } else if is_one_of(&PACKAGE_SETTINGS) || is_one_of(&FOREIGN_SETTINGS) {
                foreign.push(path.clone());
            }
        }
        // As when DIR is a package's data/secret.
        let real = self.dir.canonicalize().unwrap_or_default();
        let above = real
            .ancestors()
            .skip(1)
            .take(if self.package.is_none() { 3 } else { 0 });
        unread.extend(
            above
                .flat_map(|dir| PACKAGE_SETTINGS.map(|name| dir.join(name)))
                .filter(|file| file.is_file()),
        );
        notes.extend((!unread.is_empty()).then_some(Note::UnreadSettings(unread)));
        notes.extend((!foreign.is_empty()).then_some(Note::ForeignSettings(foreign)));
        if !survey.unused.is_empty() {
            notes.push(Note::UnusedFiles(survey.unused.clone()));
        }
        notes
    }
}
