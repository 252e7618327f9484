//! The problems of testcase.ac, where Baekjoon's community keeps references and generators.

mod cases;

use super::unknown_keys::{self, VitalKey};
use super::yaml;
use crate::cases::planned::Plan;
use crate::cases::{Case, entries, is_source};
use crate::model::{Declared, Note, Origin, Protocol};
use crate::problem::Setting;
use crate::problem::submissions::REJECTED;
use crate::problem::{Address, Allowance, Dialect, Layer, Submission, Tool, library};
use crate::site::Site;
use anyhow::{Context, Result, bail};
use serde_json::Value;
use stars_base::text;
use stars_base::units::{MB, Size, Time};
use stars_extreme::{EXTREMES, Extreme};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const SETTINGS_FILE: &str = "metadata.yaml";

/// The keys that tell this format's `metadata.yaml` from any other file of that name.
const OWN_KEYS: [&str; 5] = [
    "externalLink",
    "timeLimitMs",
    "memoryLimitMb",
    "isSpecialJudge",
    "outputOnly",
];
const OTHER_KEYS: [&str; 3] = ["title", "authors", "codes"];

const VITAL_KEYS: [VitalKey; 4] = [
    ("timeLimitMs", "timeLimitMs", Setting::Time),
    ("memoryLimitMb", "memoryLimitMb", Setting::Memory),
    ("isSpecialJudge", "isSpecialJudge", Setting::Decider),
    ("specialJudge", "isSpecialJudge", Setting::Decider),
];
/// Where a clone of the repository keeps `testlib.h`.
const TESTLIB: &str = "third_party/testlib";

/// The tags that `codes` may give a source, each with the language and the standard that it means.
const TAGS: [(&str, &str, Option<&str>); 14] = [
    ("cpp23", "C++", Some("-std=gnu++23")),
    ("cpp20", "C++", Some("-std=gnu++20")),
    ("cpp17", "C++", Some("-std=gnu++17")),
    ("cpp14", "C++", Some("-std=gnu++14")),
    ("c11", "C", Some("-std=gnu11")),
    ("c99", "C", Some("-std=gnu99")),
    ("python3", "Python", None),
    ("pypy3", "PyPy", None),
    ("java", "Java", None),
    ("nodejs", "JavaScript", None),
    ("golang", "Go", None),
    ("kotlin", "Kotlin", None),
    ("rust2021", "Rust", Some("--edition=2021")),
    ("csharp", "C#", None),
];

/// Whether `file` is there, and has a key that only this format has.
pub fn is_settings(file: &Path) -> bool {
    file.ends_with(SETTINGS_FILE)
        && text::read(file).is_ok_and(|text| OWN_KEYS.iter().any(|key| text.contains(key)))
}

/// Reads the folder of `file`, which is its `metadata.yaml`. Every key of that is optional, and in a clone the
/// file is too. A reference then shows that the folder is such a problem.
pub fn read(file: &Path) -> Result<Option<Layer>> {
    let dir = file.parent().unwrap_or(file);
    let clone = clone_above(dir);
    if !file.exists() && clone.is_none() {
        return Ok(None);
    }
    let mut files = entries(dir)?;
    files.retain(|file| !file.is_dir());
    let has_no_foreign_key =
        || yaml::read(file).is_ok_and(|settings| unknown_keys(&settings).is_empty());
    let has_reference = !programs(&files, "correct").is_empty();
    let is_problem =
        is_settings(file) || has_reference && (clone.is_some() || has_no_foreign_key());
    if !is_problem {
        return Ok(None);
    }
    let settings = yaml::read(file)?;
    // A folder that was copied out of a clone can still use that clone's testlib.
    let mut clones = clone.into_iter().chain(library::folders());
    let testlib = clones.find_map(|top| Some(top.join(TESTLIB)).filter(|folder| folder.is_dir()));
    let layer = parse(file, &settings, files, testlib);
    layer
        .map(Some)
        .with_context(|| format!("cannot judge the package {}", file.display()))
}

/// The top of the clone that `dir` lies in.
fn clone_above(dir: &Path) -> Option<PathBuf> {
    // On Windows, std would start the path with `\\?\`, under which GCC finds no header.
    let real = dunce::canonicalize(dir).ok()?;
    let folders = real
        .ancestors()
        .filter(|folder| folder.ends_with("testcase"));
    let top = folders
        .filter_map(Path::parent)
        .find(|top| top.join(TESTLIB).is_dir());
    top.map(PathBuf::from)
}

