//! The `.prob` files in which the CPH editor extension keeps a source's cases.

use super::companion::Message;
use super::problem_toml;
use crate::cases::{self, Case};
use crate::model::Note;
use crate::problem::{Layer, unpacked};
use crate::store::cache::Cache;
use anyhow::{Context, Result, ensure};
use stars_base::text;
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
    let (dir, mut layer) = unpack(file, cache)?;
    layer.notes.push(Note::FromCph(file.into()));
    Ok((dir, layer))
}

/// The cases of a `.prob` file, named `cph/1` and so on to tell them from a folder's, and the file's settings.
pub fn read_as_extra(file: &Path, cache: &Cache) -> Result<(Vec<Case>, Layer)> {
    let (dir, mut layer) = unpack(file, cache)?;
    let mut cases = cases::pair(&dir, cases::files(&dir)?)?.cases;
    for case in &mut cases {
        case.name.insert_str(0, "cph/");
    }
    layer.notes.push(Note::AlsoFromCph(file.into()));
    Ok((cases, layer))
}

fn unpack(file: &Path, cache: &Cache) -> Result<(PathBuf, Layer)> {
    let read = || -> Result<_> {
        let message: Message = serde_json::from_str(&text::read(file)?)?;
        ensure_usable(&message)?;
        let mut layer = problem_toml::parse(file, &message.settings()?)?;
        message
            .unusable_limits()
            .into_iter()
            .for_each(|limit| layer.lacks_usable(limit));
        Ok((message, layer))
    };
    let (message, layer) = read().with_context(|| format!("cannot use {}", file.display()))?;
    let dir = unpacked::folder(file, source_name(file), cache, |dir| {
        write_cases(&message, dir)
    })?;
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
