//! `cargo xtask verify`

use crate::workspace::Workspace;
use anyhow::Result;
use stars_judge::Status;
use stars_judge::cli::{JudgeArgs, Watched};

#[derive(clap::Args)]
pub struct Args {
    /// The problem: the name of a folder in cases/, or . from inside one
    problem: String,
    #[command(flatten)]
    shared: JudgeArgs,
}

pub fn run(workspace: &Workspace, Args { problem, shared }: &Args) -> Result<Status> {
    let id = &workspace.id(problem);
    let sources = |watched: &mut Watched| watched.problem(&workspace.cases(id));
    shared.rounds(&workspace.cache, sources, |report| {
        let verified = workspace
            .subject(id, &[])
            .and_then(|subject| shared.verify(&subject, report));
        if let Err(error) = verified {
            report.fail(id, &error);
        }
    })
}
