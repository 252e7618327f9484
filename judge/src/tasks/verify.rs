//! Proving a problem's tests by the solutions that come with it.

use crate::cases;
use crate::cases::Case;
use crate::judge::{Context, Grade, Purpose, Solution, judge_class};
use crate::language::Language;
use crate::model::{Declared, Doubt, Note, Origin, Sourced};
use crate::problem::Submission;
use anyhow::{Error, Result};
use stars_base::text;
use stars_base::units::Time;
use std::path::Path;
use std::time::Duration;

/// The time limit for accepted solutions while the real one is being worked out from them.
const PROVISIONAL: Duration = Duration::from_secs(60);

/// A grade for each of the `declared` submissions.
pub fn verify(
    context: &mut Context,
    declared: &[Submission],
    cases: &[Case],
) -> Result<Vec<Grade>> {
    let mut accepted = declared.to_vec();
    accepted.retain(|submission| submission.declared == Some(Declared::ACCEPTED));
    if let Some(factor) = context.spec.time_factor {
        // Like a limit from a flag, these leave no note that a default was used.
        let limit = |value| Sourced {
            value,
            from: Origin::Flags,
        };
        let default = std::mem::replace(&mut context.spec.time, limit(PROVISIONAL));
        // The provisional limit is ample, so no solution needs to run beyond it.
        context.purpose = Purpose::Class;
        let derived = derived_time(&grade(context, &accepted, cases)?, factor)?;
        context.spec.time = derived.map_or(default, limit);
        if let Some(time) = derived {
            context.diagnostics.add(Note::DerivedTime(time));
        }
    }
    context.purpose = Purpose::Verify;
    grade(context, declared, cases)
}

/// The submissions that can be verified, and the doubts that the others leave.
pub fn declared_submissions(context: &Context) -> Result<(Vec<Submission>, Vec<Doubt>)> {
    let problem = &context.problem;
    let mut all = problem.submissions()?;
    all.retain(|each| !is_document(&each.source));
    let has_language = context.flags.rules.build.language.is_some();
    let undeclared = Vec::from_iter(all.extract_if(.., |each| each.declared.is_none()));
    let skipped = Vec::from_iter(all.extract_if(.., |each| {
        !has_language && !context.spec.dialects.knows_language(&each.source)
    }));

    let used = Vec::from_iter(all.iter().map(|each| each.source.as_path()));
    let strays = |unfit: Vec<Submission>| {
        problem.strays(unfit.into_iter().map(|each| each.source).collect(), &used)
    };
    let has_accepted = all
        .iter()
        .any(|each| each.declared == Some(Declared::ACCEPTED));
    let doubts = [
        strays(skipped).map(Doubt::SkippedSubmissions),
        strays(undeclared).map(Doubt::Undeclared),
        (!has_accepted).then_some(Doubt::NoneAccepted),
    ];
    Ok((all, doubts.into_iter().flatten().collect()))
}

/// Whether a file among the submissions is none, as a README or a compiled program is.
fn is_document(file: &Path) -> bool {
    let name = text::of_path(file.file_name().unwrap_or_default().as_ref());
    let is_text = name.ends_with(".txt")
        || !cases::may_be_data(&name) && !cases::is_source(&name) && !cases::is_archive(&name);
    file.is_file()
        && Language::of(file).is_err()
        && name != "submissions.yaml"
        && (is_text || cases::is_compiled(file))
}

fn grade(context: &Context, submissions: &[Submission], cases: &[Case]) -> Result<Vec<Grade>> {
    let sources = submissions
        .iter()
        .map(|each| Solution::Source(each.source.clone()));
    let mut grades = judge_class(context, &Vec::from_iter(sources), cases)?;
    for (grade, submission) in grades.iter_mut().zip(submissions) {
        grade.declared.clone_from(&submission.declared);
    }
    Ok(grades)
}

/// Kattis's limit where nothing gives one: the slowest accepted time by `factor`, rounded up to a second.
fn derived_time(accepted: &[Grade], factor: f64) -> Result<Option<Duration>> {
    let results = accepted.iter().flat_map(|grade| &grade.result);
    let passed = results.filter(|judged| judged.meets(&Declared::ACCEPTED));
    let cases = passed.flat_map(|judged| &judged.cases);
    let Some(slowest) = cases.filter_map(|case| case.usage.cpu).max() else {
        return Ok(None);
    };
    let seconds = (slowest.as_secs_f64() * factor).ceil().max(1.0);
    let time = Time::new(Duration::from_secs(seconds as u64)).map_err(Error::msg)?;
    Ok(Some(time.get()))
}
