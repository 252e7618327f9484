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

/// Writes the expected output of every one of `cases`, or of none. Returns the new files.
pub fn fill(problem: &Problem, cases: &[Case], reference: &CaseMaker) -> Result<Vec<PathBuf>> {
    let mut runner = Runner::new()?;
    let mut batch = Batch::within(&problem.root)?;
    let output = runner.file("expected");
    let mut made = Vec::new();
    for case in cases {
        let input = case.input.display();
        let answering = Progress::start(&format!("answering {input}"), 0);
        let answered = reference.answer(&mut runner, &case.input, &output);
        answered
            .with_context(|| format!("the reference failed on {input}, so nothing was added"))?;
        drop(answering);
        made.push(save::file(&mut batch, &case.expected, &output)?);
    }
    batch.commit(&[])?;
    Ok(made)
}
