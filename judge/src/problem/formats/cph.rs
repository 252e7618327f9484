//! The `.prob` files in which the CPH editor extension keeps a source's cases.

use super::companion::Message;
use super::problem_toml;
use crate::model::Note;
use crate::problem::{Layer, unpacked};
use crate::store::cache::Cache;
use crate::text;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// The newest `.cph/.NAME_HASH.prob` beside the source. The hash is of the source's full path,
/// so there may be several after the folder has moved.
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
fn source_name(file: &Path) -> &str {
    let stem = file
        .file_stem()
        .and_then(|stem| stem.to_str())
        .unwrap_or_default()
        .trim_start_matches('.');
    stem.rsplit_once('_').map_or(stem, |(name, _)| name)
}

/// A folder in the cache with the cases of a `.prob` file, and the file's settings.
pub fn read(file: &Path, cache: &Cache) -> Result<(PathBuf, Layer)> {
    let read = || -> Result<_> {
        let message: Message = serde_json::from_str(&text::read(file)?)?;
        ensure_usable(&message)?;
        let layer = problem_toml::parse(file, &message.settings()?)?;
        Ok((message, layer))
    };
    let (message, mut layer) = read().with_context(|| format!("cannot use {}", file.display()))?;
    let dir = unpacked::folder(file, source_name(file), cache, |dir| {
        write_cases(&message, dir)
    })?;
    layer.notes.push(Note::FromCph(file.into()));
    // An earlier release wrote the settings into the cache too.
    layer.known_paths.insert(dir.join("problem.toml"));
    Ok((dir, layer))
}

fn ensure_usable(message: &Message) -> Result<()> {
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
    Ok(())
}

fn write_cases(message: &Message, dir: &Path) -> Result<PathBuf> {
    for (number, sample) in (1..).zip(&message.tests) {
        fs::write(dir.join(format!("{number}.in")), &sample.input)?;
        // CPH stores an answer that nobody has typed yet as an empty one.
        if !sample.output.is_empty() {
            fs::write(dir.join(format!("{number}.out")), &sample.output)?;
        }
    }
    Ok(dir.into())
}
