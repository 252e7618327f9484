//! Searching for an input on which a solution fails.
//!
//! A `sweep` gives the inputs of its `request`s to the `tester`. The first failure is saved, and then `shrink` makes it
//! smaller, or `growth` says why it is slow.

pub mod growth;
mod request;
mod save;
pub mod shrink;
mod sizes;
mod sweep;
mod tester;

pub use request::{Call, Request};
pub use save::Saved;
pub use sweep::{Swept, sweep};
pub use tester::Tester;

use crate::cases::{Case, CaseFiles, reader};
use crate::judge::is_too_large_for_shape;
use crate::model::Note;
use crate::pool;
use crate::problem::Problem;
use crate::progress::Progress;
use anyhow::{Result, bail};
use stars_base::scratch::Scratch;
use stars_shape::{InputSize, Shape};
use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tester::{DebugRun, Failure};

/// The problem's own inputs of up to this many bytes, such as its samples, are tried in the debug build.
const SMALL_INPUT: u64 = 64 * 1024;

pub struct Search<'a> {
    problem: &'a Problem,
    pub tester: Tester<'a>,
    jobs: usize,
    /// Holds the files of failing inputs, which are numbered by `kept`.
    folder: Scratch,
    kept: AtomicUsize,
}

/// An input that fails.
pub struct Found<'a> {
    /// Its files last as long as the search. It has the name that it should be saved under.
    pub case: Case,
    pub failure: Failure,
    pub source: Source<'a>,
}

/// Where a failing input came from, before any shrinking by its shape.
pub enum Source<'a> {
    Made(Request<'a>, Option<InputSize>),
    /// It is that of the problem's case with this name.
    Case(String),
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, tester: Tester<'a>, jobs: usize) -> Result<Self> {
        Ok(Self {
            problem,
            tester,
            jobs,
            folder: Scratch::new()?,
            kept: AtomicUsize::new(0),
        })
    }

    /// The first of the small ones among `cases` that fails in the debug build. A sample may pass by luck without the checks.
    pub fn try_own_inputs(&self, cases: &[CaseFiles]) -> Result<Option<Found<'a>>> {
        let is_wanted = |case: &&CaseFiles| {
            self.tester.debug_build.is_some() && reader::size_hint(&case.input) <= SMALL_INPUT
        };
        let small = Vec::from_iter(cases.iter().filter(is_wanted));
        let _searching = Progress::start("stress", 0);
        let mut tried = pool::on_runners(self.jobs, small.len(), |runner, number| {
            let CaseFiles { name, input, .. } = small[number];
            let mut case = self.tester.unanswered(name, &runner.file("input"));
            reader::copy_clean(input, &case.input)?;
            Ok(match self.tester.run_debug_build(runner, &case)? {
                DebugRun::Passed => Continue(None),
                // Each of the others may take as long.
                DebugRun::Stopped(_) => Break(None),
                DebugRun::Failed(failure) => {
                    // The failure needs no answer, so it does not matter if the reference gives none.
                    self.tester.answer(runner, &mut case)?;
                    Break(Some(Found {
                        case: self.keep(&case, "stress")?,
                        failure,
                        source: Source::Case(name.clone()),
                    }))
                }
            })
        })?;
        Ok(tried.pop().flatten())
    }

    /// A copy of `case` called `name`, whose files outlast its runner.
    fn keep(&self, case: &Case, name: &str) -> Result<Case> {
        let stem = self
            .folder
            .path()
            .join(self.kept.fetch_add(1, Relaxed).to_string());
        let copy = Case {
            check: case.check,
            ..Case::new(
                name,
                &stem.with_extension("in"),
                &stem.with_extension("out"),
            )
        };
        fs::copy(&case.input, &copy.input)?;
        if case.has_answer() {
            fs::copy(&case.expected, &copy.expected)?;
        }
        Ok(copy)
    }

    /// Frees the space of a case that `keep` made.
    fn discard(&self, case: &Case) {
        let _ = [&case.input, &case.expected].map(fs::remove_file);
    }
}

/// Fails unless the inputs of `cases` fit `shape`. One that does not shows that the shape is wrong. Returns a note if
/// some are too large to check.
pub fn ensure_inputs_fit(shape: &Shape, cases: &[CaseFiles]) -> Result<Option<Note>> {
    let mut too_large = Vec::new();
    for CaseFiles { input, .. } in cases {
        if is_too_large_for_shape(input) {
            too_large.push(input.clone());
        } else if let Err(misfit) = shape.recognise(reader::text(input)?) {
            let line = misfit.line;
            bail!(
                "{}:{line}: this input does not fit the shape\non line {line}, {misfit}",
                input.display()
            );
        }
    }
    Ok((!too_large.is_empty()).then_some(Note::NotHeldToShape(too_large)))
}
