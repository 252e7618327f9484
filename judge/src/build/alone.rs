//! Building a bundle as its site would: where none of the user's headers can be found.

use super::own_headers::is_standard;
use super::toolchain::Toolchain;
use super::{Build, Builder, CompileError, Containment, Program, Reach, Recipe, Source, SourceMap};
use crate::store::cache::{digest, digest_file};
use crate::store::replace;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The flags and the variables that add folders to the compiler's search for headers.
const FLAGS: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];
pub const VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

impl Builder<'_> {
    /// The source of a C or C++ `program`, as [`Toolchain::preprocess`] gives it.
    pub(crate) fn preprocess(&self, program: &Program) -> Result<Result<Vec<u8>, CompileError>> {
        let origin = program.source_map()?;
        Toolchain::find(origin.source.language, &origin.recipe, self.cache)?
            .preprocess(&origin.source)
    }

    /// Builds `text` as `program` was built, but alone. Messages call it `file`. Also returns it preprocessed, if it can be.
    pub(crate) fn build_alone(
        &self,
        program: &Program,
        text: &str,
        file: &Path,
    ) -> Result<(Build, Option<Vec<u8>>)> {
        let SourceMap {
            source: original,
            recipe,
            ..
        } = program.source_map()?;
        let source = Source {
            path: file.into(),
            header_folders: Vec::from_iter(self.sites_headers(program, recipe)?),
            ..Source::ours(
                original.language,
                text,
                &self.cache.builds().join("nothing"),
            )
        };
        let recipe = Recipe {
            is_alone: true,
            containment: recipe.containment.clone().map(|containment| Containment {
                compiler: Reach::Alone,
                ..containment
            }),
            ..recipe.clone()
        };
        let preprocessed =
            Toolchain::find(source.language, &recipe, self.cache)?.preprocess(&source)?;
        let build = self.build_submission(
            source,
            &Recipe {
                standard: None,
                ..recipe
            },
        )?;
        Ok((build, preprocessed.ok()))
    }

    /// A folder with only those headers of `program` that the site has too, as AtCoder has its library.
    fn sites_headers(&self, program: &Program, recipe: &Recipe) -> Result<Option<PathBuf>> {
        let mut headers = Vec::new();
        for header in program.own_headers() {
            let name =
                PathBuf::from_iter(header.iter().skip(header.iter().count().saturating_sub(2)));
            if name
                .parent()
                .is_some_and(|folder| recipe.site.provides_headers_in(&folder.to_string_lossy()))
            {
                headers.push((name, header, digest_file(header)?));
            }
        }
        if headers.is_empty() {
            return Ok(None);
        }
        let dir = self
            .cache
            .header(&digest(format!("{headers:?}").as_bytes()));
        for (name, header, _) in headers.iter().filter(|(name, ..)| !dir.join(name).exists()) {
            replace(&dir.join(name), &fs::read(header)?)?;
        }
        Ok(Some(dir))
    }
}

/// A build `command` without the flags that name the user's folders of headers. A relative folder is one of the build's own.
pub fn without_own_folders(command: Vec<OsString>) -> Vec<OsString> {
    let is_own = |folder: &Path| folder.is_absolute() && !is_standard(folder);
    let mut kept = Vec::new();
    let mut words = command.into_iter().peekable();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let is_dropped = match FLAGS.iter().find_map(|flag| text.strip_prefix(flag)) {
            Some("") => words.next_if(|folder| is_own(folder.as_ref())).is_some(),
            folder => folder.is_some_and(|folder| is_own(folder.as_ref())),
        };
        if !is_dropped {
            kept.push(word);
        }
    }
    kept
}

/// The [`VARIABLES`] without the user's folders.
pub fn variables() -> impl Iterator<Item = (OsString, OsString)> {
    VARIABLES.into_iter().filter_map(|name| {
        let list = env::var_os(name)?;
        let standard = env::split_paths(&list).filter(|folder| is_standard(folder));
        Some((name.into(), env::join_paths(standard).ok()?))
    })
}
