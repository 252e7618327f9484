//! The points of a Kattis package. Its groups form a tree, which fits our flat model if it only sums the groups in `secret`.

use super::Version;
use super::data::group_settings;
use crate::cases::Case;
use crate::model::{Group, Payment, SLACK};
use crate::problem::formats::yaml;
use crate::problem::{Constants, Layer, Scoring};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::path::Path;

const SAMPLE: &str = "data/sample";
const SECRET: &str = "data/secret";

/// A group, and the points from the validator that are full marks on one of its cases.
type MarkedGroup = (Group, Option<f64>);

struct DataFolder<'a> {
    dir: &'a Path,
    cases: &'a [Case],
    constants: &'a Constants,
}

/// Gives `layer` its scoring, and tells its validator what each case is worth. `problem` is what `problem.yaml` says.
pub fn read(
    layer: &mut Layer,
    dir: &Path,
    problem: &Value,
    version: Version,
    constants: &Constants,
    has_scores: bool,
) {
    let data = DataFolder {
        dir,
        cases: &layer.cases,
        constants,
    };
    let groups = match version {
        Version::Legacy => data.legacy_groups(problem, has_scores),
        Version::Current => data.current_groups(),
    };
    let groups = groups.and_then(|groups| {
        ensure!(
            groups.iter().any(|(group, _)| group.points > 0.0),
            "no group has any"
        );
        Ok(groups)
    });
    let groups = match groups {
        Ok(groups) => groups,
        Err(why) => return layer.scoring = Some(Scoring::Unfit(format!("{why:#}"))),
    };
    for tool in layer.checker.iter_mut().chain(&mut layer.interactor) {
        for (group, full_marks) in &groups {
            tool.full_marks.extend(
                group
                    .cases
                    .iter()
                    .map(|(case, _)| (case.clone(), *full_marks)),
            );
            // The last group is the best model for a case that the user adds.
            tool.usual_full_marks = *full_marks;
        }
    }
    layer.scoring = Some(Scoring::Groups(
        groups.into_iter().map(|(group, _)| group).collect(),
    ));
}

