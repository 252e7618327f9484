//! Many solutions on one problem.

use super::{Context, Judged, Purpose, Solution, denial, judge_solution, made};
use crate::cases::{Case, split_at_planned};
use crate::model::Declared;
use crate::pool;
use crate::progress::Progress;
use anyhow::{Result, anyhow};
use stars_base::interrupt;
use std::path::PathBuf;

/// What became of one solution.
pub struct Grade {
    /// The solution's file, as the user knows it.
    pub source: Option<PathBuf>,
    /// In `verify`, the verdict that it must get.
    pub declared: Option<Declared>,
    /// A solution that could not be judged stops no other.
    pub result: Result<Judged>,
}

#[cfg(feature = "program")]
impl Context {
    /// Makes what every solution of a class needs, and returns the cases.
    pub(crate) fn prepare_for_class(&mut self) -> Result<Vec<Case>> {
        self.purpose = Purpose::Class;
        let cases = self.cases()?;
        prepare(self, &cases)?;
        Ok(cases)
    }
}

/// What all the solutions need is made first, so that its progress shows and a failure is met only once.
fn prepare(context: &Context, cases: &[Case]) -> Result<()> {
    context.ensure_others_may_run()?;
    if !context.flags.rules.fail_fast {
        let planned = split_at_planned(cases)
            .1
            .iter()
            .filter(|case| !case.is_extreme());
        made::cases(context, &Vec::from_iter(planned.cloned()))?;
    }
    Ok(())
}

/// A grade for each of `solutions`, in their order.
///
/// Each job takes a whole solution, so that builds run side by side. Jobs that are
/// left over share the cases of a solution.
pub fn judge_class(
    context: &Context,
    solutions: &[Solution],
    cases: &[Case],
) -> Result<Vec<Grade>> {
    prepare(context, cases)?;
    let jobs = context.jobs();
    let jobs_each = jobs / jobs.min(solutions.len()).max(1);
    let progress = Progress::start("files", solutions.len());
    pool::map(jobs, solutions.len(), |number| {
        let solution = &solutions[number];
        let judge = || {
            interrupt::check()?;
            let judged = judge_solution(context, solution, cases, jobs_each, None)?;
            // In `verify` most failures are wanted.
            if context.purpose == Purpose::Class {
                denial::look_for(context, &judged);
            }
            Ok(judged)
        };
        let result = match judge() {
            Err(_) if interrupt::check().is_err() => Err(anyhow!("interrupted")),
            result => result,
        };
        progress.advance();
        Grade {
            source: solution.source().map(|file| context.problem.shown(&file)),
            declared: None,
            result,
        }
    })
}
