//! `cargo xtask case`

use crate::workspace::Workspace;
use anyhow::Result;
use stars_judge::Status;
use stars_judge::cli::{self, AddArgs};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Add one case. You are asked to paste any input or output that no option or reference solution supplies
    Add(Add),
    /// Make every missing expected output by running the reference solution, or else brute.*
    Fill {
        /// The problem: the name of a folder in cases/, or . from inside one
        problem: String,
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

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let subject = |name| workspace.subject(&workspace.id(name), &[]);
    match args {
        Args::Add(add) => add.shared.run(&subject(&add.problem)?, Some(&add.name)),
        Args::Fill { problem } => cli::fill(&subject(problem)?),
    }
}
