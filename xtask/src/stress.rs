//! `cargo xtask stress`

use crate::cargo::CargoProfile;
use crate::workspace::Workspace;
use crate::{cargo, judge};
use anyhow::Result;
use stars_judge::Status;
use stars_judge::cli::StressArgs;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct StressTask {
    /// The problem: the name of a folder in cases/, or . from inside one
    problem: String,
    /// The program to test [default: the workspace's solution]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    shared: StressArgs,
}

pub fn run(workspace: &Workspace, args: StressTask) -> Result<Status> {
    let id = &workspace.id(&args.problem);
    let mut target = workspace.target(id, &judge::solution_flags(args.solution.as_deref(), &[]))?;
    target.sources.extend(args.solution.clone());
    let source = args.solution.unwrap_or(workspace.solution(id));
    let profile = if args.shared.debug {
        CargoProfile::Dev
    } else {
        CargoProfile::Release
    };
    let solution = cargo::solution(workspace, id, &source, profile, !args.shared.debug)?;
    args.shared.run(&target, &workspace.cache, &solution)
}
