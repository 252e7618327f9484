//! Proving a problem's tests by the solutions that come with it.

use crate::cases::Case;
use crate::judge::{Context, Grade, Purpose, Solution, judge_class};
use crate::model::{Declared, Note, Origin, Sourced};
use crate::problem::Submission;
use anyhow::{Error, Result, ensure};
use stars_base::units::Time;
use std::time::Duration;

/// The time limit for accepted solutions while the real one is being worked out from them.
const PROVISIONAL: Duration = Duration::from_secs(60);

/// A grade for each submission whose verdict is declared.
pub fn verify(context: &mut Context, cases: &[Case]) -> Result<Vec<Grade>> {
    let declared = declared_submissions(context)?;
    let mut accepted = declared.clone();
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
    if accepted.is_empty() {
        context.diagnostics.add(Note::NoneAccepted);
    }
    context.purpose = Purpose::Verify;
    grade(context, &declared, cases)
}

/// The submissions that can be verified. The others are named in notes.
fn declared_submissions(context: &Context) -> Result<Vec<Submission>> {
    let problem = &context.problem;
    let mut all = problem.submissions()?;
    let mut set_aside = |note: fn(_) -> _, is_unfit: &dyn Fn(&Submission) -> bool| {
        let unfit = all.extract_if(.., |submission| is_unfit(submission));
        let files = Vec::from_iter(unfit.map(|submission| problem.shown(&submission.source)));
        if !files.is_empty() {
            context.diagnostics.add(note(files));
        }
    };
    let has_language = context.flags.rules.build.language.is_some();
    set_aside(Note::SkippedSubmissions, &|each| {
        each.declared.is_some()
            && !has_language
            && !context.spec.dialects.knows_language(&each.source)
    });
    set_aside(Note::Undeclared, &|each| each.declared.is_none());
    ensure!(
        !all.is_empty(),
        "{} has no solutions to verify: put them in submissions/accepted, \
         wrong_answer, time_limit_exceeded or run_time_error",
        problem.name().display()
    );
    Ok(all)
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
