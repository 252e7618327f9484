//! BAPCtools' `generators/generators.yaml`, which lists tests that a package may not have yet. The judge cannot make them.

use super::yaml;
use crate::cases::entries;
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The samples and the secret tests that the package in `dir` lists and lacks.
pub fn missing_tests(dir: &Path) -> Result<Vec<PathBuf>> {
    let file = dir.join("generators").join("generators.yaml");
    let mut missing = Vec::new();
    for (name, group) in listed(&yaml::read(&file)?) {
        if name == "sample" || name == "secret" {
            find_missing(group, &dir.join("data").join(name), &mut missing)
                .with_context(|| format!("in {}", file.display()))?;
        }
    }
    Ok(missing)
}

/// The names and the rules of a group's tests and subgroups. They are a map, or a list of maps.
fn listed(group: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let data = &group["data"];
    let maps = data
        .as_array()
        .map_or(std::slice::from_ref(data), Vec::as_slice);
    let entries = maps.iter().filter_map(Value::as_object).flatten();
    entries.map(|(name, rule)| (if name == "~" { "" } else { name.as_str() }, rule))
}

fn find_missing(group: &Value, folder: &Path, missing: &mut Vec<PathBuf>) -> Result<()> {
    let name_of = |path: &PathBuf| {
        let name = path.file_name()?.to_str()?;
        // This also takes `1.interaction` and `1.in.statement`, which a sample may have in place of an input.
        Some(
            if path.is_dir() {
                name
            } else {
                name.rsplit_once(".in")?.0
            }
            .to_owned(),
        )
    };
    let mut present = Vec::from_iter(entries(folder)?.iter().filter_map(name_of));
    present.dedup();
    for (name, rule) in listed(group) {
        let mut take = || {
            Some(
                present.remove(
                    present
                        .iter()
                        .position(|own| is_made_as(own, name, group, rule))?,
                ),
            )
        };
        let path = folder.join(if name.is_empty() { "(unnamed)" } else { name });
        if rule.get("data").is_some() || rule.get("include").is_some() {
            find_missing(rule, &take().map_or(path, |own| folder.join(own)), missing)?;
        } else if (0..count(&rule["count"])).any(|_| take().is_none()) {
            missing.push(path);
        }
    }
    Ok(())
}

/// Whether the test or the folder `own` is the one that `group` calls `name`. A list puts a number before each name, and
/// `count` puts one after it, as in `03-random-2`.
fn is_made_as(own: &str, name: &str, group: &Value, rule: &Value) -> bool {
    let is_number = |part: &str| part.chars().all(|c| c.is_ascii_digit() || c == '-');
    let fits = |(at, _)| {
        let (before, after) = (&own[..at], &own[at + name.len()..]);
        (before.is_empty() || group["data"].is_array() && is_number(before))
            && (after.is_empty() || !rule["count"].is_null() && is_number(after))
    };
    own.match_indices(name).any(fits)
}

/// How many tests a rule makes. Its `count` is a number, a list, or a range such as `1..=3`.
fn count(count: &Value) -> u64 {
    let of_range = || {
        let (first, last) = count.as_str()?.split_once("..=")?;
        Some(
            last.trim()
                .parse::<i64>()
                .ok()?
                .abs_diff(first.trim().parse().ok()?)
                .saturating_add(1),
        )
    };
    count
        .as_u64()
        .or(count.as_array().map(|list| list.len() as u64))
        .or_else(of_range)
        .unwrap_or(1)
}
