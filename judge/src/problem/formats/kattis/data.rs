//! The `data` folder of a Kattis package: its cases, and the validator's flags for each.

use super::Version;
use crate::cases::{self, Case, entries};
use crate::problem::formats::yaml;
use crate::problem::{Constants, Layer};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use stars_base::text;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Files beside the cases that are for people, or for the statement.
const ANNOTATIONS: &str =
    "ans out yaml interaction statement download desc hint png jpg jpeg svg pdf md";

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// The folders in `data` whose names start so test the validators, and hold no cases.
const VALIDATOR_TESTS: [&str; 3] = ["invalid", "valid_output", "bad"];

/// Those that have illegal inputs. The second is the name in drafts of the format.
const INVALID_INPUTS: [&str; 2] = ["invalid_input", "invalid_inputs"];

/// Gives `layer` the cases, and the other files in `data` that the format has a meaning for.
pub fn read_cases(layer: &mut Layer, dir: &Path) -> Result<()> {
    for group in entries(&dir.join("data"))? {
        let name = group.file_name().unwrap_or_default().to_string_lossy();
        if VALIDATOR_TESTS.iter().any(|start| name.starts_with(start)) {
            if INVALID_INPUTS.contains(&&*name) && group.is_dir() {
                for path in cases::files(&group)? {
                    let name = text::of_path(without_gz(&path).strip_prefix(dir)?);
                    layer.invalid_inputs.extend(
                        name.strip_suffix(".in")
                            .map(|name| Case::unanswered(name, &path, &path)),
                    );
                }
            }
            layer.known_paths.insert(group);
        } else if (name == "sample" || name == "secret") && group.is_dir() {
            for path in cases::files(&group)? {
                read_file(layer, dir, path)?;
            }
        }
    }
    Ok(())
}

fn read_file(layer: &mut Layer, dir: &Path, path: PathBuf) -> Result<()> {
    let name = text::of_path(path.strip_prefix(dir)?);
    ensure!(
        !name.contains(".files/"),
        "{} is a file for the solution's folder, which the judge cannot give it",
        path.display()
    );
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let plain = without_gz(&path);
    match name.rsplit_once('.') {
        Some((name, "in")) => layer.cases.push(case_of(name, &path)?),
        // An answer to nothing is left over.
        Some((_, "ans")) if sibling(&plain, &["in", "in.gz", "interaction"]).is_none() => {}
        Some((_, end)) if ANNOTATIONS.split(' ').any(|known| known == end) => {
            layer.known_paths.insert(path);
        }
        _ => {}
    }
    Ok(())
}

fn without_gz(path: &Path) -> PathBuf {
    match path.extension() {
        Some(extension) if extension == "gz" => path.with_extension(""),
        _ => path.into(),
    }
}

fn sibling(path: &Path, extensions: &[&str]) -> Option<PathBuf> {
    extensions
        .iter()
        .map(|end| path.with_extension(end))
        .find(|path| path.exists())
}

fn case_of(name: &str, input: &Path) -> Result<Case> {
    let plain = without_gz(input);
    if let Some(answer) = sibling(&plain, &["ans", "ans.gz", "out", "out.gz"]) {
        return Ok(Case::new(name, input, &answer));
    }
    let mut case = Case::unanswered(name, input, &plain.with_extension("ans"));
    if let Some(marker) = sibling(&plain, &["any"]) {
        case.mark_as_any(marker)?;
    }
    Ok(case)
}

/// A validator's flags for each case: the `common` ones, and then those that `flags_in` finds in the settings of the
/// nearest group that has any.
pub fn read_arguments(
    dir: &Path,
    version: Version,
    cases: &[Case],
    common: &[String],
    constants: &Constants,
    flags_in: impl Fn(&Value) -> Result<Option<Vec<String>>>,
) -> Result<BTreeMap<String, Vec<String>>> {
    let mut arguments = BTreeMap::new();
    // Each file is read once, however many cases lie below it.
    let mut known = BTreeMap::new();
    for case in cases {
        let own_settings = without_gz(&case.input).with_extension("yaml");
        let own = (version == Version::Current).then_some(own_settings);
        let groups = case
            .input
            .ancestors()
            .skip(1)
            .take_while(|group| *group != dir);
        let files = groups.flat_map(|group| GROUP_FILES.map(|name| group.join(name)));
        let mut nearest = None;
        for file in own.into_iter().chain(files) {
            if !known.contains_key(&file) {
                known.insert(
                    file.clone(),
                    read_settings(&file, constants)
                        .and_then(|settings| flags_in(&settings))
                        .with_context(|| format!("in {}", file.display()))?,
                );
            }
            nearest = nearest.or(known[&file].clone());
        }
        arguments.insert(
            case.name.clone(),
            [common, &nearest.unwrap_or_default()].concat(),
        );
    }
    Ok(arguments)
}

/// The settings of the group in `folder` itself. They are null if it has no such file.
pub fn group_settings(folder: &Path, constants: &Constants) -> Result<Value> {
    let Some(file) = GROUP_FILES
        .map(|name| folder.join(name))
        .into_iter()
        .find(|file| file.exists())
    else {
        return Ok(Value::Null);
    };
    let settings =
        read_settings(&file, constants).with_context(|| format!("in {}", file.display()))?;
    Ok(if settings.is_null() {
        serde_json::json!({})
    } else {
        settings
    })
}

fn read_settings(file: &Path, constants: &Constants) -> Result<Value> {
    if file.exists() {
        yaml::parse(&constants.fill(&text::read(file)?))
    } else {
        Ok(Value::Null)
    }
}

/// The output validator's flags in the settings of a group or a case.
pub fn output_flags(settings: &Value) -> Result<Option<Vec<String>>> {
    let has_arguments = yaml::words(settings, "args")?.is_some_and(|words| !words.is_empty());
    ensure!(
        !has_arguments,
        "a case gives the solution arguments, which the judge cannot do"
    );
    // The legacy key may also be a map, which names the validator and has its `flags`.
    let legacy = match &settings["output_validator_flags"] {
        map @ Value::Object(_) => Some(yaml::words(map, "flags")?.unwrap_or_default()),
        _ => yaml::words(settings, "output_validator_flags")?,
    };
    Ok(yaml::words(settings, "output_validator_args")?.or(legacy))
}
