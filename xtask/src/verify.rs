//! `cargo xtask verify`

use crate::workspace::Workspace;
use anyhow::Result;
use stars_judge::cli::{self, Watched};
use stars_judge::{Flags, Status};

#[derive(clap::Args)]
pub struct VerifyTask {
    /// The problem: the name of a folder in cases/, or . from inside one
    problem: String,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(workspace: &Workspace, VerifyTask { problem, flags }: &VerifyTask) -> Result<Status> {
    let id = &workspace.id(problem);
    let target = || workspace.target(id, &[]);
    let sources =
        |watched: &mut Watched| target().iter().for_each(|target| watched.problem(target));
    cli::rounds(flags, &workspace.cache, sources, |report| match target() {
        Ok(target) => cli::with_report(&target, &workspace.cache, report, cli::verify),
        Err(error) => report.fail(id, &error),
    })
}
