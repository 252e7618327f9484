//! `stars-judge fill`

use super::Subject;
use crate::report::{Status, terminal, verbs};
use crate::tasks;
use anyhow::{Context, Result};

/// Makes every missing expected output with the problem's reference, or none if that fails.
pub fn fill(subject: &Subject) -> Result<Status> {
    let problem = &subject.problem;
    let (cases, mut made) = (tasks::fill::unanswered(problem)?, Vec::new());
    if !cases.is_empty() {
        let source = problem
            .reference()
            .context("problem.toml names no reference to run")?;
        let reference = subject.build_reference(&source)?;
        made = tasks::fill::fill(problem, &cases, &reference, &terminal::progress)?;
    }
    verbs::filled(&made)?;
    Ok(Status::Passed)
}