fn parse(
    file: &Path,
    settings: &Value,
    files: Vec<PathBuf>,
    testlib: Option<PathBuf>,
) -> Result<Layer> {
    let dir = file.parent().unwrap_or(file);
    let mut layer = Layer {
        origin: Origin::Package {
            file: file.into(),
            format: "testcase.ac",
        },
        title: yaml::scalar(&settings["title"]),
        url: yaml::scalar(&settings["externalLink"]),
        site: Some(Site::Boj),
        validates_raw_inputs: true,
        references: programs(&files, "correct"),
        needs_checker: yaml::flag(settings, "isSpecialJudge")?,
        ..Layer::default()
    };
    read_limits(&mut layer, settings)?;
    let validators = programs(&files, "validator").into_iter();
    layer.validators = validators.map(|source| Tool::new(source, None)).collect();
    let mut checkers = programs(&files, "checker").into_iter();
    if let Some(checker) = checkers.find(|source| source.file_stem() == Some("checker".as_ref())) {
        layer.checker = Some(Tool {
            gets_trimmed_outputs: true,
            ..Tool::new(checker, Some(Protocol::Testlib))
        });
    }
    for (role, declared) in [("correct", Declared::ACCEPTED), ("rejected", REJECTED)] {
        layer
            .submissions
            .extend(programs(&files, role).into_iter().map(|source| Submission {
                source,
                declared: Some(declared.clone()),
            }));
    }
    for role in [
        "correct",
        "rejected",
        "generator",
        "singlegen",
        "validator",
        "checker",
    ] {
        for source in programs(&files, role) {
            layer
                .dialects
                .insert(&source, dialect(&source, &settings["codes"], &testlib)?);
            layer.known_paths.insert(source);
        }
    }
    cases::read(&mut layer, dir, files, yaml::flag(settings, "outputOnly")?)?;

    if layer
        .validators
        .iter()
        .any(|tool| tool.source.ends_with("validator.cpp"))
    {
        let case = |(number, extreme): (usize, &Extreme)| {
            Case::planned(
                &format!("extreme/{}", extreme.name),
                Plan::Extreme(number),
                None,
            )
        };
        layer.cases.extend(EXTREMES.iter().enumerate().map(case));
    }

    if layer.has_cases() {
        layer.is_from_community = true;
        layer.notes.push(Note::CommunityTests);
    }
    unknown_keys::record(&mut layer, file, unknown_keys(settings), &VITAL_KEYS);
    Ok(layer)
}

fn unknown_keys(settings: &Value) -> Vec<String> {
    let is_unknown =
        |key: &&String| !OWN_KEYS.contains(&key.as_str()) && !OTHER_KEYS.contains(&key.as_str());
    yaml::keys(settings).filter(is_unknown).cloned().collect()
}

/// Those of `files` that are sources and whose names start with `role`, in the order of their names.
fn programs(files: &[PathBuf], role: &str) -> Vec<PathBuf> {
    let has_role = |file: &&PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(role) && is_source(&name)
    };
    files.iter().filter(has_role).cloned().collect()
}

fn read_limits(layer: &mut Layer, settings: &Value) -> Result<()> {
    let milliseconds = yaml::number(settings, "timeLimitMs")?.unwrap_or(2000.0);
    let time = Duration::try_from_secs_f64(milliseconds / 1000.0).ok();
    layer.time = time.and_then(|time| Time::new(time).ok());
    let megabytes = yaml::number(settings, "memoryLimitMb")?.unwrap_or(256.0);
    layer.memory = Size::new((megabytes * MB as f64) as u64).ok();
    // Where Baekjoon has a limit for each subtask, the problem's own is given as 0.
    if layer.time.is_none() {
        layer.lacks_usable(Setting::Time);
    }
    if layer.memory.is_none() {
        layer.lacks_usable(Setting::Memory);
    }
    // Only Baekjoon's own problems give slower languages more.
    let site = layer.url.as_ref().and_then(|url| Address::read(url).site);
    if site.is_some_and(|site| site != Site::Boj) {
        layer.allowance = Some(Allowance {
            time: false,
            memory: false,
        });
    }
    Ok(())
}

/// The dialect that `codes` gives `source`. Without one, C++ is C++23.
fn dialect(source: &Path, codes: &Value, testlib: &Option<PathBuf>) -> Result<Dialect> {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let mut dialect = Dialect {
        testlib: testlib.clone(),
        ..Dialect::default()
    };
    let usual = name.ends_with(".cpp").then(|| "cpp23".into());
    if let Some(tag) = yaml::scalar(&codes[&*name]).or(usual) {
        let Some((_, language, standard)) = TAGS.iter().find(|(known, ..)| *known == tag) else {
            bail!("codes gives {name} the language {tag}, which the format does not have");
        };
        dialect.language = Some(language);
        dialect.standard = *standard;
    }
    Ok(dialect)
}
