//! `stars-judge verify`

use super::{rounds, target, with_report};
use crate::flags::Flags;
use crate::judge::{Context, validate};
use crate::model::Note;
use crate::report::{Report, Status};
use crate::store::cache::Cache;
use crate::tasks;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct VerifyCommand {
    /// The problem: a folder, a package or a zip
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    flags: Flags,
}

impl VerifyCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let target = &target(Some(self.dir), &[]);
        let round = |report: &mut Report| with_report(target, cache, report, verify);
        rounds(&self.flags, cache, |watched| watched.problem(target), round)
    }
}

/// Validates the problem's inputs, and judges the solutions that come with it on the legal ones. `report` fails
/// unless every input is legal and each solution gets its declared verdict.
pub fn verify(context: &mut Context, report: &mut Report) -> Result<()> {
    let mut cases = context.cases()?;
    if let Some(validation) = validate(context, &cases)? {
        cases.retain(|case| {
            validation
                .illegal
                .iter()
                .all(|illegal| illegal.case != case.name)
        });
        let has_legal_input = validation.illegal.len() < validation.input_count;
        report.add_validation(validation)?;
        if context.problem.submissions()?.is_empty() {
            context.diagnostics.add(Note::NoneAccepted);
            return Ok(());
        }
        if !has_legal_input {
            return Ok(());
        }
    }
    report.outlast_interrupt();
    let grades = tasks::verify::verify(context, &cases)?;
    report.add_class(context, grades)
}
