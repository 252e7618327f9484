//! One file to submit, from a C or C++ source and the user's own headers.
//!
//! The compiler says which includes took effect, in an `include_tree`. `inline` puts those headers in place, and may
//! `compact` them. The result is then built without the user's folders, and must have the `same_code` as the source.

mod compact;
mod include_tree;
mod inline;
mod same_code;

use crate::build::Build;
use crate::judge::Context;
use crate::language::{Family, Language};
use crate::problem::Spec;
use crate::store::is_same_file;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// A bundle's first line.
const MARK: &str = "// Made by stars-judge bundle. Edit the source, and bundle it again.";

/// One file to submit, in any language.
pub struct Bundle {
    pub text: String,
    /// What came of building the text alone, as the site would.
    pub build: Build,
    /// What to choose on the site, such as "Rust 2024", where that matters.
    pub submit_as: Option<String>,
    /// How it could be made smaller, besides with `--compact`.
    pub how_to_shrink: Option<&'static str>,
}

impl Bundle {
    /// Fails if it is too large for the problem's site.
    pub(crate) fn ensure_fits(&self, spec: &Spec, is_compact: bool) -> Result<()> {
        let site = spec.site.value;
        let limit = spec.source_limit.unwrap_or(usize::MAX);
        let compact = "--compact strips the comments and indentation of your headers or library.";
        let advice = self
            .how_to_shrink
            .into_iter()
            .chain((!is_compact).then_some(compact));
        ensure!(
            self.text.len() <= limit,
            "the file would have {} bytes, and {site} takes {} KB\n{}",
            self.text.len(),
            limit / 1024,
            Vec::from_iter(advice).join("\n")
        );
        Ok(())
    }
}

/// A source with its own headers put in place.
#[derive(Default)]
struct Inlined {
    text: String,
    /// The `file:line` that each line came from.
    origins: Vec<String>,
    /// The headers that were put in place, in order.
    headers: Vec<PathBuf>,
}

/// Fails unless `source` is in C or C++. `named` is the language that the user says it is in.
pub fn ensure_language(source: &Path, named: Option<&str>) -> Result<()> {
    let language = named.map_or_else(|| Language::of(source), Language::named)?;
    match language.family {
        Family::C => Ok(()),
        Family::Rust => {
            bail!("this bundles C and C++: for Rust, use `cargo xtask bundle` in the workspace")
        }
        _ => bail!(
            "this bundles C and C++: in {}, paste the code that you need into the source",
            language.name
        ),
    }
}

/// Joins a C or C++ `source` with its headers, and builds that without the user's folders. Messages call it `output`.
pub fn join(context: &Context, source: &Path, output: &Path, is_compact: bool) -> Result<Bundle> {
    let builder = context.builder();
    let mut inlined = Inlined::default();
    let mut build = builder.clone().without_site_rules().build(source)?;
    if let Ok(program) = &build {
        ensure_not_among(output, program.own_headers())?;
        let original = builder.preprocess(program)??;
        inlined = inline::inline(
            program,
            &include_tree::parse(&original),
            context.spec.site.value,
            is_compact,
        )?;
        let (alone, preprocessed) = builder.build_alone(program, &inlined.text, output)?;
        if let Some(header) = alone
            .iter()
            .find_map(|alone| alone.header_missing_online.as_ref())
        {
            bail!(
                "the file would still need {}, which could not be put in place",
                header.display()
            );
        }
        if let Some(preprocessed) = preprocessed {
            same_code::ensure(&original, &preprocessed, &inlined)?;
        }
        build = alone;
    }
    let has_all_of_atcoder = inlined
        .headers
        .iter()
        .any(|header| header.ends_with("atcoder/all"));
    Ok(Bundle {
        text: inlined.text,
        build: build.map(|alone| alone.with_origins(inlined.origins)),
        submit_as: None,
        how_to_shrink: has_all_of_atcoder
            .then_some("Include only the parts that you use, such as <atcoder/dsu>, in place of <atcoder/all>."),
    })
}

/// Fails if writing `file` would destroy one of the user's `sources`.
pub fn ensure_not_among(file: &Path, sources: &[PathBuf]) -> Result<()> {
    let is_same = |source: &PathBuf| is_same_file(source, file);
    ensure!(
        !sources.iter().any(is_same),
        "{} is the source or one of its headers, and the bundle would overwrite it",
        file.display()
    );
    Ok(())
}
