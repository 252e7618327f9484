//! `cargo xtask stress`

use crate::workspace::Workspace;
use crate::{cargo, judge};
use anyhow::Result;
use stars_judge::Status;
use stars_judge::cli::StressArgs;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The problem: the name of a folder in cases/, or . from inside one
    problem: String,
    /// The program to test [default: the workspace's solution]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    shared: StressArgs,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let id = &workspace.id(&args.problem);
    let subject = workspace.subject(id, &judge::solution_flags(args.solution.as_deref(), &[]))?;
    let source = args.solution.clone().unwrap_or(workspace.solution(id));
    let solution = cargo::solution(workspace, id, &source, cargo::Profile::Release)?;
    args.shared.run(&subject, solution)
}
