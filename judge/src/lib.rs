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
mod cache;
mod cases;
mod checker;
mod compare;
mod config;
mod evidence;
mod judge;
mod options;
mod pool;
mod problem;
mod program;
mod report;
mod run;
mod text;
mod units;
mod verdict;
mod watch;

pub use build::{Build, CompileError};
pub use cache::Cache;
pub use cases::Case;
pub use judge::Judge;
pub use options::Options;
pub use problem::Problem;
pub use program::Program;
pub use report::{Report, Status};
pub use verdict::{Judged, Verdict};

/// For this workspace's own commands. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cases::CaseFiles;
    pub use crate::pool::in_parallel;
    pub use crate::report::terminal;
    pub use crate::run::{Runner, Scratch};
    pub use crate::watch::watch;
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
