//! `cargo xtask new`

use crate::store::{self, Batch};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use stars_judge::Status;
use stars_judge::terminal::{say, show};

pub const SOLUTION_TEMPLATE: &[u8] = include_bytes!("../templates/solution.rs");

#[derive(clap::Args)]
pub struct Args {
    /// The problem's number, or any name in letters, digits, - and _
    problem: String,
}

pub fn run(workspace: &Workspace, Args { problem: id }: &Args) -> Result<Status> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        id.starts_with(|c: char| c.is_ascii_alphanumeric())
            && id.chars().all(is_allowed)
            && id.len() <= 64,
        "{id:?} cannot name a problem: use up to 64 ASCII letters, digits, - and _, as in 1000"
    );
    let settings = workspace.cases(id).join("problem.toml");
    let solution = workspace.solution(id);
    store::ensure_free(&solution)?;
    let url = match id.parse::<u32>() {
        Ok(_) => format!("url = \"https://acmicpc.net/problem/{id}\"\n"),
        Err(_) => String::new(),
    };
    let mut batch = Batch::within(&workspace.path("."))?;
    batch.add(
        &settings,
        (url + include_str!("../templates/problem.toml")).as_bytes(),
    )?;
    batch.add(&solution, SOLUTION_TEMPLATE)?;
    batch.commit(&[])?;
    let settings = show(&settings);
    let solution = show(&solution);
    say(&format!(
        "Made {settings} and {solution}. Next:\n  \
         1. Put the problem's limits in {settings}\n  \
         2. Paste its sample:  cargo xtask case add {id} sample\n  \
         3. Write the solution, with  cargo xtask judge {id} --watch\n  \
         4. Make the file to submit:  cargo xtask bundle {id}\n"
    ))?;
    Ok(Status::Passed)
}
