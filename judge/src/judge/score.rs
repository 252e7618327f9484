//! The score that a solution's results come to.

use super::{CaseResult, Context};
use crate::cases::{Case, Ignore};
use crate::model::{Conclusion, Credit, Group, Payment, Score, Verdict};
use crate::problem::Scoring;
use anyhow::{Result, ensure};
use std::collections::HashMap;

impl Context {
    /// The problem's groups, with their cases. There are none if it has no points that can be counted.
    pub(crate) fn groups(&self) -> Result<Vec<Group>> {
        let mut groups = match &self.spec.scoring {
            Some(Scoring::Groups(groups)) => return Ok(groups.clone()),
            Some(Scoring::Patterns(groups)) => groups.clone(),
            Some(Scoring::Unfit(_)) | None => return Ok(Vec::new()),
        };
        let cases = &self.inventory()?.cases;
        for group in &mut groups {
            let pattern = Ignore::new([&group.name]);
            let fitting = cases.iter().filter(|case| pattern.has(&case.name));
            group.cases = fitting.map(|case| (case.name.clone(), 1.0)).collect();
            ensure!(
                !group.cases.is_empty() || !self.flags.rules.ignore.is_empty(),
                "no case fits {:?} under [points] in problem.toml",
                group.name
            );
        }
        Ok(groups)
    }
}

/// `results` are on the first of `cases`, of which `case_count` were to be judged. `None` if the problem has no points, or if
/// cases were left out or are in doubt.
pub fn score(
    context: &Context,
    cases: &[Case],
    results: &[CaseResult],
    case_count: usize,
    conclusion: &Conclusion,
) -> Result<Option<Score>> {
    let mut groups = context.groups()?;
    let mut credits = HashMap::from_iter(
        results
            .iter()
            .map(|result| (result.case.name.as_str(), result.credit())),
    );
    let verdict = conclusion.verdict();
    if verdict == Verdict::CompileError {
        credits.extend(cases.iter().map(|case| {
            (
                case.name.as_str(),
                Credit {
                    verdict,
                    fraction: 0.0,
                },
            )
        }));
    } else if results.len() < case_count || !conclusion.doubts().is_empty() {
        return Ok(None);
    }
    if groups.is_empty()
        && results
            .iter()
            .any(|result| result.verdict() == Verdict::PartialCredit)
    {
        groups.push(Group::new(
            "all",
            Score::USUAL,
            Payment::ForAll,
            results.iter().map(|result| &result.case.name),
        ));
    }
    let has_points = groups.iter().any(|group| group.points > 0.0) && context.flags.case.is_empty();
    Ok(has_points.then(|| Score::of(&groups, &credits)).flatten())
}
