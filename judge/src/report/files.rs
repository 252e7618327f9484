//! Writing reports to files, without harming any other file.

use super::csv::as_text;
use super::view::View;
use crate::flags::ReportFlags;
use crate::store::cache::Cache;
use crate::store::{OutputFile, is_same_file};
use anyhow::{Context, Result, ensure};
use stars_base::text;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The files of `--csv` and `--junit`.
pub struct ReportFiles<'a> {
    pub csv: Option<OutputFile<'a>>,
    pub junit: Option<OutputFile<'a>>,
}

impl<'a> ReportFiles<'a> {
    pub fn new(flags: &'a ReportFlags, cache: &'a Cache) -> Self {
        let file = |path: &'a Path, force| OutputFile { path, cache, force };
        // Nobody edits a JUnit report, and a CI job may have one from a run with another cache.
        let is_junit =
            |path: &Path| path.is_file() && text::head(path, 100).contains("<testsuites");
        Self {
            csv: flags.csv.as_deref().map(|path| file(path, flags.force)),
            junit: flags
                .junit
                .as_deref()
                .map(|path| file(path, flags.force || is_junit(path))),
        }
    }

    pub fn ensure_replaceable(&self) -> Result<()> {
        if let Some((csv, junit)) = self.csv.as_ref().zip(self.junit.as_ref()) {
            ensure!(
                csv.path != junit.path,
                "--csv and --junit name the same file"
            );
        }
        self.csv
            .iter()
            .chain(&self.junit)
            .try_for_each(OutputFile::ensure_replaceable)
    }

    /// Fails if the CSV has a row that is not among `rows`, each of which is a problem and a solution.
    pub fn ensure_no_row_is_lost(&self, rows: &[(String, PathBuf)]) -> Result<()> {
        let Some(file) = self
            .csv
            .as_ref()
            .filter(|file| !file.force && file.has_content())
        else {
            return Ok(());
        };
        let mut reader = csv::Reader::from_path(file.path)?;
        ensure!(
            reader.headers()?.iter().any(|column| column == "source"),
            "{} is another kind of file than this CSV: name another file, or give --force",
            file.path.display()
        );
        for old in reader.deserialize::<HashMap<String, String>>() {
            let mut old = old?;
            let [problem, source] =
                ["problem", "source"].map(|column| old.remove(column).unwrap_or_default());
            let is_kept = |(id, path): &(String, PathBuf)| {
                as_text(id) == problem
                    && (as_text(&text::decoded_path(path)) == source
                        || is_same_file(path, source.as_ref()))
            };
            ensure!(
                source.is_empty() || rows.iter().any(is_kept),
                "{} has a row for {source} on {problem}, which would be lost: name another file, or give --force",
                file.path.display()
            );
        }
        Ok(())
    }
}

/// Copies each solution's failing output from the cache to a folder beside `csv`, and makes `view` name the copy.
pub fn keep_outputs_beside(csv: &OutputFile, view: &mut View) -> Result<()> {
    // There is nothing beside a device or a pipe, such as /dev/stdout.
    if csv.is_stream() {
        return Ok(());
    }
    let mut name = csv.path.file_stem().unwrap_or_default().to_owned();
    name.push("_outputs");
    let folder: PathBuf = std::path::absolute(csv.path.with_file_name(name))?;
    let results = view.solutions.iter_mut().flat_map(|row| &mut row.result);
    for kept in results.flat_map(|result| &mut result.artifact) {
        // A `.log` file is never taken for a case, should the folder lie in a problem's.
        let copy = folder
            .join(kept.file_name().unwrap_or_default())
            .with_extension("log");
        let file = OutputFile {
            path: &copy,
            ..*csv
        };
        // Beside a copy that the tutor has edited, the row names the file in the cache.
        if file.ensure_replaceable().is_err() {
            continue;
        }
        file.copy(kept)
            .with_context(|| format!("cannot copy {} to {}", kept.display(), copy.display()))?;
        *kept = copy;
    }
    Ok(())
}
