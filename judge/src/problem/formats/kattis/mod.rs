//! Kattis's problem package format, in its legacy version and that of 2025-09.

mod data;
pub mod flags;

use super::{Helper, Package, entries, yaml};
use crate::cases::CaseFiles;
use crate::model::{Format, Note, Protocol};
use crate::text;
use crate::units::{MB, Size, Time};
use anyhow::{Context, Result, anyhow, bail, ensure};
use data::{find_cases, read_arguments};
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

const KEYS: &str = "problem_format_version type name uuid version credits author source \
    source_url license rights_owner embargo_until \
    limits keywords languages allow_file_writing constants validation validator_flags grading scoring";
const LIMITS: &str = "time_limit time_multiplier time_multipliers time_resolution \
    time_safety_margin memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";

/// `None` unless `dir` has a `problem.yaml`, and inputs in `data/sample` or `data/secret`.
pub fn read(dir: &Path) -> Result<Option<Package>> {
    let file = dir.join("problem.yaml");
    if !file.is_file() {
        return Ok(None);
    }
    let (cases, unused) = find_cases(dir)?;
    if cases.is_empty() {
        return Ok(None);
    }
    let settings = yaml::read(&file)?;
    let mut package = understand(dir, &settings, cases)
        .with_context(|| format!("cannot judge the package {}", file.display()))?;
    let unknown = [
        unknown_keys(&settings, KEYS),
        unknown_keys(&settings["limits"], LIMITS),
    ]
    .concat();
    package
        .notes
        .extend((!unknown.is_empty()).then_some(Note::UnknownKeys(unknown)));
    package
        .notes
        .extend((!unused.is_empty()).then_some(Note::UnusedFiles(unused)));
    Ok(Some(package))
}

fn unknown_keys(map: &Yaml, known: &str) -> Vec<String> {
    let keys = map
        .as_hash()
        .into_iter()
        .flat_map(|all| all.keys())
        .filter_map(yaml::scalar);
    keys.filter(|key| !known.split_whitespace().any(|known| known == key))
        .collect()
}

fn understand(dir: &Path, settings: &Yaml, cases: Vec<CaseFiles>) -> Result<Package> {
    let format = match yaml::scalar(&settings["problem_format_version"]).as_deref() {
        None | Some("legacy" | "legacy-icpc") => Format::KattisLegacy,
        Some("2025-09" | "2025-09-draft" | "2023-07-draft" | "2023-07") => Format::Kattis,
        Some(other) => bail!("the judge does not know format version {other}"),
    };
    let mut package = Package::new(dir.join("problem.yaml"), format);
    let name = &settings["name"];
    package.title = [name, &name["en"]]
        .into_iter()
        .chain(name.as_hash().into_iter().flat_map(|all| all.values()))
        .find_map(yaml::scalar);
    read_limits(&mut package, dir, &settings["limits"])?;

    let kinds = [
        yaml::words(settings, "type")?,
        yaml::words(settings, "validation")?,
    ]
    .map(Option::unwrap_or_default)
    .concat();
    let is = |kind: &str| kinds.iter().any(|word| word == kind);
    for kind in &kinds {
        let known = [
            "pass-fail",
            "scoring",
            "interactive",
            "default",
            "custom",
            "score",
        ];
        ensure!(
            known.contains(&kind.as_str()),
            "it is {kind}, which the judge cannot do"
        );
    }
    for folder in ["include", "static_validator"] {
        ensure!(
            entries(&dir.join(folder)).is_empty(),
            "it has {folder}/, which the judge cannot apply to a solution"
        );
    }
    package
        .notes
        .extend((is("scoring") || is("score")).then_some(Note::Unscored));

    let arguments = read_arguments(dir, settings, format, &cases)?;
    let is_needed = is("custom") || is("interactive");
    match find_validator(dir, is_needed || format == Format::Kattis)? {
        Some(source) => {
            ensure_no_constants(&source, &settings["constants"])?;
            let slot = if is("interactive") {
                &mut package.interactor
            } else {
                &mut package.checker
            };
            *slot = Some(Helper {
                source,
                protocol: Protocol::Kattis,
                arguments,
            });
        }
        None => {
            ensure!(!is_needed, "it needs an output validator, and has none");
            let unused = ["output_validators", "output_validator"]
                .into_iter()
                .flat_map(|name| entries(&dir.join(name)).pop());
            package.notes.extend(unused.map(Note::UnusedValidator));
            for (case, words) in arguments {
                package.leniencies.insert(case, flags::leniency(&words)?);
            }
        }
    }
    Ok(Package { cases, ..package })
}

fn read_limits(package: &mut Package, dir: &Path, limits: &Yaml) -> Result<()> {
    let size = |key, default| {
        let megabytes = yaml::number(limits, key)?.unwrap_or(default);
        Size::new((megabytes * MB as f64) as u64)
            .map(Some)
            .map_err(|why| anyhow!("{key}: {why}"))
    };
    (package.memory, package.output) = (size("memory", 2048.0)?, size("output", 8.0)?);
    let factor = yaml::number(limits, "time_multiplier")?.or(yaml::number(
        &limits["time_multipliers"],
        "ac_to_time_limit",
    )?);
    package.time_factor = factor.unwrap_or(package.time_factor);
    let ini = dir.join("domjudge-problem.ini");
    if text::read(&ini).is_ok_and(|text| text.contains("special_")) {
        package.notes.push(Note::ForeignSettings(vec![ini]));
    }
    let mut seconds = yaml::number(limits, "time_limit")?.map(|seconds| seconds.to_string());
    // Contests that have worked the limit out keep it in one of these.
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let file = dir.join(name);
        if seconds.is_none() && file.is_file() {
            let text = text::read(&file)?;
            let value = text.lines().find_map(|line| line.trim().strip_prefix(key));
            seconds = value.map(|value| value.trim_matches([' ', '=', '\'', '"']).into());
            package
                .notes
                .extend(seconds.is_some().then_some(Note::TimeFrom(file)));
        }
    }
    let time = seconds
        .map(|seconds| format!("{seconds}s").parse::<Time>())
        .transpose();
    package.time =
        time.map_err(|_| anyhow!("its time limit must be a number of seconds up to 3600"))?;
    Ok(())
}

/// A source file, or a folder of them.
fn find_validator(dir: &Path, is_used: bool) -> Result<Option<PathBuf>> {
    if !is_used {
        return Ok(None);
    }
    let single = dir.join("output_validator");
    match (
        &entries(&single)[..],
        &entries(&dir.join("output_validators"))[..],
    ) {
        ([], []) => Ok(None),
        ([only], _) | ([], [only]) => Ok(Some(only.clone())),
        ([], _) => bail!("it has several output validators, and the judge runs only one"),
        _ => Ok(Some(single)),
    }
}

fn ensure_no_constants(validator: &Path, constants: &Yaml) -> Result<()> {
    let names = constants.as_hash().into_iter().flat_map(|all| all.keys());
    for name in names.filter_map(yaml::scalar) {
        for file in entries(validator)
            .iter()
            .map(PathBuf::as_path)
            .chain([validator])
        {
            let is_used = text::read(file).is_ok_and(|text| text.contains(&["{{", &name].concat()));
            ensure!(
                !is_used,
                "{} uses the constant {name}, which the judge does not fill in",
                file.display()
            );
        }
    }
    Ok(())
}
