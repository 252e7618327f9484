//! `problem.toml`.

use crate::compare::{Leniency, Mode};
use crate::model::Protocol;
use crate::run::Files;
use crate::site::Site;
use crate::text;
use crate::units::{Size, Time, Tolerance};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};
use toml::Spanned;

const FILE_NAME: &str = "problem.toml";

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub title: Option<String>,
    /// For people only.
    #[serde(rename = "url")]
    _url: Option<String>,
    pub site: Option<Site>,
    pub time: Option<Time>,
    pub memory: Option<Size>,
    pub output: Option<Size>,
    pub compare: Option<Mode>,
    tolerance: Option<Spanned<Tolerance>>,
    ignore_case: Option<Spanned<bool>>,
    pub checker: Option<RelativePath>,
    checker_protocol: Option<Spanned<Protocol>>,
    pub interactor: Option<RelativePath>,
    interactor_protocol: Option<Spanned<Protocol>>,
    input_file: Option<Spanned<FileName>>,
    output_file: Option<Spanned<FileName>>,
    pub reference: Option<RelativePath>,
    pub generator: Option<RelativePath>,
    pub allowance: Option<Allowance>,
    /// The file that they were read from.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// The complaint to make of a protocol that has no checker, unless a flag gives one.
    #[serde(skip)]
    pub unused_protocol: Option<String>,
}

/// What slower languages get more of.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Allowance {
    pub time: bool,
    pub memory: bool,
}

impl TryFrom<toml::Value> for Allowance {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match (value.as_bool(), value.as_str()) {
            (Some(both), _) => Ok(Self {
                time: both,
                memory: both,
            }),
            (_, Some("memory")) => Ok(Self {
                time: false,
                memory: true,
            }),
            _ => Err("an allowance is true, false or \"memory\""),
        }
    }
}

/// A path from the problem's folder, with either kind of slash.
#[derive(Debug, Deserialize)]
pub struct RelativePath(String);

impl RelativePath {
    pub fn within(&self, dir: &Path) -> PathBuf {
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

impl Config {
    /// The settings of the problem in `dir`; all unset if it has no such file.
    pub fn load(dir: &Path) -> Result<Self> {
        let Some(path) = find(dir)? else {
            return Ok(Self::default());
        };
        let text = text::read(&path)?;
        let refuse = |offset, why| text::mistake(&path, &text, offset, why);
        let mut config: Self = text::parse_toml(&path, &text)?;
        if config.leniency().is_set() && config.compare.is_some_and(|mode| mode != Mode::Tokens) {
            let places = [
                config.tolerance.as_ref().map(Spanned::span),
                config.ignore_case.as_ref().map(Spanned::span),
            ];
            let at = places
                .into_iter()
                .flatten()
                .next()
                .unwrap_or_default()
                .start;
            return Err(refuse(
                at,
                "this needs compare = \"tokens\", or no compare key",
            ));
        }
        if let (Some(protocol), None) = (&config.checker_protocol, &config.checker) {
            let error = refuse(protocol.span().start, "checker-protocol needs a checker");
            config.unused_protocol = Some(error.to_string());
        }
        if let Some(protocol) = &config.interactor_protocol {
            let at = protocol.span().start;
            ensure!(
                config.interactor.is_some(),
                refuse(at, "interactor-protocol needs an interactor")
            );
            ensure!(
                *protocol.get_ref() != Protocol::Boj,
                refuse(at, "an interactor's protocol is testlib or kattis")
            );
        }
        if let Some(name) = config.input_file.as_ref().or(config.output_file.as_ref()) {
            ensure!(
                config.interactor.is_none(),
                refuse(
                    name.span().start,
                    "an interactor needs the standard streams"
                )
            );
        }
        config.file = Some(path);
        Ok(config)
    }

    pub fn leniency(&self) -> Leniency {
        Leniency {
            tolerance: self.tolerance.as_ref().map(|given| *given.get_ref()),
            ignore_case: self.ignore_case() == Some(true),
            exact_spaces: false,
        }
    }

    pub fn ignore_case(&self) -> Option<bool> {
        Some(*self.ignore_case.as_ref()?.get_ref())
    }

    pub fn interactor_protocol(&self) -> Protocol {
        self.interactor_protocol
            .as_ref()
            .map_or(Protocol::Testlib, |given| *given.get_ref())
    }

    pub fn files(&self) -> Files {
        let name = |given: &Option<Spanned<FileName>>| Some(given.as_ref()?.get_ref().0.clone());
        Files {
            input: name(&self.input_file),
            output: name(&self.output_file),
        }
    }

    pub fn checker_protocol(&self) -> Option<Protocol> {
        Some(*self.checker_protocol.as_ref()?.get_ref())
    }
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

/// Looks in any letter case, since ignoring the file would change verdicts in silence.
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
