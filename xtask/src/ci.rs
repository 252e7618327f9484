//! `cargo xtask ci`

use crate::cargo;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use stars_judge::Status;
use stars_judge::terminal::tell;

const STEPS: [&[&str]; 3] = [
    &["fmt", "--all", "--check"],
    &[
        "clippy",
        "--workspace",
        "--all-targets",
        "--locked",
        "--",
        "--deny",
        "warnings",
    ],
    &["test", "--locked"],
];

pub fn run(workspace: &Workspace) -> Result<Status> {
    for step in STEPS {
        tell(&format!("$ cargo {}\n", step.join(" ")));
        let mut cargo = cargo::command(&workspace.path("."));
        // The tests build xtask again, and Windows does not let cargo replace a program that is running.
        if cfg!(windows) {
            cargo.env("CARGO_TARGET_DIR", workspace.path("target/ci"));
        }
        let status = cargo.args(step).status();
        if !status.context("cannot run cargo")?.success() {
            tell(&format!("`cargo {}` failed\n", step[0]));
            return Ok(Status::Failed);
        }
    }
    Ok(Status::Passed)
}
