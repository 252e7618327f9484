//! A local judge for programming problems.
//!
//! This library serves the commands `stars-judge` and `cargo xtask`, and changes with them. docs/architecture.md is its
//! map. Programs are started by a second copy of the running binary, so a command does all its work inside [`main`].

// Without the command line, what only it calls is left unused, and so costs xtask's build nothing.
#![cfg_attr(not(feature = "program"), allow(dead_code))]

mod build;
mod cases;
pub mod cli;
mod compare;
mod diagnose;
mod flags;
mod judge;
mod language;
mod model;
mod pool;
mod problem;
mod progress;
mod report;
mod site;
pub mod store;
mod tasks;

pub use build::{Build, CompileError, Program};
pub use cases::natural as natural_order;
pub use flags::{ContainFlags, Flags};
pub use judge::{Context, Solution};
pub use language::licence::is_licence_notice;
pub use model::Verdict;
pub use problem::{Message, Problem, Target};
pub use report::{Report, Status, terminal};
pub use site::Site;
pub use store::cache::Cache;
pub use tasks::bundle::Bundle;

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
