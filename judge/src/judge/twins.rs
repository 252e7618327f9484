//! Cases whose files are links to the same ones. Subtasks share most of their cases in that way, and each need only run once.

use super::{CaseResult, Context};
use crate::cases::Case;
use std::collections::HashMap;
use std::path::Path;

/// For each of `cases`, the number of the first that has the same files and is judged by the same rules.
pub fn originals(context: &Context, cases: &[Case]) -> Vec<usize> {
    let decider = &context.spec.decider;
    let mut firsts = HashMap::new();
    let original = |(number, case): (usize, &Case)| {
        let Some(files) = Option::<Vec<_>>::from_iter(case.files().map(|file| identity(file)))
        else {
            return number;
        };
        let tools = decider
            .checker()
            .into_iter()
            .chain(decider.interactor())
            .map(|tool| &tool.value);
        let arguments = Vec::from_iter(
            tools.map(|tool| (tool.arguments.get(&case.name), tool.full_marks(&case.name))),
        );
        let comparison = decider
            .comparisons()
            .map(|comparisons| comparisons.value.of(&case.name));
        *firsts
            .entry((files, format!("{:?}", (case.check, arguments, comparison))))
            .or_insert(number)
    };
    cases.iter().enumerate().map(original).collect()
}

/// Those of `cases` that are their own `originals`.
pub fn distinct(cases: &[Case], originals: &[usize]) -> Vec<Case> {
    let firsts = (0..cases.len()).filter(|&number| originals[number] == number);
    firsts.map(|number| cases[number].clone()).collect()
}

/// The results on `cases`, from the `results` on those that are their own `originals`. With `fail_fast` they end at a failure.
pub fn spread(
    results: Vec<CaseResult>,
    cases: &[Case],
    originals: &[usize],
    fail_fast: bool,
) -> Vec<CaseResult> {
    let mut results = results.into_iter();
    let mut all: Vec<CaseResult> = Vec::new();
    for (case, &original) in cases.iter().zip(originals) {
        let twin = all.get(original).map(|first| CaseResult {
            case: case.clone(),
            printed: None,
            ..first.clone()
        });
        let has_stopped = fail_fast && all.last().is_some_and(|last| last.verdict().is_failure());
        match twin.or_else(|| results.next()) {
            Some(result) if !has_stopped => all.push(result),
            _ => break,
        }
    }
    all
}

/// What is the same for all the links to a file.
#[cfg(unix)]
fn identity(file: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    file.metadata().ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(file: &Path) -> Option<std::path::PathBuf> {
    file.canonicalize().ok()
}
