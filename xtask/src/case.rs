//! `cargo xtask case`

use crate::workspace::Workspace;
use anyhow::Result;
use stars_judge::Status;
use stars_judge::cli::{self, AddArgs};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Add one case. What no option or reference gives, you are asked to paste
    Add(Add),
    /// Make every missing expected output with the reference, or else with brute.*
    Fill {
        /// A folder in cases/, or . inside one
        problem: String,
    },
}

#[derive(clap::Args)]
pub struct Add {
    /// A folder in cases/, or . inside one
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
