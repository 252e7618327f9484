//! The `.prob` files in which the CPH editor extension keeps a source's cases.

use super::companion::Message;
use crate::text;
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// `.cph/.NAME_HASH.prob` beside the source. The hash is of its full path, so after a move there may be several.
pub fn file_of(source: &Path) -> Option<PathBuf> {
    let name = text::composed(source.file_name()?.to_str()?);
    let entries = fs::read_dir(source.with_file_name(".cph")).ok()?.flatten();
    let own = entries.filter(|entry| {
        text::composed(source_name(&entry.path())) == name
            && entry.path().extension() == Some("prob".as_ref())
    });
    Some(
        own.max_by_key(|entry| entry.metadata().and_then(|file| file.modified()).ok())?
            .path(),
    )
}

/// The name of the source that a `.prob` file belongs to.
pub fn source_name(file: &Path) -> &str {
    let stem = file
        .file_stem()
        .and_then(|stem| stem.to_str())
        .unwrap_or_default()
        .trim_start_matches('.');
    stem.rsplit_once('_').map_or(stem, |(name, _)| name)
}

/// Writes its cases and settings into `dir`.
pub fn unpack(file: &Path, dir: &Path) -> Result<PathBuf> {
    let message: Message = serde_json::from_str(&text::read(file)?)?;
    let checker = message.custom_checker_path.as_deref().unwrap_or_default();
    ensure!(
        checker.is_empty(),
        "it has the checker {checker}, and the judge does not know CPH's protocol"
    );
    ensure!(
        !message.is_interactive(),
        "the problem is interactive, and so needs a folder with an interactor"
    );
    ensure!(!message.tests.is_empty(), "it has no cases");
    fs::write(dir.join("problem.toml"), message.settings()?)?;
    for (number, sample) in (1..).zip(&message.tests) {
        fs::write(dir.join(format!("{number}.in")), &sample.input)?;
        // CPH stores an answer that nobody has typed yet as an empty one.
        if !sample.output.is_empty() {
            fs::write(dir.join(format!("{number}.out")), &sample.output)?;
        }
    }
    Ok(dir.into())
}
