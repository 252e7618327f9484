//! `cargo xtask case`

use crate::workspace::Workspace;
use anyhow::Result;
use stars_judge::cli::{self, AddArgs};
use stars_judge::{ContainFlags, Status};

#[derive(clap::Subcommand)]
pub enum CaseTask {
    /// Add one case. You are asked to paste any input or output that no option or reference solution supplies
    Add(Add),
    /// Make every missing expected output by running the reference solution, or else brute.*
    Fill {
        /// The problem: the name of a folder in cases/, or . from inside one
        problem: String,
        #[command(flatten)]
        containment: ContainFlags,
    },
}

#[derive(clap::Args)]
pub struct Add {
    /// The problem: the name of a folder in cases/, or . from inside one
    problem: String,
    /// The case's name, such as big or edge/zero
    name: String,
    #[command(flatten)]
    shared: AddArgs,
}

pub fn run(workspace: &Workspace, args: &CaseTask) -> Result<Status> {
    let (problem, containment) = match args {
        CaseTask::Add(add) => (&add.problem, add.shared.containment),
        CaseTask::Fill {
            problem,
            containment,
        } => (problem, *containment),
    };
    let target = workspace.target(&workspace.id(problem), &[])?;
    cli::with_context(
        &target,
        &containment.into(),
        &workspace.cache,
        |context| match args {
            CaseTask::Add(add) => add.shared.run(context, Some(&add.name)),
            CaseTask::Fill { .. } => cli::fill(context),
        },
    )
}
