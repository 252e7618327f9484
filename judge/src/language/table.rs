//! The judge's own `languages.toml`, with the user's laid over it.

use super::Language;
use anyhow::{Result, bail};
use serde::Deserialize;
use stars_base::text;
use std::env;
use std::path::{Path, PathBuf};
use toml::{Spanned, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LanguagesFile<T> {
    #[serde(default = "Vec::new")]
    language: Vec<T>,
}

/// Reads the table of languages. If two have the same extension, it means the earlier one.
pub fn load() -> Result<Vec<Language>> {
    let own = include_str!("languages.toml");
    let mut entries =
        text::parse_toml::<LanguagesFile<Table>>("languages.toml".as_ref(), own)?.language;
    if let Some(path) = users_file().filter(|path| path.exists()) {
        lay_over(&mut entries, &path)?;
    }
    let mut languages: Vec<Language> = entries
        .into_iter()
        .map(Table::try_into)
        .collect::<Result<_, _>>()?;
    for language in languages.iter_mut().filter(|language| language.precompiles) {
        language.files.insert(
            "spare/bits/stdc++.h".into(),
            include_str!("stdc++.h").into(),
        );
    }
    for folder in languages
        .iter_mut()
        .flat_map(|language| &mut language.libraries)
    {
        *folder = absolute(folder);
    }
    Ok(languages)
}

/// A folder in `libraries` may start with `~`, or else be a path from the folder of `languages.toml`.
fn absolute(folder: &Path) -> PathBuf {
    match (folder.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => config_folder().unwrap_or_default().join(folder),
    }
}

pub fn users_file() -> Option<PathBuf> {
    Some(config_folder()?.join("languages.toml"))
}

/// The folder of the user's `languages.toml` and templates. A variable with a relative path is ignored: it could lead
/// into a problem's folder, which would then choose what is run.
pub fn config_folder() -> Option<PathBuf> {
    let mut candidates = vec![env::var_os("XDG_CONFIG_HOME").map(PathBuf::from)];
    if cfg!(windows) {
        candidates.push(env::var_os("APPDATA").map(PathBuf::from));
    }
    candidates.push(env::home_dir().map(|home| home.join(".config")));
    let dir = candidates
        .into_iter()
        .flatten()
        .find(|dir| dir.is_absolute())?;
    Some(dir.join("stars-judge"))
}

/// Applies the user's file at `path` to `entries`. An entry with a known name replaces the keys that it has, and any
/// other adds a language.
fn lay_over(entries: &mut Vec<Table>, path: &Path) -> Result<()> {
    let text = text::read(path)?;
    // Read twice: as languages to find mistakes, and as tables to see which keys are there.
    let checked: LanguagesFile<Spanned<Language>> = text::parse_toml(path, &text)?;
    let given: LanguagesFile<Table> = text::parse_toml(path, &text)?;
    for (language, mut entry) in checked.language.iter().zip(given.language) {
        let start = language.span().start;
        let language = language.get_ref();
        let is_same = |known: &Table| {
            let name = known.get("name").and_then(|name| name.as_str());
            name.is_some_and(|name| name.eq_ignore_ascii_case(&language.name))
        };
        let known = entries.iter().position(is_same);
        if let Some(why) = flaw(language, &entry, known.is_none()) {
            bail!(text::error_at(path, &text, start, why));
        }
        let has_extensions = !language.extensions.is_empty();
        let mut merged = Table::new();
        if let Some(at) = known {
            merged = entries.remove(at);
            entry.remove("name");
            // That was said of the judge's own command.
            if entry.contains_key("build") {
                merged.remove("reads-only-sources");
            }
        }
        merged.extend(entry);
        // An entry that lists extensions goes first, so that it wins them from other languages.
        let place = match known {
            Some(at) if !has_extensions => at,
            _ => 0,
        };
        entries.insert(place, merged);
    }
    Ok(())
}

/// What is wrong with one of the user's entries, if anything.
fn flaw(language: &Language, entry: &Table, is_new: bool) -> Option<&'static str> {
    let is_bare =
        |extension: &String| !extension.is_empty() && !extension.contains(['.', '/', '\\']);
    let needs_extensions = is_new || entry.contains_key("extensions");
    if language.name.is_empty() {
        Some("a language needs a name")
    } else if is_new && language.run.is_empty() {
        Some("a new language needs a `run` command, and a known one its exact name, such as C++")
    } else if (needs_extensions && language.extensions.is_empty())
        || !language.extensions.iter().all(is_bare)
    {
        Some("a language needs `extensions` without dots, such as [\"rb\"]")
    } else {
        None
    }
}
