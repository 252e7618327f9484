//! Kattis's problem package format, in its legacy version and that of 2025-09.

mod constants;
mod data;
pub mod flags;
mod generators;
mod input_validators;
mod scoring;

use super::unknown_keys::{self, VitalKey};
use super::yaml;
use crate::cases::entries;
use crate::model::{Note, Origin, Protocol, Refusal};
use crate::problem::Setting;
use crate::problem::submissions::{self, Rules};
use crate::problem::{Dialect, Layer, Tool};
use crate::site::Site;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use stars_base::text;
use stars_base::units::{MB, Size, Time};
use std::path::{Path, PathBuf};

const KEYS: &str = "problem_format_version type name uuid version credits author source \
    source_url license rights_owner embargo_until \
    limits keywords languages allow_file_writing constants validation validator_flags output_validator_flags grading scoring";
const LIMITS: &str = "time_limit time_multiplier time_multipliers time_resolution \
    time_safety_margin memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";

const VITAL_KEYS: [VitalKey; 10] = [
    ("limits", "limits", Setting::Time),
    ("time", "time_limit under limits", Setting::Time),
    ("time_limit", "time_limit under limits", Setting::Time),
    (
        "time_multiplier",
        "time_multiplier under limits",
        Setting::Time,
    ),
    ("memory", "memory under limits", Setting::Memory),
    ("memory_limit", "memory under limits", Setting::Memory),
    ("type", "type", Setting::Decider),
    ("validation", "validation", Setting::Decider),
    ("validator_flags", "validator_flags", Setting::Decider),
    (
        "problem_format_version",
        "problem_format_version",
        Setting::Decider,
    ),
];

/// What `type`, or the legacy `validation`, may say.
const TYPES: [&str; 6] = [
    "pass-fail",
    "scoring",
    "interactive",
    "default",
    "custom",
    "score",
];

/// The parts of a package, besides `data`, that hold no cases.
const KNOWN: [&str; 18] = [
    "answer_validators",
    "attachments",
    "domjudge-problem.ini",
    "generators",
    "graders",
    "input_format_validators",
    "input_validators",
    "input_visualizer",
    "output_validator",
    "output_validators",
    "output_visualizer",
    "problem_slide",
    "problem_statement",
    "solution",
    "statement",
    "submissions",
    "visualizer",
    "visualizers",
];

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Legacy,
    /// That of 2025-09, and its drafts.
    Current,
}

/// Reads a `problem.yaml`. It is no package's unless `data/sample` or `data/secret` has an input.
pub fn read(file: &Path) -> Result<Option<Layer>> {
    if !file.is_file() {
        return Ok(None);
    }
    let dir = file.parent().unwrap_or(file);
    let mut layer = Layer {
        site: Some(Site::Kattis),
        validates_raw_inputs: true,
        secret: Some(vec!["data/secret".into()]),
        known_paths: KNOWN.iter().map(|name| dir.join(name)).collect(),
        ..Layer::default()
    };
    data::read_cases(&mut layer, dir)?;
    if layer.cases.is_empty() {
        return Ok(None);
    }
    let settings = yaml::read(file)?;
    read_settings(&mut layer, file, &settings)
        .with_context(|| format!("cannot judge the package {}", file.display()))?;
    Ok(Some(layer))
}

fn read_settings(layer: &mut Layer, file: &Path, settings: &Value) -> Result<()> {
    let dir = file.parent().unwrap_or(file);
    let version = match yaml::scalar(&settings["problem_format_version"]).as_deref() {
        None | Some("legacy" | "legacy-icpc") => Version::Legacy,
        Some("2025-09" | "2025-09-draft" | "2023-07-draft" | "2023-07") => Version::Current,
        Some(other) => bail!("the judge does not know format version {other}"),
    };
    let (format, rules) = match version {
        Version::Legacy => ("Kattis, legacy", Rules::Lenient),
        Version::Current => ("Kattis, 2025-09", Rules::Strict),
    };
    layer.origin = Origin::Package {
        file: file.into(),
        format,
    };
    layer.submissions = submissions::in_folders(dir, rules)?;
    layer.title = title(&settings["name"]);
    read_limits(layer, dir, &settings["limits"], version)?;
    let mut types = yaml::words(settings, "type")?.unwrap_or_default();
    types.extend(yaml::words(settings, "validation")?.unwrap_or_default());
    read_validation(layer, dir, settings, version, &types)?;
    input_validators::read(layer, dir, settings, version)?;
    let constants = constants::read(settings);
    let has_scores = types.iter().any(|word| word == "score");
    if has_scores || types.iter().any(|word| word == "scoring") {
        scoring::read(layer, dir, settings, version, &constants, has_scores);
    }
    let tools = layer
        .checker
        .iter()
        .chain(&layer.interactor)
        .chain(&layer.validators)
        .map(|tool| &tool.source);
    for source in tools
        .chain(layer.submissions.iter().map(|each| &each.source))
        .filter(|_| !constants.0.is_empty())
    {
        layer.dialects.insert(
            source,
            Dialect {
                constants: constants.clone(),
                ..Dialect::default()
            },
        );
    }

    let secret = dir.join("data").join("secret");
    if !layer
        .cases
        .iter()
        .any(|case| case.input.starts_with(&secret))
    {
        layer.empty_secret_folder = Some(secret);
    } else {
        layer.missing_tests = generators::missing_tests(dir)?;
    }
    let mut unknown = unknown_keys(settings, KEYS);
    unknown.extend(unknown_keys(&settings["limits"], LIMITS));
    unknown_keys::record(layer, file, unknown, &VITAL_KEYS);
    Ok(())
}

