//! Proving a problem's tests by the solutions that come with it.

use super::{Entry, Grade, Grader, Solution};
use crate::build::Builder;
use crate::model::{Declared, Note};
use crate::problem::{Inventory, Problem, Submission};
use crate::settings::Settings;
use anyhow::{Error, Result, ensure};
use stars_base::units::Time;
use std::time::Duration;

/// The time limit for accepted solutions while the real one is being worked out from them.
const PROVISIONAL: Duration = Duration::from_secs(60);

pub fn verify(
    problem: &Problem,
    inventory: &Inventory,
    mut settings: Settings,
    builder: Builder,
) -> Result<Vec<Grade>> {
    let mut submissions = problem.submissions()?;
    let mut skipped = Vec::new();
    if builder.language.is_none() {
        let is_foreign = |each: &mut Submission| {
            each.declared.is_some() && !problem.spec.dialects.knows_language(&each.source)
        };
        let foreign = submissions.extract_if(.., is_foreign);
        skipped.extend(foreign.map(|each| problem.shown(&each.source)));
    }
    if !skipped.is_empty() {
        settings.flags.notes.push(Note::SkippedSubmissions(skipped));
    }
    let (declared, undeclared): (Vec<_>, Vec<_>) = submissions
        .iter()
        .partition(|submission| submission.declared.is_some());
    ensure!(
        !declared.is_empty(),
        "{} has no solutions to verify: put them in submissions/accepted, \
         wrong_answer, time_limit_exceeded or run_time_error",
        problem.dir.display()
    );
    let mut accepted = declared.clone();
    accepted.retain(|submission| submission.declared == Some(Declared::ACCEPTED));
    let grade = |submissions: &[&Submission], settings| {
        let entry = |submission: &&Submission| Entry {
            solution: Solution::Source(submission.source.clone()),
            declared: submission.declared.clone(),
        };
        let entries: Vec<_> = submissions.iter().map(entry).collect();
        Grader::new(problem, inventory, settings, builder)?.grade(&entries, &|_, _, _| {})
    };

    if !undeclared.is_empty() {
        let sources = undeclared.iter().map(|other| problem.shown(&other.source));
        settings
            .flags
            .notes
            .push(Note::Undeclared(sources.collect()));
    }
    if let Some(factor) = problem.spec_with(&settings.flags).time_factor {
        let grades = grade(&accepted, settings.clone().time(PROVISIONAL)?)?;
        if let Some(time) = derived_time(&grades, factor)? {
            settings.flags.time = Some(time);
            settings.flags.notes.push(Note::DerivedTime(time.get()));
        }
    }
    if accepted.is_empty() {
        settings.flags.notes.push(Note::NoneAccepted);
    }
    settings.overtime = Declared::OVERTIME;
    grade(&declared, settings)
}

/// Kattis's limit where nothing gives one: the slowest accepted time by `factor`, rounded up to a second.
fn derived_time(accepted: &[Grade], factor: f64) -> Result<Option<Time>> {
    let results = accepted.iter().flat_map(|grade| &grade.result);
    let passed = results.filter(|judged| judged.meets(&Declared::ACCEPTED));
    let Some(slowest) = passed.filter_map(|judged| judged.worst_time()).max() else {
        return Ok(None);
    };
    let seconds = (slowest.as_secs_f64() * factor).ceil().max(1.0);
    let time = Time::new(Duration::from_secs(seconds as u64));
    time.map(Some).map_err(Error::msg)
}
