//! A problem as the Competitive Companion extension sends it, and as CPH stores it.

use super::problem_toml::FileName;
use crate::problem::Setting;
use crate::problem::address::Address;
use crate::site::Site;
use anyhow::{Result, anyhow};
use serde::Deserialize;
use stars_base::units::{MB, Size, Time};
use std::time::Duration;
use toml::Value;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub name: String,
    pub url: String,
    pub tests: Vec<Sample>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
    #[serde(rename = "batch")]
    pub contest: Option<Contest>,
    /// Only CPH stores this.
    pub custom_checker_path: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// The problems of one contest share an `id`.
#[derive(Clone, Debug, Deserialize)]
pub struct Contest {
    pub id: String,
    pub size: usize,
}

impl Message {
    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    fn time(&self) -> Option<Time> {
        Time::new(Duration::try_from_secs_f64(self.time_limit? / 1000.0).ok()?).ok()
    }

    fn memory(&self) -> Option<Size> {
        Size::new((self.memory_limit? * MB as f64) as u64).ok()
    }

    /// The limits that it states and that are out of range, such as 0. The settings leave those out.
    pub fn unusable_limits(&self) -> Vec<Setting> {
        let time = self.time_limit.is_some() && self.time().is_none();
        let memory = self.memory_limit.is_some() && self.memory().is_none();
        [
            time.then_some(Setting::Time),
            memory.then_some(Setting::Memory),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// The text of its `problem.toml`.
    pub fn settings(&self) -> Result<String> {
        let site = Address::read(&self.url).site;
        let mut keys = vec![
            ("title", Some(self.name.clone())),
            ("url", Some(self.url.clone())),
            ("site", site.map(|site| site.to_string())),
            ("time", self.time().map(|time| time.to_string())),
            ("memory", self.memory().map(|size| size.to_string())),
        ];
        let mut remark = "";
        if self.is_interactive() {
            keys.push(("interactor", Some("interactor.py".into())));
            remark =
                "# The problem is interactive: write that program, to play the judge's side.\n";
        } else {
            keys.extend([
                ("input-file", file_name(&self.input)?),
                ("output-file", file_name(&self.output)?),
            ]);
            // Only Baekjoon's comparison looks at the spaces at the end of a line.
            if site.unwrap_or_default() == Site::Boj {
                keys.push(("compare", Some("lines".into())));
                remark = "# The extension trims the ends of a sample's lines, so spaces there \
                    cannot be judged.\n";
            }
        }
        let line = |(key, value): (&str, Option<String>)| {
            Some(format!("{key} = {}\n", Value::from(value?)))
        };
        Ok(String::from_iter(keys.into_iter().filter_map(line)) + remark)
    }
}

fn file_name(stream: &Option<Stream>) -> Result<Option<String>> {
    match stream {
        Some(Stream {
            kind,
            file_name: Some(name),
        }) if kind == "file" => {
            let name = FileName::try_from(name.clone()).map_err(|why| anyhow!("{name}: {why}"))?;
            Ok(Some(name.0))
        }
        Some(Stream { kind, .. }) if !["stdin", "stdout"].contains(&kind.as_str()) => Err(anyhow!(
            "the judge cannot give a program a stream of type {kind}"
        )),
        _ => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::formats::problem_toml;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_message_gives_a_plain_name_and_settings_that_read_back(
            name in "[a별\"'\\\\\n\0\x7f#=]{0,12}",
            url in "(https://(atcoder.jp/contests/a/tasks|www.acmicpc.net/problem|x.kattis.com/problems)/)?[a1./\\\\%?별-]{0,80}",
            limit in -1e3..1e13,
        ) {
            let json = serde_json::json!({"name": name, "url": url, "tests": [], "timeLimit": limit, "memoryLimit": limit});
            let message: Message = serde_json::from_value(json).unwrap();
            let layer = problem_toml::parse("problem.toml".as_ref(), &message.settings().unwrap()).unwrap();
            prop_assert_eq!((layer.title, layer.checker.is_none()), (Some(name), true));
            let id = Address::read(&url).id;
            prop_assert!(id.len() <= 64 && id.starts_with(|c: char| c.is_ascii_alphanumeric()), "{}", id);
            prop_assert!(id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)), "{}", id);
        }
    }
}
