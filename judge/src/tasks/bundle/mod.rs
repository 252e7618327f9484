//! One file to submit, from a C or C++ source and the user's own headers.
//!
//! The compiler says which includes took effect, in a `reading`. `inline` puts those headers in place, and may
//! `compact` them. The result is then built without the user's folders.

mod compact;
mod include_tree;
mod inline;

use crate::build::{Build, Builder, Program};
use crate::problem::Spec;
use crate::store;
use anyhow::{Result, bail, ensure};
use stars_base::text;
use std::path::{Path, PathBuf};

/// A bundle's first line, by which the judge knows a file that it may replace unasked.
const MARK: &str = "// Made by stars-judge bundle. Edit the source, and bundle it again.";

#[derive(Default)]
pub struct Bundle {
    pub text: String,
    /// The `file:line` that each line came from.
    origins: Vec<String>,
    /// The headers that were put in place, in order.
    pub headers: Vec<PathBuf>,
}

impl Bundle {
    /// The bundle of a `program` that has been built. It is an error if that is too large for the site of `spec`.
    pub fn of(program: &Program, builder: &Builder, spec: &Spec, is_compact: bool) -> Result<Self> {
        let site = spec.site.value;
        let reading = include_tree::parse(&builder.preprocess(program)?);
        let bundle = inline::inline(program, &reading, site, is_compact)?;
        let limit = spec.source_limit.unwrap_or(site.source_limit());
        if bundle.text.len() <= limit {
            return Ok(bundle);
        }
        let mut advice = String::new();
        if bundle
            .headers
            .iter()
            .any(|header| header.ends_with("atcoder/all"))
        {
            advice += "\nInclude only the parts that you use, such as <atcoder/dsu>, in place of <atcoder/all>.";
        }
        if !is_compact && !bundle.headers.is_empty() {
            advice += "\n--compact strips the headers' comments and indentation.";
        }
        bail!(
            "the file would have {} bytes, and {site} takes {} KB{advice}",
            bundle.text.len(),
            limit / 1024
        )
    }

    /// Builds it as the site would, which has none of the user's folders. Messages call it `file`.
    pub fn build(&self, program: &Program, builder: &Builder, file: &Path) -> Result<Build> {
        let build = builder.build_alone(program, &self.text, file)?;
        if let Ok(Program {
            header_missing_online: Some(header),
            ..
        }) = &build
        {
            bail!(
                "the file would still need {}, which could not be put in place",
                header.display()
            );
        }
        Ok(build.map(|alone| alone.with_origins(self.origins.clone())))
    }
}

/// Where the bundle of `source` goes unless the user names a file: in the folder `submit` beside it.
pub fn usual_file(source: &Path) -> Result<PathBuf> {
    let file = source
        .with_file_name("submit")
        .join(source.file_name().unwrap_or_default());
    ensure!(
        !file.exists() || is_bundle(&file),
        "{} is no bundle, and would be overwritten: move it, or name another file with -o",
        file.display()
    );
    Ok(file)
}

/// Fails if writing `file` would destroy one of the user's `sources`.
pub fn ensure_not_among(file: &Path, sources: &[PathBuf]) -> Result<()> {
    let is_same = |source: &PathBuf| same_file::is_same_file(source, file).unwrap_or(false);
    ensure!(
        !sources.iter().any(is_same),
        "{} is the source or one of its headers, and the bundle would overwrite it",
        file.display()
    );
    Ok(())
}

/// Removes an earlier bundle, so that it is not submitted by mistake if this one fails.
pub fn remove_earlier(file: &Path) -> Result<()> {
    if is_bundle(file) {
        store::remove(file)?;
    }
    Ok(())
}

fn is_bundle(file: &Path) -> bool {
    file.is_file() && text::head(file, 2 * MARK.len() as u64).starts_with(MARK)
}