/// The name is text, or a map from languages to text.
fn title(name: &Value) -> Option<String> {
    let translations = name.as_object().into_iter().flat_map(|all| all.values());
    let mut names = [name, &name["en"]].into_iter().chain(translations);
    names.find_map(yaml::scalar)
}

fn unknown_keys(map: &Value, known: &str) -> Vec<String> {
    let is_unknown = |key: &&String| known.split_whitespace().all(|known| known != *key);
    yaml::keys(map).filter(is_unknown).cloned().collect()
}

/// Reads what decides a verdict: the package's output validator, or else the default one's flags.
fn read_validation(
    layer: &mut Layer,
    dir: &Path,
    settings: &Value,
    version: Version,
    types: &[String],
) -> Result<()> {
    if let Some(other) = types.iter().find(|word| !TYPES.contains(&word.as_str())) {
        bail!("it is {other}, which the judge cannot do");
    }
    for folder in ["include", "static_validator"] {
        ensure!(
            entries(&dir.join(folder))?.is_empty(),
            "it has {folder}/, which the judge cannot apply to a solution"
        );
    }
    let is = |wanted: &str| types.iter().any(|word| word == wanted);

    // Google's packages use the name that the key has in a group's settings.
    let [usual, googles] =
        ["validator_flags", "output_validator_flags"].map(|key| yaml::words(settings, key));
    let common = [usual?, googles?]
        .into_iter()
        .flatten()
        .flatten()
        .collect::<Vec<_>>();
    let arguments = data::read_arguments(
        dir,
        version,
        &layer.cases,
        &common,
        &constants::read(settings),
        data::output_flags,
    )?;
    let needs_validator = is("custom") || is("interactive");
    // The current version uses a validator whenever there is one.
    if (needs_validator || version == Version::Current)
        && let Some(source) = find_validator(dir)?
    {
        let seconds = yaml::number(&settings["limits"], "validation_time")?.unwrap_or(60.0);
        let time = format!("{seconds}s").parse().ok();
        let tool = Tool {
            time: Some(time.context("validation_time must be a number of seconds up to 3600")?),
            arguments,
            usual_full_marks: None,
            ..Tool::new(source, Some(Protocol::Kattis))
        };
        if is("interactive") {
            layer.interactor = Some(tool);
        } else {
            layer.checker = Some(tool);
        }
        return Ok(());
    }
    ensure!(
        !needs_validator,
        "it needs an output validator, and has none"
    );
    for folder in ["output_validators", "output_validator"] {
        if let Some(unused) = entries(&dir.join(folder))?.pop() {
            layer
                .gaps
                .push((Setting::Decider, Refusal::UnusedValidator(unused)));
        }
    }
    let ini = dir.join("domjudge-problem.ini");
    if text::read(&ini)
        .is_ok_and(|text| text.lines().any(|line| line.trim().starts_with("special_")))
    {
        layer
            .gaps
            .push((Setting::Decider, Refusal::ForeignComparison(ini)));
    }
    for (case, words) in arguments {
        layer.case_leniencies.insert(case, flags::leniency(&words)?);
    }
    Ok(())
}

fn read_limits(layer: &mut Layer, dir: &Path, limits: &Value, version: Version) -> Result<()> {
    let size = |key, default| {
        let megabytes = yaml::number(limits, key)?.unwrap_or(default);
        Size::new((megabytes * MB as f64) as u64).map_err(|why| anyhow!("{key}: {why}"))
    };
    layer.memory = Some(size("memory", 2048.0)?);
    layer.output = Some(size("output", 8.0)?);
    let kilobytes = yaml::number(limits, "code")?;
    layer.source_limit = kilobytes.map(|kilobytes| (kilobytes * 1024.0) as usize);

    let legacy_factor = yaml::number(limits, "time_multiplier")?;
    let factor = yaml::number(&limits["time_multipliers"], "ac_to_time_limit")?;
    let default_factor = match version {
        Version::Legacy => 5.0,
        Version::Current => 2.0,
    };
    layer.time_factor = Some(legacy_factor.or(factor).unwrap_or(default_factor));

    read_time(layer, dir, limits)
}

/// Takes the first time limit that the package has. The format's own key comes before the files of contests.
fn read_time(layer: &mut Layer, dir: &Path, limits: &Value) -> Result<()> {
    let required = |seconds: &str| {
        let time = format!("{seconds}s").parse::<Time>().ok();
        time.context("its time limit must be a number of seconds up to 3600")
    };
    if let Some(seconds) = yaml::number(limits, "time_limit")? {
        layer.time = Some(required(&seconds.to_string())?);
        return Ok(());
    }
    // Contests that have worked the limit out keep it in one of these files.
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let file = dir.join(name);
        if !file.is_file() {
            continue;
        }
        let text = text::read(&file)?;
        let Some(value) = text.lines().find_map(|line| line.trim().strip_prefix(key)) else {
            continue;
        };
        let seconds = value.trim_matches([' ', '=', '\'', '"']);
        layer.time = Some(required(seconds)?);
        layer.notes.push(Note::TimeFrom(file));
        break;
    }
    Ok(())
}

/// The output validator, which is a source file or a folder of them.
fn find_validator(dir: &Path) -> Result<Option<PathBuf>> {
    let single = dir.join("output_validator");
    let legacy = dir.join("output_validators");
    match (&entries(&single)?[..], &entries(&legacy)?[..]) {
        ([], []) => Ok(None),
        ([only], _) | ([], [only]) => Ok(Some(only.clone())),
        ([], _) => bail!("it has several output validators, and the judge runs only one"),
        _ => Ok(Some(single)),
    }
}
