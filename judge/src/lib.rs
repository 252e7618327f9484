//! A local judge for programming problems.
//!
//! Data flows one way: a [`Problem`] finds its cases, a [`Program`] is built, a
//! [`Judge`] runs and compares, and a [`Report`] prints. A failing solution is
//! a [`Verdict`]; `Err` means that the judge could not judge.
//!
//! Programs are started by a second copy of the running binary, so a binary
//! that uses this library must do all its work inside [`main`].
//!
//! ```no_run
//! use stars_judge::{Cache, Judge, Options, Problem, Program, Report};
//!
//! fn main() -> std::process::ExitCode {
//!     stars_judge::main(|| {
//!         let (options, cache) = (Options::default(), Cache::of_user()?);
//!         let problem = Problem::open("cases/sum".as_ref())?;
//!         let build = Program::build("sum.cpp".as_ref(), &cache)?;
//!         let judge = Judge::new(&problem, &options, &cache)?;
//!         let judged = judge.run(&build, &problem.cases()?)?;
//!         let mut report = Report::new(&options);
//!         report.add(judged, &["stars-judge".into(), "cases/sum".into(), "sum.cpp".into()])?;
//!         report.finish()
//!     })
//! }
//! ```

#![warn(missing_docs)]

mod build;
mod cases;
mod cli;
mod compare;
mod evidence;
mod interrupt;
mod judge;
mod language;
mod model;
mod options;
mod problem;
mod report;
mod run;
pub mod store;
mod text;
mod units;

pub use build::Builder;
pub use build::Program;
pub use build::{Build, CompileError};
pub use cases::Case;
pub use compare::{Mode, Place};
pub use judge::Judge;
pub use judge::Judged;
pub use judge::{CaseResult, Settings};
pub use model::Verdict;
pub use model::{Event, Observer, Work};
pub use options::Options;
pub use problem::Problem;
pub use report::{Report, Status};
pub use store::cache::Cache;

/// For this workspace's own commands. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cases::{CaseFiles, Expected};
    pub use crate::cli::watch::watch;
    pub use crate::judge::pool::in_parallel;
    pub use crate::report::terminal;
    pub use crate::run::Runner;
    pub use crate::store::Scratch;
}

use std::process::ExitCode;

/// Runs `command` and turns its result into an exit status, printing any error.
///
/// In a copy of the binary that was started to supervise programs, it does
/// that instead and never calls `command`.
pub fn main(command: impl FnOnce() -> anyhow::Result<Status>) -> ExitCode {
    let result = match run::serve_if_asked() {
        Some(served) => served.map(|()| Status::Passed),
        None => command(),
    };
    let status = result.unwrap_or_else(|error| {
        report::terminal::error(&error);
        Status::Broken
    });
    ExitCode::from(status as u8)
}
