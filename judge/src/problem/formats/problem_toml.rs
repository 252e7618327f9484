//! `problem.toml`.

use super::points_table::{self, PointsTable};
use crate::compare::Mode;
use crate::model::{Origin, Protocol};
use crate::problem::{Address, Allowance, Layer, Scoring, Tool};
use crate::site::Site;
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use stars_base::text;
use stars_base::units::{Size, Time, Tolerance};
use stars_shape::Shape;
use std::fs;
use std::path::{Path, PathBuf};
use toml::Spanned;

const FILE_NAME: &str = "problem.toml";

/// The file's keys. One that may clash with another is `Spanned`, so that an error can name its line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Keys {
    title: Option<String>,
    url: Option<String>,
    include: Option<String>,
    #[serde(default)]
    ignore: Vec<String>,
    site: Option<Site>,
    time: Option<Time>,
    memory: Option<Size>,
    output: Option<Size>,
    compare: Option<Mode>,
    tolerance: Option<Spanned<Tolerance>>,
    ignore_case: Option<Spanned<bool>>,
    checker: Option<RelativePath>,
    checker_protocol: Option<Spanned<Protocol>>,
    interactor: Option<RelativePath>,
    interactor_protocol: Option<Spanned<Protocol>>,
    input_file: Option<Spanned<FileName>>,
    output_file: Option<Spanned<FileName>>,
    reference: Option<RelativePath>,
    generator: Option<RelativePath>,
    validator: Option<RelativePath>,
    shape: Option<Spanned<String>>,
    allowance: Option<AllowanceKey>,
    secret: Option<Vec<String>>,
    points: Option<PointsTable>,
}

#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
struct AllowanceKey(Allowance);

impl TryFrom<toml::Value> for AllowanceKey {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let (time, memory) = match (value.as_bool(), value.as_str()) {
            (Some(both), _) => (both, both),
            (_, Some("memory")) => (false, true),
            _ => return Err("an allowance is true, false or \"memory\""),
        };
        Ok(Self(Allowance { time, memory }))
    }
}

/// A path from the problem's folder, with either kind of slash.
#[derive(Deserialize)]
struct RelativePath(String);

impl RelativePath {
    fn within(&self, dir: &Path) -> PathBuf {
        dir.join(self.0.replace('\\', "/"))
    }
}

/// A name with no folder in it.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_plain = |c: char| !c.is_control() && !"/\\:*?\"<>|".contains(c);
        let fits = name.chars().all(is_plain) && name.contains(|c| c != '.') && name.len() <= 200;
        fits.then_some(Self(name))
            .ok_or("this needs a file's name with no folder, such as \"sum.in\"")
    }
}

/// The settings in `dir`, if it has a `problem.toml`.
pub fn read(dir: &Path) -> Result<Option<Layer>> {
    match find(dir)? {
        Some(file) => parse(&file, &text::read(&file)?).map(Some),
        None => Ok(None),
    }
}

