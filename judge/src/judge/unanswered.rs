//! Running an input that has no expected output, only to show what it prints.

use super::rules::Rules;
use crate::build::Program;
use crate::cases::{CaseFiles, reader};
use crate::model::{Ending, Limits};
use crate::run::Runner;
use crate::text;
use anyhow::Result;
use std::path::PathBuf;

/// There may be thousands in a folder that waits for `fill`, so only the first few are run.
const MOST_RUN: usize = 5;

const BYTES_SHOWN: u64 = 4096;

/// What a program did on an input that has no expected output.
#[derive(Debug)]
pub struct Unanswered {
    pub name: String,
    /// The start of its output.
    pub printed: String,
    pub ending: Ending,
    pub limits: Limits,
}

pub fn run(
    inputs: &[(CaseFiles, PathBuf)],
    rules: &Rules,
    program: &Program,
) -> Result<Vec<Unanswered>> {
    let mut all = Vec::new();
    for (files, _) in inputs.iter().take(MOST_RUN) {
        let mut runner = Runner::new()?;
        let input = runner.file(".input");
        let output = runner.file(".output");
        reader::copy_clean(&files.input, &input)?;
        let limits = rules.limits(program, 0);
        let run = runner.run(&rules.launch(program), &[], Some(&input), &output, limits)?;
        all.push(Unanswered {
            name: files.name.clone(),
            printed: text::head(&output, BYTES_SHOWN),
            ending: run.ending,
            limits,
        });
    }
    Ok(all)
}
