//! A local judge for programming problems.
//!
//! Data flows one way: a [`Problem`] finds its cases, a [`Program`] is built, a
//! [`Judge`] runs and compares, and a [`Report`] prints. A failing solution is
//! a [`Verdict`]; `Err` means that the judge could not judge.
//!
//! [`Options`] are the flags, for a command that uses clap. Without clap, give
//! [`Judge::with`] your [`Settings`], and read the results in [`Judged::cases`].
//! Nothing is printed unless you ask a [`Report`], [`terminal`] or [`cli`] to.
//!
//! Programs are started by a second copy of the running binary, so a binary
//! that uses this library must do all its work inside [`main`].
//!
//! ```no_run
//! use stars_judge::{Cache, Judge, Options, Problem, Report};
//!
//! fn main() -> std::process::ExitCode {
//!     stars_judge::main(|| {
//!         let options = Options::default();
//!         let cache = Cache::of_user()?;
//!         let problem = Problem::open("cases/sum".as_ref())?;
//!         let judge = Judge::new(&problem, &options, &cache)?;
//!         let build = judge.build("sum.cpp".as_ref())?;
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
pub mod cli;
mod compare;
mod diagnose;
mod grading;
mod judge;
mod language;
mod model;
mod options;
mod pool;
mod problem;
mod report;
mod settings;
mod site;
pub mod store;
mod tasks;

pub use build::{Build, Builder, CompileError, Program};
pub use cases::Case;
pub use compare::{Mode, Place};
pub use judge::{CaseResult, Judge, Judged};
pub use language::licence::is_licence_notice;
pub use model::{Event, Observer, Verdict, Work};
pub use options::Options;
pub use problem::Problem;
pub use report::{Report, Status, terminal};
pub use settings::Settings;
pub use site::Site;
pub use store::cache::Cache;

use std::process::ExitCode;

/// Runs `command` and turns its result into an exit status, printing any error.
///
/// In a copy of the binary that was started to supervise programs, it does
/// that instead and never calls `command`.
pub fn main(command: impl FnOnce() -> anyhow::Result<Status>) -> ExitCode {
    stars_run::catch_signals();
    let result = match stars_run::serve_if_asked() {
        Some(served) => served.map(|()| Status::Passed),
        None => command(),
    };
    let status = result.unwrap_or_else(|error| {
        terminal::error(&error);
        Status::Broken
    });
    ExitCode::from(status as u8)
}
