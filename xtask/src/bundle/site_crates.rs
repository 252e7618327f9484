//! Compiling a submission that uses crates which its site provides, such as AtCoder's proconio.

use super::manifest::Manifests;
use crate::cargo::{self, CargoProfile};
use crate::store;
use crate::workspace::Workspace;
use anyhow::Result;
use serde_json::Value;
use stars_judge::{Build, Program, Site};
use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path};

/// The workspace's dependencies that `site` provides under the same name, as lines for a `Cargo.toml`.
pub fn provided(manifests: &Manifests, site: Site) -> Vec<String> {
    let mut merged: BTreeMap<&str, (String, Vec<Value>)> = BTreeMap::new();
    let Manifests { solutions, library } = manifests;
    for dependency in solutions.dependencies.iter().chain(&library.dependencies) {
        let name = dependency["name"].as_str().unwrap_or_default();
        if site.provides_crate(name)
            && dependency["rename"].is_null()
            && dependency["kind"].is_null()
        {
            // These values print as JSON strings and lists, which are also valid TOML.
            let source = match &dependency["path"] {
                Value::Null => format!("version = {}", dependency["req"]),
                path => format!("path = {path}"),
            };
            let (_, features) = merged.entry(name).or_insert((source, Vec::new()));
            if let Some(wanted) = dependency["features"].as_array() {
                features.extend_from_slice(wanted);
            }
        }
    }
    let line = |(name, (source, features))| {
        format!(
            "{name} = {{ {source}, features = {} }}",
            Value::Array(features)
        )
    };
    merged.into_iter().map(line).collect()
}

/// Builds `file` as the only source of a package that has nothing but `dependencies`.
pub fn build(
    workspace: &Workspace,
    file: &Path,
    edition: &str,
    dependencies: &[String],
    needs_debug_build: bool,
) -> Result<Build> {
    let dir = path::absolute(workspace.path("target/submit-proof"))?;
    let manifest = format!(
        "[workspace]\n[package]\nname = 'submission'\nedition = \
         '{edition}'\n[[bin]]\nname = 'submission'\npath = {}\n[dependencies]\n{}\n",
        Value::from(file.to_string_lossy()),
        dependencies.join("\n")
    );
    store::replace(&dir.join("Cargo.toml"), manifest.as_bytes())?;
    // The lock file selects the versions that the solution was judged with.
    fs::copy(workspace.path("Cargo.lock"), dir.join("Cargo.lock"))?;
    let build = |profile| -> Result<Build> {
        let built = cargo::build(&dir, "submission", &["--bin=submission".into()], profile)?;
        Ok(match built.executable("submission")? {
            Ok(executable) => Ok(Program::compiled(&executable, file)?),
            Err(error) => Err(error),
        })
    };
    Ok(match build(CargoProfile::Release)? {
        Ok(program) if needs_debug_build => Ok(program.with_debug_build(build(CargoProfile::Dev)?)),
        release => release,
    })
}
