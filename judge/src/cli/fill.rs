//! `stars-judge fill`

use super::{Subject, folder};
use crate::judge::CaseMaker;
use crate::model::Declared;
use crate::problem::{Layer, Problem};
use crate::report::{Status, verbs};
use crate::store::cache::Cache;
use crate::tasks;
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Command {
    /// The problem's folder [default: the current one]
    dir: Option<PathBuf>,
}

impl Command {
    pub fn run(&self, cache: &Cache) -> Result<Status> {
        let problem = Problem::open(&folder(self.dir.as_deref(), None)?)?;
        fill(&Subject::new(problem, cache, Vec::new()))
    }
}

/// Makes every missing expected output with the problem's reference, or none if that fails.
pub fn fill(subject: &Subject) -> Result<Status> {
    let problem = &subject.problem;
    ensure!(
        !problem.is_interactive(),
        "the problem is interactive, so its cases need no expected outputs"
    );
    let cases = tasks::fill::unanswered(problem)?;
    let mut made = Vec::new();
    if !cases.is_empty() {
        let reference = reference(subject)?;
        made = tasks::fill::fill(problem, &cases, &reference)?;
    }
    let included = tasks::fill::unanswered_in_included(problem)?;
    if !made.is_empty() || included.is_none() {
        verbs::filled(&made)?;
    }
    if let Some(input) = included {
        bail!(
            "{} has no expected output, but belongs to the included problem: fill that one",
            input.display()
        );
    }
    if let Ok(inventory) = problem.inventory(&[]) {
        verbs::notes(&problem.notes(&inventory, &Layer::default()));
    }
    Ok(Status::Passed)
}

/// The user's own reference, or else a package's, or else a submission that is declared accepted.
fn reference(subject: &Subject) -> Result<CaseMaker> {
    let problem = &subject.problem;
    let mut sources = problem.spec.references.clone();
    for submission in problem.submissions()? {
        if submission.declared == Some(Declared::ACCEPTED) && !sources.contains(&submission.source)
        {
            sources.push(submission.source);
        }
    }
    subject.reference(&problem.spec.reference, &sources, None, true)?.context(
        "there is no reference to run: put one such as brute.py beside the cases, or name it in problem.toml",
    )
}