impl DataFolder<'_> {
    fn settings(&self, folder: &str) -> Result<Value> {
        group_settings(&self.dir.join(folder), self.constants)
    }

    /// The cases anywhere below `folder`, in the order in which Kattis runs them.
    fn cases_in(&self, folder: &str) -> Vec<&String> {
        let start = format!("{folder}/");
        let mut names = Vec::from_iter(
            self.cases
                .iter()
                .map(|case| &case.name)
                .filter(|name| name.starts_with(&start)),
        );
        names.sort();
        names
    }

    /// The folders directly in `folder` that have cases, in that order too.
    fn subfolders(&self, folder: &str) -> Vec<String> {
        let inner = |name: &String| {
            Some(format!(
                "{folder}/{}",
                name[folder.len() + 1..].split_once('/')?.0
            ))
        };
        let mut folders = Vec::from_iter(self.cases_in(folder).into_iter().filter_map(inner));
        folders.sort();
        folders.dedup();
        folders
    }

    /// Fails unless every secret case lies in one of `folders`.
    fn ensure_all_in(&self, folders: &[String]) -> Result<()> {
        let grouped: usize = folders
            .iter()
            .map(|folder| self.cases_in(folder).len())
            .sum();
        ensure!(
            grouped == self.cases_in(SECRET).len(),
            "{SECRET} has both groups and cases"
        );
        Ok(())
    }

    /// The settings of `folder` in the legacy format, where each key that it lacks is its `parent`'s.
    fn legacy_settings(&self, folder: &str, parent: &Value) -> Result<Value> {
        let mut keys = parent.as_object().cloned().unwrap_or_default();
        keys.extend(
            self.settings(folder)?
                .as_object()
                .cloned()
                .unwrap_or_default(),
        );
        let settings = Value::Object(keys);
        ensure!(settings["grading"] != "custom", "it has a custom grader");
        ensure!(
            yaml::number(&settings, "reject_score")?.unwrap_or(0.0) == 0.0,
            "{folder} has a reject_score"
        );
        Ok(settings)
    }

    fn legacy_groups(&self, problem: &Value, has_scores: bool) -> Result<Vec<MarkedGroup>> {
        let grading = if problem["grading"].is_null() {
            &problem["scoring"]
        } else {
            &problem["grading"]
        };
        ensure!(
            grading["objective"] != "min",
            "a lower score is better in it"
        );
        let root = self.legacy_settings("data", grading)?;
        let secret = self.legacy_settings(SECRET, &root)?;
        let folders = self.subfolders(SECRET);
        let mut groups: Vec<MarkedGroup> = Vec::new();
        if folders.is_empty() {
            groups.push(self.legacy_group(SECRET, &secret, has_scores)?);
        } else {
            self.ensure_all_in(&folders)?;
            ensure!(
                folders.len() == 1 || aggregation(&secret) == "sum",
                "{SECRET} takes the {} of its groups",
                aggregation(&secret)
            );
        }
        for folder in &folders {
            let settings = self.legacy_settings(folder, &secret)?;
            let (mut group, full_marks) = self.legacy_group(folder, &settings, has_scores)?;
            if stops_at_failure(&secret) {
                let is_lenient = has_flag(&settings, "accept_if_any_accepted")
                    && group.cases.len() > 1
                    || has_flag(&settings, "always_accept");
                ensure!(
                    !is_lenient || Some(folder) == folders.last(),
                    "the groups after {folder} need only a part of it"
                );
                group
                    .needs
                    .extend(groups.last().map(|(earlier, _)| earlier.name.clone()));
            }
            groups.push((group, full_marks));
        }
        if !self.cases_in(SAMPLE).is_empty() {
            let sample = if has_flag(&root, "ignore_sample") {
                (
                    Group::new("sample", 0.0, Payment::ForAll, self.cases_in(SAMPLE)),
                    None,
                )
            } else {
                ensure!(
                    aggregation(&root) == "sum",
                    "it takes the {} of the samples and the secret cases",
                    aggregation(&root)
                );
                self.legacy_group(SAMPLE, &self.legacy_settings(SAMPLE, &root)?, has_scores)?
            };
            for (group, _) in groups.iter_mut().filter(|_| stops_at_failure(&root)) {
                group.needs.insert(0, sample.0.name.clone());
            }
            groups.insert(0, sample);
        }
        let total: f64 = groups.iter().map(|(group, _)| group.points).sum();
        ensure!(
            greatest(&root)?.is_none_or(|most| total < most + SLACK),
            "its groups are worth {total}, which is over its range"
        );
        Ok(groups)
    }

    fn legacy_group(
        &self,
        folder: &str,
        settings: &Value,
        has_scores: bool,
    ) -> Result<MarkedGroup> {
        ensure!(
            self.subfolders(folder).is_empty(),
            "{folder} has groups of its own"
        );
        let cases = self.cases_in(folder);
        let (payment, shares) = match aggregation(settings) {
            "min" => (Payment::ForAll, 1.0),
            "sum" if stops_at_failure(settings) => (Payment::UntilFailure, cases.len() as f64),
            "sum" => (Payment::ForEach, cases.len() as f64),
            other => bail!("{folder} takes the {other} of its cases"),
        };
        let points = if has_scores {
            greatest(settings)?
                .with_context(|| format!("{folder} has no range with a greatest score"))?
        } else {
            shares * yaml::number(settings, "accept_score")?.unwrap_or(1.0)
        };
        ensure!(
            points.is_finite() && points >= 0.0,
            "{folder} is worth {points}"
        );
        let full_marks = (has_scores && points > 0.0).then_some(points / shares);
        Ok((
            Group::new(name_of(folder), points, payment, cases),
            full_marks,
        ))
    }

    fn current_groups(&self) -> Result<Vec<MarkedGroup>> {
        let secret = self.settings(SECRET)?;
        let mut folders = Vec::new();
        for folder in self.subfolders(SECRET) {
            let settings = self.settings(&folder)?;
            // A folder without settings only keeps cases apart.
            if !settings.is_null() {
                folders.push((folder, settings));
            }
        }
        let mut groups = vec![(
            Group::new("sample", 0.0, Payment::ForAll, self.cases_in(SAMPLE)),
            None,
        )];
        let whole = self.current_group(SECRET, &secret, "sum", Some(100.0))?;
        if folders.is_empty() || current_aggregation(&secret, "sum") == "pass-fail" {
            groups.push(whole);
            return Ok(groups);
        }
        self.ensure_all_in(&Vec::from_iter(
            folders.iter().map(|(folder, _)| folder.clone()),
        ))?;
        ensure!(
            whole.0.payment == Payment::ForEach,
            "{SECRET} takes the min of its groups"
        );
        for (folder, settings) in &folders {
            let (mut group, full_marks) =
                self.current_group(folder, settings, "pass-fail", None)?;
            group.needs.extend(whole.0.needs.clone());
            groups.push((group, full_marks));
        }
        for needed in groups.iter().flat_map(|(group, _)| &group.needs) {
            ensure!(
                groups.iter().any(|(group, _)| group.name == *needed),
                "require_pass names {needed}, which is no group"
            );
        }
        Ok(groups)
    }

    fn current_group(
        &self,
        folder: &str,
        settings: &Value,
        usual: &str,
        usual_points: Option<f64>,
    ) -> Result<MarkedGroup> {
        let cases = self.cases_in(folder);
        let aggregation = current_aggregation(settings, usual);
        let drafts = &settings["scoring"];
        let is_unclear = settings["max_score"] == "unbounded"
            || aggregation == "sum" && !drafts["score"].is_null();
        ensure!(!is_unclear, "{folder} has no max_score that is a number");
        let points = yaml::number(settings, "max_score")?
            .or(yaml::number(drafts, "score")?)
            .or(usual_points);
        let points = points.filter(|points| points.is_finite() && *points >= 0.0);
        let points =
            points.with_context(|| format!("{folder} has no max_score that is a number"))?;
        let (payment, full_marks) = match aggregation {
            // Here the validator must give no points at all.
            "pass-fail" => (Payment::ForAll, 0.0),
            "min" => (Payment::ForAll, points),
            "sum" => (Payment::ForEach, points / cases.len() as f64),
            other => bail!("{folder} has the aggregation {other}"),
        };
        let needs = yaml::words(settings, "require_pass")?
            .or(yaml::words(drafts, "require_pass")?)
            .unwrap_or_default();
        let group = Group {
            needs: needs.iter().map(|needed| name_of(needed).into()).collect(),
            ..Group::new(name_of(folder), points, payment, cases)
        };
        Ok((group, (points > 0.0).then_some(full_marks)))
    }
}

