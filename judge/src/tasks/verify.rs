//! Proving a problem's tests by the solutions that come with it.

use crate::cases;
use crate::cases::Case;
use crate::judge::{Context, Grade, Purpose, Solution, judge_class};
use crate::language::Language;
use crate::model::{Claim, Declared, Doubt};
use crate::problem::Submission;
use anyhow::Result;
use stars_base::text;
use std::path::Path;

/// A grade for each of the `declared` submissions.
pub fn verify(
    context: &mut Context,
    declared: &[Submission],
    cases: &[Case],
) -> Result<Vec<Grade>> {
    context.derive_time(cases)?;
    context.purpose = Purpose::Verify;

    let sources = declared
        .iter()
        .map(|each| Solution::Source(each.source.clone()));
    let mut grades = judge_class(context, &Vec::from_iter(sources), cases)?;
    for (grade, submission) in grades.iter_mut().zip(declared) {
        grade.declared.clone_from(&submission.declared);
    }
    Ok(grades)
}

/// The submissions that can be verified, and the doubts that the others leave.
pub fn declared_submissions(context: &Context) -> Result<(Vec<Submission>, Vec<Doubt>)> {
    let problem = &context.problem;
    let mut all = problem.submissions()?;
    all.retain(|each| !is_document(&each.source));
    let has_language = context.flags.rules.build.language.is_some();
    // Nothing can be held of a score that is not counted.
    let has_points = !context.groups()?.is_empty();
    let can_hold = |declared: &Declared| {
        has_points
            || !declared
                .claims
                .iter()
                .any(|claim| matches!(claim, Claim::PartOfPoints | Claim::Score { .. }))
    };
    let undeclared =
        Vec::from_iter(all.extract_if(.., |each| !each.declared.as_ref().is_some_and(can_hold)));
    let skipped = Vec::from_iter(all.extract_if(.., |each| {
        !has_language && !context.spec.dialects.knows_language(&each.source)
    }));

    let used = Vec::from_iter(all.iter().map(|each| each.source.as_path()));
    let strays = |unfit: Vec<Submission>| {
        problem.strays(unfit.into_iter().map(|each| each.source).collect(), &used)
    };
    let has_accepted = all
        .iter()
        .any(|each| each.declared.as_ref().is_some_and(Declared::is_accepted));
    let doubts = [
        strays(skipped).map(Doubt::SkippedSubmissions),
        strays(undeclared).map(Doubt::Undeclared),
        (!has_accepted).then_some(Doubt::NoneAccepted),
    ];
    Ok((all, doubts.into_iter().flatten().collect()))
}

/// Whether a file among the submissions is none, as a README, a header or a compiled program is.
fn is_document(file: &Path) -> bool {
    let name = text::of_path(file.file_name().unwrap_or_default().as_ref());
    let is_text = name.ends_with(".txt")
        || cases::is_header(&name)
        || !cases::may_be_data(&name) && !cases::is_source(&name) && !cases::is_archive(&name);
    file.is_file()
        && Language::of(file).is_err()
        && (name == "submissions.yaml" || is_text || cases::is_compiled(file))
}
