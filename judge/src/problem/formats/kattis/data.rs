//! The `data` folder of a Kattis package: its cases, and the validator's flags for each.

use crate::cases::{self, CaseFiles, Expected};
use crate::model::Format;
use crate::problem::formats::{entries, yaml};
use crate::text;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

/// Files beside the cases that are for people, or for the statement.
const ANNOTATIONS: &str =
    "ans out yaml interaction statement download desc hint png jpg jpeg svg pdf md";

/// The folders in `data` that test the validators.
const NO_CASES: [&str; 3] = ["invalid", "valid_output", "bad"];

/// The cases, and the files beside them that the format has no meaning for.
pub fn find_cases(dir: &Path) -> Result<(Vec<CaseFiles>, Vec<PathBuf>)> {
    let (mut cases, mut unused) = (Vec::new(), Vec::new());
    let groups = ["sample", "secret"].map(|group| dir.join("data").join(group));
    for group in groups.iter().filter(|group| group.is_dir()) {
        for path in cases::files(group, usize::MAX)? {
            let name = text::of_path(path.strip_prefix(dir)?);
            ensure!(
                !name.contains(".files/"),
                "{} is a file for the solution's folder, which the judge cannot give it",
                path.display()
            );
            let plain = if name.ends_with(".gz") {
                path.with_extension("")
            } else {
                path.clone()
            };
            match name.trim_end_matches(".gz").rsplit_once('.') {
                Some((name, "in")) => cases.push(CaseFiles {
                    name: name.into(),
                    expected: answer_of(&plain),
                    input: path,
                }),
                Some((_, "ans")) if sibling(&plain, &["in", "in.gz", "interaction"]).is_none() => {
                    unused.push(path)
                }
                Some((_, end)) if ANNOTATIONS.split(' ').any(|known| known == end) => {}
                _ => unused.push(path),
            }
        }
    }
    for other in entries(&dir.join("data"))
        .into_iter()
        .filter(|other| !groups.contains(other))
    {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        if !NO_CASES.iter().any(|start| name.starts_with(start)) {
            let files = if other.is_dir() {
                cases::files(&other, usize::MAX)?
            } else {
                vec![other]
            };
            unused.extend(
                files
                    .into_iter()
                    .filter(|file| file.extension() == Some("in".as_ref())),
            );
        }
    }
    Ok((cases, unused))
}

fn sibling(path: &Path, extensions: &[&str]) -> Option<PathBuf> {
    extensions
        .iter()
        .map(|end| path.with_extension(end))
        .find(|path| path.exists())
}

fn answer_of(input: &Path) -> Expected {
    let found = sibling(input, &["ans", "ans.gz", "out", "out.gz"]);
    found.map_or(
        Expected::Missing(input.with_extension("ans")),
        Expected::Present,
    )
}

/// The validator's flags for each case: the problem's, and then those of the nearest group that has any.
pub fn read_arguments(
    dir: &Path,
    settings: &Yaml,
    format: Format,
    cases: &[CaseFiles],
) -> Result<BTreeMap<String, Vec<String>>> {
    let common = yaml::words(settings, "validator_flags")?.unwrap_or_default();
    let (mut arguments, mut known) = (BTreeMap::new(), BTreeMap::new());
    for case in cases {
        let own = (format == Format::Kattis).then(|| case.input.with_extension("yaml"));
        let groups = case
            .input
            .ancestors()
            .skip(1)
            .take_while(|group| *group != dir);
        let files = groups
            .flat_map(|group| ["test_group.yaml", "testdata.yaml"].map(|name| group.join(name)));
        let mut nearest = None;
        for file in own.into_iter().chain(files) {
            if !known.contains_key(&file) {
                known.insert(
                    file.clone(),
                    flags_in(&file).with_context(|| format!("in {}", file.display()))?,
                );
            }
            nearest = nearest.or(known[&file].clone());
        }
        arguments.insert(
            case.name.clone(),
            [common.clone(), nearest.unwrap_or_default()].concat(),
        );
    }
    Ok(arguments)
}

fn flags_in(file: &Path) -> Result<Option<Vec<String>>> {
    let settings = yaml::read(file)?;
    let has_arguments = yaml::words(&settings, "args")?.is_some_and(|words| !words.is_empty());
    ensure!(
        !has_arguments,
        "a case gives the solution arguments, which the judge cannot do"
    );
    Ok(yaml::words(&settings, "output_validator_args")?
        .or(yaml::words(&settings, "output_validator_flags")?))
}