fn name_of(folder: &str) -> &str {
    folder.rsplit('/').next().unwrap_or(folder)
}

/// Drafts of the format have it in a map called `scoring`.
fn current_aggregation<'a>(settings: &'a Value, usual: &'a str) -> &'a str {
    settings["score_aggregation"]
        .as_str()
        .or(settings["scoring"]["aggregation"].as_str())
        .unwrap_or(usual)
}

fn grader_flags(settings: &Value) -> std::str::SplitWhitespace<'_> {
    settings["grader_flags"]
        .as_str()
        .unwrap_or_default()
        .split_whitespace()
}

fn has_flag(settings: &Value, wanted: &str) -> bool {
    grader_flags(settings).any(|flag| flag == wanted)
}

fn aggregation(settings: &Value) -> &str {
    grader_flags(settings)
        .rfind(|flag| ["sum", "avg", "min", "max"].contains(flag))
        .unwrap_or("sum")
}

/// `grade` is an older word for `continue`.
fn stops_at_failure(settings: &Value) -> bool {
    settings["on_reject"] != "continue" && settings["on_reject"] != "grade"
}

/// The end of its `range`, if that is finite.
fn greatest(settings: &Value) -> Result<Option<f64>> {
    let last = yaml::words(settings, "range")?.unwrap_or_default().pop();
    Ok(last
        .and_then(|word| word.parse().ok())
        .filter(|most: &f64| most.is_finite()))
}
