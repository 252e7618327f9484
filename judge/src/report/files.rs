//! Writing reports to files, without harming any other file.

use super::view::View;
use anyhow::{Context, Result, ensure};
use stars_base::text;
use std::fs;
use std::path::{Path, PathBuf};

/// Fails if a report would replace another kind of file. With `--csv class/*`, that would be the first student's.
pub fn ensure_only_reports_are_replaced(csv: Option<&Path>, junit: Option<&Path>) -> Result<()> {
    ensure!(
        csv.is_none() || csv != junit,
        "--csv and --junit name the same file"
    );
    // Each kind of report has these words in its first lines.
    for (file, sign) in [(csv, "source,language,verdict"), (junit, "<testsuites")] {
        if let Some(file) = file.filter(|file| file.is_file()) {
            ensure!(
                fs::metadata(file)?.len() == 0 || text::head(file, 100).contains(sign),
                "{} is no report, and a report would overwrite it",
                file.display()
            );
        }
    }
    Ok(())
}

pub fn write(path: &Path, document: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(path, document));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Copies each solution's failing output from the cache to a folder beside `csv`, and makes `view` name the copy.
pub fn keep_outputs_beside(csv: &Path, view: &mut View) -> Result<()> {
    // There is nothing beside a device or a pipe, such as /dev/stdout.
    if csv.starts_with("/dev") || csv.exists() && !csv.is_file() {
        return Ok(());
    }
    let mut name = csv.file_stem().unwrap_or_default().to_owned();
    name.push("_outputs");
    let folder: PathBuf = std::path::absolute(csv.with_file_name(name))?;
    let results = view.solutions.iter_mut().flat_map(|row| &mut row.result);
    for kept in results.flat_map(|result| &mut result.artifact) {
        // A `.log` file is never taken for a case, should the folder lie in a problem's.
        let copy = folder
            .join(kept.file_name().unwrap_or_default())
            .with_extension("log");
        let copied = fs::create_dir_all(&folder).and_then(|()| fs::copy(&kept, &copy));
        copied.with_context(|| format!("cannot copy {} to {}", kept.display(), copy.display()))?;
        *kept = copy;
    }
    Ok(())
}
