//! Searching for an input on which a solution fails.
//!
//! A `sweep` gives the inputs of its `request`s to the runs in `tester`. The first failure is saved, and then `shrink` makes it
//! smaller, or `growth` says why it is slow.

pub mod growth;
mod request;
mod save;
mod series;
mod shrink;
mod sizes;
mod stock;
mod sweep;
mod tester;
mod tools;

pub use request::Request;
pub use save::Saved;
pub use shrink::Smallest;
pub use stock::{Stocked, stock};
pub use sweep::Swept;
pub use tools::SearchTools;

use crate::build::{Flavour, Program};
use crate::cases::DebugMark;
use crate::cases::{Case, reader, split_at_planned};
use crate::judge::Context;
use crate::judge::{Attempt, CaseResult, DebugRun, SMALL_INPUT};
use crate::model::Note;
use crate::pool;
use crate::progress::Progress;
use anyhow::Result;
use stars_base::scratch::Scratch;
use stars_shape::InputSize;
use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use sweep::sweep;
use tester::Failure;

pub struct Search<'a> {
    pub context: &'a Context,
    pub tools: &'a SearchTools,
    pub solution: &'a Program,
    /// The solution with checks for overflows and bad indexes, if its language has such a build.
    pub debug_build: Option<Program>,
    /// Holds the files of failing inputs, which are numbered by `kept`.
    folder: Scratch,
    kept: AtomicUsize,
}

/// An input that fails.
pub struct Found<'a> {
    /// The failing run. The files of its case last as long as the search, and it has the name that it should be saved under.
    pub result: CaseResult,
    pub failure: Failure,
    pub source: InputSource<'a>,
}

/// Where a failing input came from, before any shrinking by its shape.
#[derive(Clone)]
pub enum InputSource<'a> {
    Made(Request<'a>, Option<InputSize>),
    /// It is that of the problem's case with this name.
    Case(String),
}

impl<'a> Search<'a> {
    /// The debug build keeps the site's macros, so that it runs the same code.
    pub fn new(
        context: &'a Context,
        tools: &'a SearchTools,
        solution: &'a Program,
    ) -> Result<Self> {
        let debug_build = context.builder().with_checks(solution, Flavour::Search)?;
        match &debug_build {
            Some(Ok(program)) if program.lacks_sanitizers => {
                context.diagnostics.add(Note::NoSanitizers)
            }
            Some(Err(_)) => context.diagnostics.add(Note::NoDebugBuild),
            _ => {}
        }
        Ok(Self {
            context,
            tools,
            solution,
            debug_build: debug_build.and_then(Result::ok),
            folder: Scratch::new()?,
            kept: AtomicUsize::new(0),
        })
    }

    /// Tries the problem's own inputs, then those of its validator or its shape, and then those of each generator, until one fails.
    pub fn run(&self) -> Result<Swept<'a>> {
        if let Some(found) = self.try_own_inputs()? {
            return Ok(Swept::Failed(found.into()));
        }
        let asked = self.context.flags.search.runs.map(NonZeroUsize::get);
        let mut coverages = Vec::new();
        for requests in self.tools.requests(self.context, asked, 0)? {
            match sweep(self, requests.runs, requests.nth)? {
                Swept::Passed(coverage) => coverages.extend(coverage),
                failed => return Ok(failed),
            }
        }
        Ok(Swept::Passed(coverages))
    }

    /// The first of the problem's small inputs that fails in the debug build. A sample may pass by luck without the checks.
    fn try_own_inputs(&self) -> Result<Option<Found<'a>>> {
        let cases = self.context.all_cases()?;
        let is_wanted = |case: &&Case| {
            self.debug_build.is_some() && reader::size_hint(&case.input) <= SMALL_INPUT
        };
        let small = Vec::from_iter(split_at_planned(&cases).0.iter().filter(is_wanted));
        let _searching = Progress::start("stress", 0);
        let mut tried = pool::on_runners(self.context.jobs(), small.len(), |runner, number| {
            let Case { name, input, .. } = small[number];
            let mut case = self.unanswered(name, &runner.file("input"));
            reader::copy_clean(input, &case.input)?;
            Ok(match self.run_debug_build(runner, &case)? {
                DebugRun::Passed => Continue(None),
                // Each of the others may take as long.
                DebugRun::Stopped(_) => Break(None),
                DebugRun::Failed(attempt) => {
                    // The failure needs no answer, so it does not matter if the reference gives none.
                    self.answer(runner, &mut case)?;
                    Break(Some(self.found(
                        &case,
                        "stress",
                        *attempt,
                        true,
                        InputSource::Case(name.clone()),
                    )?))
                }
            })
        })?;
        Ok(tried.pop().flatten())
    }

    /// The failure of an `attempt` at `case`, to be saved as `name`. `needs_debug` says that only the debug build fails.
    fn found(
        &self,
        case: &Case,
        name: &str,
        attempt: Attempt,
        needs_debug: bool,
        source: InputSource<'a>,
    ) -> Result<Found<'a>> {
        let failure = Failure::of(&attempt, needs_debug);
        let has_all_checks = self.solution.flavour == Flavour::Debug;
        let mut case = self.keep(case, name)?;
        if needs_debug
            || has_all_checks
                && attempt.outcome.crash().is_some()
                && self
                    .solution
                    .language
                    .is_some_and(|language| !language.debug.is_empty())
        {
            case.debug_run = Some(DebugMark {
                file: Default::default(),
                has_all_checks,
            });
        }
        Ok(Found {
            result: CaseResult::of(&case, attempt),
            failure,
            source,
        })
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

/// The largest size that a shape's inputs may have.
fn shape_size(context: &Context) -> i128 {
    let most = context.flags.search.max_size;
    most.map_or(i128::MAX, |size| size.get() as i128)
}
