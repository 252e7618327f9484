//! `cargo xtask bench`. The benchmark is the package in `xtask/bench`, so that no other verb waits for it to build.

#[path = "../bench/src/args.rs"]
mod args;

pub use args::BenchArgs;

use crate::cargo;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use clap::ValueEnum;
use stars_judge::Status;

pub fn run(workspace: &Workspace, args: &BenchArgs) -> Result<Status> {
    let mut cargo = cargo::command(&workspace.path("."));
    cargo.args(["run", "--quiet", "--package=stars-bench", "--"]);
    if let Some(part) = args.part.and_then(|part| part.to_possible_value()) {
        cargo.arg(part.get_name());
    }
    // After a failure, cargo or the benchmark has already printed the error.
    if cargo.status().context("cannot run cargo")?.success() {
        Ok(Status::Passed)
    } else {
        Ok(Status::Broken)
    }
}
