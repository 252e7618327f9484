//! Running an input that has no expected output, only to show what it prints.

use super::rules::Rules;
use crate::build::Program;
use crate::cases::reader;
use crate::model::{Ending, Limits};
use crate::run::Runner;
use crate::text;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// There may be thousands in a folder that waits for `fill`, so only the first few are run.
const MOST_RUN: usize = 5;

const BYTES_SHOWN: u64 = 4096;

#[derive(Debug)]
pub struct Unanswered {
    pub name: String,
    pub input: PathBuf,
    /// Where its expected output belongs.
    pub wanted: PathBuf,
    pub printed: Option<Printed>,
}

#[derive(Debug)]
pub struct Printed {
    /// The start of the output.
    pub text: String,
    pub ending: Ending,
    pub limits: Limits,
}

pub fn run_first(inputs: &mut [Unanswered], rules: &Rules, program: &Program) -> Result<()> {
    for unanswered in inputs.iter_mut().take(MOST_RUN) {
        unanswered.printed = Some(run(&unanswered.input, rules, program)?);
    }
    Ok(())
}

fn run(input: &Path, rules: &Rules, program: &Program) -> Result<Printed> {
    let mut runner = Runner::new()?;
    let (copy, output) = (runner.file(".input"), runner.file(".output"));
    reader::copy_clean(input, &copy)?;
    let limits = rules.limits(program, 0);
    let ending = runner
        .run(&rules.launch(program), &[], Some(&copy), &output, limits)?
        .ending;
    Ok(Printed {
        text: text::head(&output, BYTES_SHOWN),
        ending,
        limits,
    })
}
