//! Building and judging solutions: one is a class of one, and `verify` is a class with declared verdicts.

mod solution;
mod validate;
pub mod verify;

pub use solution::Solution;
pub use validate::{Validation, validate};

use crate::build::Builder;
use crate::judge::{Judge, Judged, Observer, ensure_an_output_was_checked};
use crate::model::{Declared, Note};
use crate::pool;
use crate::problem::{Inventory, Problem};
use crate::progress::Progress;
use crate::settings::Settings;
use anyhow::{Result, anyhow};
use stars_base::interrupt;
use std::path::PathBuf;

/// A solution to grade.
pub struct Entry {
    pub solution: Solution,
    /// In `verify`, the verdict that it must get.
    pub declared: Option<Declared>,
}

/// What became of an [`Entry`].
pub struct Grade {
    /// The solution's file, as the user knows it. A command has none.
    pub source: Option<PathBuf>,
    pub declared: Option<Declared>,
    /// A solution that could not be judged stops no other.
    pub result: Result<Judged>,
}

/// A problem's cases and rules, and a way to build solutions for it.
pub struct Grader<'a> {
    pub judge: Judge<'a>,
    problem: &'a Problem,
    inventory: &'a Inventory,
    builder: Builder<'a>,
    jobs: usize,
}

impl<'a> Grader<'a> {
    pub fn new(
        problem: &'a Problem,
        inventory: &'a Inventory,
        settings: Settings,
        builder: Builder<'a>,
    ) -> Result<Self> {
        let jobs = pool::jobs(settings.jobs);
        let judge = Judge::with(problem, settings, &builder)?;
        Ok(Self {
            builder: builder.for_problem(judge.spec()),
            judge,
            problem,
            inventory,
            jobs,
        })
    }

    /// A grade for each of `entries`, in their order.
    ///
    /// Each job takes a whole solution, so that builds run side by side. Jobs that are
    /// left over share the cases of a solution.
    pub fn grade(&self, entries: &[Entry], observer: Observer) -> Result<Vec<Grade>> {
        let tests = self.judge.test_set(self.inventory)?;
        if entries.len() > 1 {
            // Otherwise their progress would not show, and a failure would be met once for each solution.
            self.judge.make_cases(&tests)?;
        }
        let jobs_each = self.jobs / self.jobs.min(entries.len()).max(1);
        // With several solutions, progress counts them, and not the cases of each.
        let grading = (entries.len() > 1).then(|| Progress::start("files", entries.len()));
        let judge = |entry: &Entry| {
            interrupt::check()?;
            let build = entry.solution.build(&self.builder)?;
            let mut judged = self.judge.judge(&build, &tests, jobs_each, observer)?;
            ensure_an_output_was_checked(&judged)?;
            // `verify` judges the reference on purpose, for its time.
            if entry.declared.is_some() {
                judged.notes.retain(|note| *note != Note::OwnAnswers);
            }
            Ok(judged)
        };
        pool::map(self.jobs, entries.len(), |number| {
            let entry = &entries[number];
            let result = match judge(entry) {
                Err(_) if interrupt::check().is_err() => Err(anyhow!("interrupted")),
                result => result,
            };
            if let Some(grading) = &grading {
                grading.advance();
            }
            Grade {
                source: entry
                    .solution
                    .source()
                    .map(|file| self.problem.shown(&file)),
                declared: entry.declared.clone(),
                result,
            }
        })
    }
}
