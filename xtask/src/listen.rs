//! `cargo xtask listen`

use crate::workspace::Workspace;
use crate::{new, store};
use anyhow::Result;
use stars_judge::Status;
use stars_judge::cli::ListenArgs;
use stars_judge::terminal::{say, show};

pub fn run(workspace: &Workspace, args: &ListenArgs) -> Result<Status> {
    args.run(&workspace.path("cases"), |id, _| {
        let solution = workspace.solution(id);
        if store::ensure_free(&solution).is_ok() {
            store::replace(&solution, new::SOLUTION_TEMPLATE)?;
            say(&format!("\nMade {}", show(&solution)))?;
        }
        Ok(workspace.target(id, &[])?.judge_command)
    })
}
