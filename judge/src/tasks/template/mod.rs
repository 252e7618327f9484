//! The text that a new problem's source starts from: the user's template, or else a small one of ours.

use crate::cases::entries;
use crate::language::{Language, config_folder};
use crate::store::{self, Batch};
use anyhow::{Context, Result};
use stars_base::text;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Ours, by their extensions. Each reads a number and prints it.
const OURS: [(&str, &str); 8] = [
    ("c", include_str!("ours/main.c.txt")),
    ("cpp", include_str!("ours/main.cpp.txt")),
    ("go", include_str!("ours/main.go.txt")),
    ("java", include_str!("ours/main.java.txt")),
    ("js", include_str!("ours/main.js.txt")),
    ("kt", include_str!("ours/main.kt.txt")),
    ("py", include_str!("ours/main.py.txt")),
    ("rs", include_str!("ours/main.rs.txt")),
];

pub struct SourceTemplate {
    pub language: &'static Language,
    extension: String,
    pub content: Vec<u8>,
}

impl SourceTemplate {
    pub fn of(language: &'static Language) -> Result<Self> {
        let has_language = |file: &PathBuf| language.has_extension(file);
        if let Some(file) = users_templates()?.into_iter().find(has_language) {
            return Self::read(&file, language);
        }
        let (extension, text) = OURS
            .into_iter()
            .find(|(own, _)| *own == language.extensions[0])
            .with_context(|| {
                let file = folder()
                    .join("main")
                    .with_extension(&language.extensions[0]);
                format!(
                    "there is no template for {}: write one as {}",
                    language.name,
                    file.display()
                )
            })?;
        Ok(Self {
            language,
            extension: extension.into(),
            content: text.into(),
        })
    }

    pub fn read(file: &Path, language: &'static Language) -> Result<Self> {
        Ok(Self {
            language,
            extension: file
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            content: text::read_bytes(file)?,
        })
    }

    /// The source that belongs beside the folder `problem`.
    pub fn source_for(&self, problem: &Path) -> PathBuf {
        problem.with_added_extension(&self.extension)
    }

    /// The command that judges `source`, on the problem `dir` if its name does not imply that.
    pub fn judge_command(&self, dir: Option<&Path>, source: &Path) -> Result<Vec<OsString>> {
        let mut words = vec!["stars-judge".into()];
        words.extend(dir.into_iter().chain([source]).map(OsString::from));
        if Language::of(source)?.name != self.language.name {
            words.extend([
                "--language".into(),
                self.language.name.to_lowercase().into(),
            ]);
        }
        Ok(words)
    }

    /// Its bytes, with the problem's title for `@TITLE@` and its page for `@URL@`.
    fn filled(&self, title: &str, url: &str) -> Vec<u8> {
        let (text, encoding) = text::decode_with_encoding(&self.content);
        let pieces = text
            .split("@TITLE@")
            .map(|piece| piece.replace("@URL@", &for_comment(url)));
        let filled = Vec::from_iter(pieces).join(&for_comment(title));
        if filled == text {
            return self.content.clone();
        }
        encoding.encode(&filled).0.into()
    }

    /// Makes the file `source` for the problem with this `title` and `url`, unless something is there already. Returns whether it did.
    pub fn write(&self, source: &Path, title: &str, url: &str) -> Result<bool> {
        if store::ensure_free(source).is_err() {
            return Ok(false);
        }
        let source = std::path::absolute(source)?;
        let mut batch = Batch::within(&source.with_file_name(""))?;
        batch.add(&source, &self.filled(title, url))?;
        batch.commit(&[])?;
        Ok(true)
    }
}

/// `text` without anything that could end a comment or a string, and so become code.
fn for_comment(text: &str) -> String {
    let text = text.replace(
        |c: char| c.is_control() || "\\\u{2028}\u{2029}".contains(c),
        " ",
    );
    text.replace('"', "'")
        .replace("'''", "'")
        .replace("*/", "* /")
        .replace("/*", "/ *")
}

/// The user's templates, such as `templates/main.cpp` beside `languages.toml`.
pub fn users_templates() -> Result<Vec<PathBuf>> {
    let mut files = entries(&folder())?;
    files.retain(|file| {
        let is_main = file
            .file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
        is_main && Language::of(file).is_ok()
    });
    Ok(files)
}

fn folder() -> PathBuf {
    config_folder().unwrap_or_default().join("templates")
}
