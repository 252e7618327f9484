//! What the bundler needs from cargo: the editions, features and dependencies of the two packages.

use crate::cargo;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use serde_json::Value;

#[derive(Clone, Default)]
pub struct CargoPackage {
    pub edition: String,
    /// The features that are on when cargo builds a solution.
    pub features: Vec<String>,
    pub has_build_script: bool,
    /// The package's dependencies, as `cargo metadata` describes them.
    pub dependencies: Vec<Value>,
}

impl CargoPackage {
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.iter().any(|feature| feature == name)
    }
    /// Whether code in the package means a dependency other than the library by `name`.
    pub fn is_outside_crate(&self, name: &str) -> bool {
        self.dependencies.iter().any(|dependency| {
            let declared = dependency["rename"]
                .as_str()
                .or(dependency["name"].as_str());
            declared.is_some_and(|declared| {
                declared != "stars-core" && declared.replace('-', "_") == name
            })
        })
    }
}

#[derive(Clone, Default)]
pub struct Manifests {
    pub solutions: CargoPackage,
    pub library: CargoPackage,
}

impl Manifests {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let metadata = cargo::output(workspace, &["metadata", "--no-deps", "--format-version=1"])?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        // Features come from `cargo tree`, since `cargo metadata` would add those that other
        // members of the workspace ask for.
        let tree = [
            "tree",
            "--package=stars-solutions",
            "--edges=normal",
            "--prefix=none",
            "--format={f} {p}",
        ];
        let tree = cargo::output(workspace, &tree)?;
        Ok(Self {
            solutions: package("stars-solutions", &metadata, &tree)?,
            library: package("stars-core", &metadata, &tree)?,
        })
    }

    /// The editions to try, the later one first. The two packages may differ, but a submission has only one.
    pub fn editions(&self, has_library: bool) -> Vec<&str> {
        let mut editions = vec![self.solutions.edition.as_str()];
        if has_library {
            editions.push(&self.library.edition);
        }
        editions.sort_by(|a, b| b.cmp(a));
        editions.dedup();
        editions
    }
}

/// Reads the package `name` from the output of `cargo metadata` and of `cargo tree`.
fn package(name: &str, metadata: &Value, tree: &str) -> Result<CargoPackage> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let found = list(&metadata["packages"])
        .into_iter()
        .find(|package| package["name"] == name);
    let found = found.with_context(|| format!("the workspace has no package {name}"))?;
    let features = tree.lines().find_map(|line| {
        let (features, package) = line.split_once(' ')?;
        package.starts_with(&format!("{name} ")).then_some(features)
    });

    Ok(CargoPackage {
        edition: found["edition"].as_str().unwrap_or_default().into(),
        features: features
            .unwrap_or_default()
            .split_terminator(',')
            .map(Into::into)
            .collect(),
        has_build_script: list(&found["targets"])
            .iter()
            .any(|target| target["kind"][0] == "custom-build"),
        dependencies: list(&found["dependencies"]),
    })
}