/// Reads `text`, which is that of `file`.
pub fn parse(file: &Path, text: &str) -> Result<Layer> {
    let keys: Keys = text::parse_toml(file, text)?;
    if let Some((offset, why)) = clash(&keys) {
        bail!(text::error_at(file, text, offset, why));
    }
    let mut lone_protocol_error = None;
    if let (Some(protocol), None) = (&keys.checker_protocol, &keys.checker) {
        let why = "checker-protocol needs a checker";
        lone_protocol_error = Some(text::error_at(file, text, start(protocol), why).to_string());
    }
    let mut shape = None;
    if let Some(key) = &keys.shape {
        let line = text::line_at(text, start(key));
        let parsed = Shape::parse(key.get_ref());
        shape = Some(
            parsed
                .with_context(|| format!("{}:{line}: in the shape", file.display()))?
                .into(),
        );
    }
    let groups = keys.points.as_ref().map(points_table::groups).transpose();
    let groups = groups.map_err(|(offset, why)| text::error_at(file, text, offset, &why))?;
    let dir = file.parent().unwrap_or(file);
    let include = keys.include.map(|name| name.replace('\\', "/"));
    let interactor_protocol = keys.interactor_protocol.map(Spanned::into_inner);
    let site_of_url = keys.url.as_ref().and_then(|url| Address::read(url).site);
    Ok(Layer {
        origin: Origin::Settings(file.into()),
        title: keys.title,
        url: keys.url,
        // The included folder may lie inside this one, and its cases must not count twice.
        known_paths: include.iter().map(|name| dir.join(name)).collect(),
        include,
        ignore: keys.ignore,
        site: keys.site,
        site_of_url,

        time: keys.time,
        memory: keys.memory,
        output: keys.output,
        allowance: keys.allowance.map(|key| key.0),
        compare: keys.compare,
        tolerance: keys.tolerance.map(Spanned::into_inner),
        ignore_case: keys.ignore_case.map(Spanned::into_inner),
        checker: keys.checker.map(|path| Tool::new(path.within(dir), None)),
        checker_protocol: keys.checker_protocol.map(Spanned::into_inner),
        lone_protocol_error,
        interactor: keys
            .interactor
            .map(|path| Tool::new(path.within(dir), interactor_protocol)),
        input_file: keys.input_file.map(|name| name.into_inner().0),
        output_file: keys.output_file.map(|name| name.into_inner().0),
        reference: keys.reference.map(|path| path.within(dir)),
        generator: keys.generator.map(|path| path.within(dir)),
        validators: Vec::from_iter(keys.validator.map(|path| Tool::new(path.within(dir), None))),
        shape,
        scoring: groups.map(Scoring::Patterns),
        secret: keys.secret,
        ..Layer::default()
    })
}

pub fn include_line(name: &str) -> String {
    format!("include = {}\n", toml::Value::from(name))
}

/// The first key that cannot stand beside the others: its place in the text, and why.
fn clash(keys: &Keys) -> Option<(usize, &'static str)> {
    let ignore_case = keys.ignore_case.as_ref().filter(|key| *key.get_ref());
    let lenient = keys
        .tolerance
        .as_ref()
        .map(start)
        .or(ignore_case.map(start));
    if let Some(offset) = lenient
        && keys.compare.is_some_and(|mode| mode != Mode::Tokens)
    {
        return Some((offset, "this needs compare = \"tokens\", or no compare key"));
    }
    if let Some(protocol) = &keys.interactor_protocol {
        if keys.interactor.is_none() {
            return Some((start(protocol), "interactor-protocol needs an interactor"));
        }
        if *protocol.get_ref() == Protocol::Boj {
            return Some((
                start(protocol),
                "an interactor's protocol is testlib or kattis",
            ));
        }
    }
    if let Some(name) = keys.input_file.as_ref().or(keys.output_file.as_ref())
        && keys.interactor.is_some()
    {
        return Some((start(name), "an interactor needs the standard streams"));
    }
    None
}

fn start<T>(key: &Spanned<T>) -> usize {
    key.span().start
}

/// Whether a file is called `problem.toml`, give or take letter case and what Notepad adds.
pub fn is_settings(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    matches!(name.strip_prefix(FILE_NAME), Some("" | ".txt"))
}

/// Finds `problem.toml` in any letter case, since ignoring the file would change verdicts in silence.
fn find(dir: &Path) -> Result<Option<PathBuf>> {
    let mut found: Option<PathBuf> = None;
    for entry in fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        match (name.strip_prefix(FILE_NAME), &found) {
            (Some(""), None) => found = Some(entry.path()),
            (Some(""), Some(other)) => {
                bail!(
                    "keep one of {} and {}",
                    other.display(),
                    entry.path().display()
                )
            }
            (Some(".txt"), _) => bail!("rename {} to {FILE_NAME}", entry.path().display()),
            _ => {}
        }
    }
    Ok(found)
}
