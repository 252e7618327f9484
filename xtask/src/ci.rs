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
        let status = cargo::command(&workspace.path(".")).args(step).status();
        if !status.context("cannot run cargo")?.success() {
            tell(&format!("`cargo {}` failed\n", step[0]));
            return Ok(Status::Failed);
        }
    }
    Ok(Status::Passed)
}
