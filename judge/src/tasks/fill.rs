//! Making the expected outputs that a folder lacks.

use super::save;
use crate::cases::Case;
use crate::judge::CaseMaker;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::store::Batch;
use anyhow::{Context, Result};
use stars_run::Runner;
use std::path::PathBuf;

/// The cases whose expected output does not exist yet.
pub fn unanswered(problem: &Problem) -> Result<Vec<Case>> {
    let mut cases = problem.case_files()?;
    cases.retain(Case::lacks_answer);
    Ok(cases)
}

/// The first input of an included problem that has no expected output.
pub fn unanswered_in_included(problem: &Problem) -> Result<Option<PathBuf>> {
    let Some(included) = problem.included() else {
        return Ok(None);
    };
    match unanswered(included)?.into_iter().next() {
        Some(case) => Ok(Some(case.input)),
        None => unanswered_in_included(included),
    }
}

/// Writes the expected output of every one of `cases`, or of none. Returns the new files.
pub fn fill(problem: &Problem, cases: &[Case], reference: &CaseMaker) -> Result<Vec<PathBuf>> {
    let mut runner = Runner::new()?;
    let mut batch = Batch::within(&problem.root)?;
    let output = runner.file("expected");
    let mut made = Vec::new();
    for Case {
        input, expected, ..
    } in cases
    {
        let answering = Progress::start(&format!("answering {}", input.display()), 0);
        let failure = || {
            format!(
                "the reference failed on {}, so nothing was added",
                input.display()
            )
        };
        reference
            .answer(&mut runner, input, &output)
            .with_context(failure)?;
        drop(answering);
        made.push(save::file(&mut batch, expected, &output)?);
    }
    batch.commit(&[])?;
    Ok(made)
}
