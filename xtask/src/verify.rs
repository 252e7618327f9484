//! `cargo xtask verify`

use crate::workspace::Workspace;
use anyhow::Result;
use stars_judge::Status;
use stars_judge::cli::{JudgeArgs, Watched};

#[derive(clap::Args)]
pub struct Args {
    /// A folder in cases/, or . inside one
    problem: String,
    #[command(flatten)]
    args: JudgeArgs,
}

pub fn run(workspace: &Workspace, Args { problem, args }: &Args) -> Result<Status> {
    let id = &workspace.id(problem);
    let sources = |watched: &mut Watched| watched.problem(&workspace.cases(id));
    args.rounds(&workspace.cache, sources, |report| {
        if let Err(error) = workspace
            .subject(id, &[])
            .and_then(|subject| args.verify(&subject, report))
        {
            report.fail(id, &error);
        }
    })
}
