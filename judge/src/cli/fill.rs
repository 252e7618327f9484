//! `stars-judge fill`

use super::{target, with_context};
use crate::cases::Case;
use crate::flags::ContainFlags;
use crate::judge::{CaseMaker, Context};
use crate::report::{Status, verbs};
use crate::store::cache::Cache;
use crate::tasks;
use anyhow::{Context as _, Result, bail, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct FillCommand {
    /// The problem's folder [default: the current one]
    dir: Option<PathBuf>,
    #[command(flatten)]
    containment: ContainFlags,
}

impl FillCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        with_context(
            &target(self.dir, &[]),
            &self.containment.into(),
            cache,
            |context| fill(context),
        )
    }
}

/// Makes every missing expected output with the problem's reference, or none if that fails.
pub fn fill(context: &Context) -> Result<Status> {
    let problem = &context.problem;
    verbs::notes(&context.diagnostics);
    verbs::doubts(context.doubts());
    ensure!(
        !problem.is_interactive(),
        "the problem is interactive, so its cases need no expected outputs"
    );
    let mut cases = problem.case_files()?;
    cases.retain(Case::lacks_answer);
    let mut made = Vec::new();
    if let Some(first) = cases.first() {
        let lack = || {
            format!(
                "{} has no expected output",
                problem.shown(&first.input).display()
            )
        };
        problem.ensure_room_for_cases().with_context(lack)?;
        made = tasks::fill::fill(problem, &cases, &reference(context)?)?;
    }
    let included = problem
        .included()
        .map(|included| included.inventory(&[]))
        .transpose()?;
    let included =
        included.and_then(|inventory| inventory.cases.into_iter().find(Case::lacks_answer));
    if !made.is_empty() || included.is_none() {
        verbs::filled(&made)?;
    }
    if let Some(Case { input, .. }) = included {
        bail!(
            "{} has no expected output, but belongs to the included problem: fill that one",
            input.display()
        );
    }
    Ok(Status::Passed)
}

/// The user's own reference, or else a package's, or else a submission that is declared accepted.
fn reference(context: &Context) -> Result<CaseMaker> {
    let mut sources = context.spec.references.clone();
    let mut accepted = context.accepted_solutions()?;
    accepted.retain(|source| !sources.contains(source));
    sources.extend(accepted);
    let reference = context.reference(&sources)?.context(
        "there is no reference to run: put one such as brute.py beside the cases, or name it in problem.toml",
    )?;
    verbs::using(Some(&reference.source), &context.spec.reference);
    Ok(reference)
}
