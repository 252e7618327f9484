//! `cargo xtask stress`

use crate::cargo::Profile;
use crate::workspace::Workspace;
use crate::{cargo, judge};
use anyhow::Result;
use stars_judge::cli::StressArgs;
use stars_judge::{Solution, Status};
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
    let build = |profile| cargo::solution(workspace, id, &source, profile);
    if args.shared.debug {
        return args
            .shared
            .run(&target, &workspace.cache, &build(Profile::Dev)?, None);
    }
    let solution = build(Profile::Release)?;
    // The judge makes the debug build of any file that cargo does not build.
    let debug_build = match build(Profile::Dev)? {
        Solution::Built(built) => Some(built),
        _ => None,
    };
    args.shared
        .run(&target, &workspace.cache, &solution, debug_build.as_deref())
}
