//! Another problem that lies under the user's own: by `include` in `problem.toml`, or in place of a missing folder.

use super::inventory::IsIgnored;
use super::{Inventory, Layer, Problem, Scoring, library};
use crate::model::Group;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Included {
    pub problem: Problem,
    /// The name that it was asked for by.
    pub name: String,
    /// All its layers. Their cases have the names that they are judged under.
    pub layers: Vec<Layer>,
    /// What is put before the name of each of its cases, such as `1654/`, to tell it from the user's own.
    pub prefix: String,
}

impl Included {
    /// The problem that `include = "NAME"` means in `file`. The real folders in `includers` led to that file.
    pub fn by_key(name: &str, file: &Path, includers: &[PathBuf]) -> Result<Box<Self>> {
        let own = file.with_file_name("");
        let beside = Some(own.join(name)).filter(|dir| dir.is_dir());
        let dir = beside
            .or_else(|| library::find(name.as_ref(), &own))
            .with_context(|| {
                let mut rest = library::not_found_suffix(name.as_ref());
                if rest.is_empty() {
                    rest = ", and STARS_JUDGE_PROBLEMS is not set".into();
                }
                format!(
                    "{} includes {name:?}, but there is no folder {}{rest}",
                    file.display(),
                    own.join(name).display()
                )
            })?;
        let includers = [includers, &[own.canonicalize()?]].concat();
        ensure!(
            !includers.contains(&dir.canonicalize()?),
            "{} includes {name:?}, which leads back to itself: the includes are circular",
            file.display()
        );
        let prefix = Problem::id_of(&dir) + "/";
        Ok(Self::new(Problem::read(&dir, &includers)?, name, prefix))
    }

    /// The problem in `STARS_JUDGE_PROBLEMS` that has the name of `dir`, which is no folder.
    pub fn in_place_of(dir: &Path) -> Result<Option<Box<Self>>> {
        for name in [Some(dir), dir.file_name().map(Path::new)]
            .into_iter()
            .flatten()
        {
            if let Some(found) = library::find(name, dir) {
                let problem = Problem::read(&found, &[])?;
                return Ok(Some(Self::new(
                    problem,
                    &name.to_string_lossy(),
                    String::new(),
                )));
            }
        }
        Ok(None)
    }

    /// The problem in the folder `found` of `STARS_JUDGE_PROBLEMS`, to lie under the user's own cases.
    pub fn from_library(found: &Path) -> Result<Box<Self>> {
        let name = Problem::id_of(found);
        Ok(Self::new(
            Problem::read(found, &[])?,
            &name,
            format!("{name}/"),
        ))
    }

    fn new(problem: Problem, name: &str, prefix: String) -> Box<Self> {
        let layers = problem
            .all_layers()
            .map(|layer| renamed(layer.clone(), &prefix))
            .collect();
        Box::new(Self {
            problem,
            name: name.into(),
            layers,
            prefix,
        })
    }

    /// All that it holds, but for the command's `own_files` and what `is_ignored`.
    pub fn inventory(&self, own_files: &[PathBuf], is_ignored: IsIgnored) -> Result<Inventory> {
        let mut inventory = self.problem.inventory_except(own_files, is_ignored)?;
        for case in &mut inventory.cases {
            case.name.insert_str(0, &self.prefix);
        }
        Ok(inventory)
    }
}

/// `layer` with `prefix` before every name of a case.
fn renamed(mut layer: Layer, prefix: &str) -> Layer {
    fn rename_keys<T>(map: &mut BTreeMap<String, T>, prefix: &str) {
        let entries = std::mem::take(map).into_iter();
        map.extend(entries.map(|(name, value)| (format!("{prefix}{name}"), value)));
    }
    for case in layer.cases.iter_mut().chain(&mut layer.invalid_inputs) {
        case.name.insert_str(0, prefix);
    }
    let mut patterns = Vec::from_iter(
        layer
            .ignore
            .iter_mut()
            .chain(layer.secret.iter_mut().flatten()),
    );
    match &mut layer.scoring {
        Some(Scoring::Patterns(groups)) => {
            for Group { name, needs, .. } in groups {
                patterns.extend(needs.iter_mut().chain([name]));
            }
        }
        Some(Scoring::Groups(groups)) => {
            for (case, _) in groups.iter_mut().flat_map(|group| &mut group.cases) {
                case.insert_str(0, prefix);
            }
        }
        _ => {}
    }
    for pattern in patterns {
        *pattern = format!(
            "{}{}",
            glob::Pattern::escape(prefix),
            pattern.trim_start_matches("./")
        );
    }
    rename_keys(&mut layer.case_leniencies, prefix);
    for tool in layer
        .checker
        .iter_mut()
        .chain(&mut layer.interactor)
        .chain(&mut layer.validators)
    {
        rename_keys(&mut tool.arguments, prefix);
        rename_keys(&mut tool.full_marks, prefix);
    }
    layer
}
