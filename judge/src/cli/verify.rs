//! `stars-judge verify`

use super::{rounds, target, with_report};
use crate::flags::Flags;
use crate::judge::{Context, Validators, validate};
use crate::report::{Report, Status};
use crate::store::cache::Cache;
use crate::tasks;
use anyhow::Result;
use anyhow::ensure;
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
    cases.retain(|case| !case.is_extreme());
    let validators = Validators::build(context)?;
    let (submissions, doubts) = tasks::verify::declared_submissions(context)?;
    let validation = validate(context, &validators, &cases)?;
    ensure!(
        validation.is_some() || !context.problem.submissions()?.is_empty(),
        "{} has no solutions to verify: put them in submissions/accepted, wrong_answer, time_limit_exceeded or run_time_error",
        context.problem.name().display()
    );
    if let Some(validation) = validation {
        let is_illegal = |name: &String| {
            validation
                .illegal
                .iter()
                .any(|illegal| illegal.case == *name)
        };
        cases.retain(|case| !is_illegal(&case.name));
        if validation.illegal.len() == validation.input_count {
            cases.clear();
        }
        report.add_validation(validation)?;
    }
    if !cases.is_empty() && !submissions.is_empty() {
        report.outlast_interrupt();
        let grades = tasks::verify::verify(context, &submissions, &cases)?;
        report.add_class(context, grades)?;
    }
    report.add_doubts(
        &context.problem.id(),
        &[&validators.doubts, &doubts, context.doubts()].concat(),
    );
    Ok(())
}
