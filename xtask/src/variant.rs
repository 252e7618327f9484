//! A problem's own solutions: the default one in `src/bin`, and its variants in `examples`.

use crate::workspace::{SOLUTIONS, Workspace};
use anyhow::{Result, bail};
use stars_judge::terminal::{escape, tell};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

/// One solution in `crates/solutions`, which cargo builds.
#[derive(Clone)]
pub struct CargoTarget {
    pub problem: String,
    /// `None` for the default solution.
    pub variant: Option<String>,
    /// The name of the cargo target, such as `boj2447` or `boj2447_grid`.
    pub name: String,
    pub source: PathBuf,
}

impl CargoTarget {
    /// The problem's default solution, which may not exist yet.
    pub fn default_of(workspace: &Workspace, id: &str) -> Self {
        Self {
            problem: id.into(),
            variant: None,
            name: workspace.binary(id),
            source: workspace.solution(id),
        }
    }

    /// The problem's `variant`, or its default solution if that is `None`. An unknown variant is an error.
    pub fn find(workspace: &Workspace, id: &str, variant: Option<&str>) -> Result<Self> {
        let Some(variant) = variant else {
            return Ok(Self::default_of(workspace, id));
        };
        workspace.ensure_known(id)?;
        let name = format!("{}_{variant}", workspace.binary(id));
        let known = variants(workspace, id);
        if !known.iter().any(|known| known == variant) {
            let others = if known.is_empty() {
                "it has none".into()
            } else {
                format!("it has {}", known.join(", "))
            };
            bail!(
                "problem {id} has no variant {variant}: {others}. \
                 To add this one, write {SOLUTIONS}/examples/{name}.rs"
            );
        }
        Ok(Self {
            problem: id.into(),
            variant: Some(variant.into()),
            source: workspace.source("examples", &name),
            name,
        })
    }

    /// The flag that makes `cargo build` build this solution.
    pub fn cargo_flag(&self) -> String {
        match self.variant {
            Some(_) => format!("--example={}", self.name),
            None => format!("--bin={}", self.name),
        }
    }
}

/// The arguments that make `cargo xtask judge` choose `variant`.
pub fn flags(variant: Option<&str>) -> Vec<OsString> {
    match variant {
        Some(variant) => vec!["--variant".into(), variant.into()],
        None => Vec::new(),
    }
}

/// The names of a problem's variants in order: `grid` for `examples/boj2447_grid.rs`.
pub fn variants(workspace: &Workspace, id: &str) -> Vec<String> {
    let prefix = format!("{}_", workspace.binary(id));
    // With the problems abc400 and abc400_a, `abc400_a_fast.rs` belongs to the second.
    let problems = workspace.all_ids().unwrap_or_default();
    let longer_prefixes: Vec<_> = problems
        .iter()
        .map(|other| format!("{}_", workspace.binary(other)))
        .filter(|other| other.len() > prefix.len())
        .collect();
    let examples = fs::read_dir(workspace.path(SOLUTIONS).join("examples"));
    let mut names = Vec::new();
    for entry in examples.into_iter().flatten().flatten() {
        let file = entry.file_name().to_string_lossy().into_owned();
        let example = file.strip_suffix(".rs").unwrap_or(&file);
        if let Some(name) = example.strip_prefix(&prefix)
            && workspace.source("examples", example).is_file()
            && !longer_prefixes
                .iter()
                .any(|other| example.starts_with(other))
        {
            names.push(name.to_owned());
        }
    }
    names.sort();
    names.dedup();
    names
}

/// The problems that were `named`. If none was, all problems, or all that have `variant` if one is given.
pub fn problems(
    workspace: &Workspace,
    named: &[String],
    variant: Option<&str>,
) -> Result<Vec<String>> {
    let ids = workspace.ids(named)?;
    let Some(variant) = variant else {
        return Ok(ids);
    };
    if !named.is_empty() {
        return Ok(ids);
    }
    let has_variant = |id: &String| variants(workspace, id).iter().any(|own| own == variant);
    let (with, without): (Vec<_>, Vec<_>) = ids.into_iter().partition(has_variant);
    if with.is_empty() {
        // No problem has the variant. The caller then gets an error for each, which lists its variants.
        return Ok(without);
    }
    if !without.is_empty() {
        let note = format!("left out {}: no variant {variant}", without.join(", "));
        tell(&format!("note: {}\n", escape(note)));
    }
    Ok(with)
}
