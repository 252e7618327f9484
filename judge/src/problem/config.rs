//! `problem.toml`.

use crate::compare::Mode;
use crate::model::Protocol;
use crate::text;
use crate::units::{Size, Time};
use anyhow::{Context, Result, anyhow, bail};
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
    pub time: Option<Time>,
    pub memory: Option<Size>,
    pub output: Option<Size>,
    pub compare: Option<Mode>,
    tolerance: Option<Spanned<f64>>,
    pub checker: Option<RelativePath>,
    checker_protocol: Option<Spanned<Protocol>>,
    pub reference: Option<RelativePath>,
    pub generator: Option<RelativePath>,
    pub allowance: Option<Allowance>,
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

impl Config {
    /// The settings of the problem in `dir`; all unset if it has no such file.
    pub fn load(dir: &Path) -> Result<Self> {
        let Some(path) = find(dir)? else {
            return Ok(Self::default());
        };
        let text = text::read(&path)?;
        let refuse = |offset: usize, why: &str| {
            let line = 1 + text.bytes().take(offset).filter(|&b| b == b'\n').count();
            let shown = text.lines().nth(line - 1).unwrap_or_default();
            anyhow!(
                "{}:{line}: {why}\nline {line} is: {shown:.100}",
                path.display()
            )
        };
        let config: Self = toml::from_str(&text)
            .map_err(|e| refuse(e.span().map_or(0, |span| span.start), e.message()))?;
        match config.conflict() {
            Some((offset, why)) => Err(refuse(offset, why)),
            None => Ok(config),
        }
    }

    pub fn tolerance(&self) -> Option<f64> {
        Some(*self.tolerance.as_ref()?.get_ref())
    }

    pub fn checker_protocol(&self) -> Option<Protocol> {
        Some(*self.checker_protocol.as_ref()?.get_ref())
    }

    /// The place of a value that is well formed but cannot be honoured, and why.
    fn conflict(&self) -> Option<(usize, &'static str)> {
        if let Some(tolerance) = &self.tolerance {
            let at = tolerance.span().start;
            if !(0.0..f64::INFINITY).contains(tolerance.get_ref()) {
                return Some((at, "a tolerance is a finite number, zero or more"));
            }
            if self.compare.is_some_and(|mode| mode != Mode::Tokens) {
                return Some((
                    at,
                    "a tolerance needs compare = \"tokens\", or no compare key",
                ));
            }
        }
        let protocol = self
            .checker_protocol
            .as_ref()
            .filter(|_| self.checker.is_none())?;
        Some((protocol.span().start, "checker-protocol needs a checker"))
    }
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
