//! `stars-judge fill`

use super::{Subject, folder};
use crate::problem::{Layer, Problem};
use crate::report::{Status, terminal, verbs};
use crate::store::cache::Cache;
use crate::tasks;
use anyhow::{Context, Result, ensure};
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
        let source = subject.find_tool(&problem.spec.reference, "brute")?.context(
"there is no reference to run: put one such as brute.py beside the cases, or name it in problem.toml")?;
        let reference = subject.build_reference(&source)?;
        made = tasks::fill::fill(problem, &cases, &reference, &terminal::progress)?;
    }
    verbs::filled(&made)?;
    if let Ok(inventory) = problem.inventory(&[]) {
        verbs::notes(&problem.notes(&inventory, &Layer::default()));
    }
    Ok(Status::Passed)
}
