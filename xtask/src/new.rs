//! `cargo xtask new`

use crate::store::{self, Batch};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use stars_judge::terminal::{say, show};
use stars_judge::{Problem, Site, Status};

pub const SOLUTION_TEMPLATE: &[u8] = include_bytes!("../templates/solution.rs");

const USUAL_LIMITS: &str = "# title = \"\"\ntime = \"2s\"\nmemory = \"256MB\"\n";

#[derive(clap::Args)]
pub struct NewTask {
    /// The problem's number, or any name in letters, digits, - and _
    problem: String,
}

pub fn run(workspace: &Workspace, NewTask { problem: id }: &NewTask) -> Result<Status> {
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
    // An included problem brings its own limits, which ours would override.
    let include = Problem::include_line(&workspace.cases(id), Site::Boj);
    let limits = include.as_deref().unwrap_or(USUAL_LIMITS);
    let mut batch = Batch::within(&workspace.path("."))?;
    batch.add(
        &settings,
        (url + limits + include_str!("../templates/problem.toml")).as_bytes(),
    )?;
    batch.add(&solution, SOLUTION_TEMPLATE)?;
    batch.commit(&[])?;
    let settings = show(&settings);
    let solution = show(&solution);
    let first_step = match include {
        Some(_) => "Its limits and tests are included from STARS_JUDGE_PROBLEMS".into(),
        None => format!("Put the problem's limits in {settings}"),
    };
    say(&format!(
        "Made {settings} and {solution}. Next:\n  \
         1. {first_step}\n  \
         2. Paste its sample:  cargo xtask case add {id} sample\n  \
         3. Write the solution, with  cargo xtask judge {id} --watch\n  \
         4. Make the file to submit:  cargo xtask bundle {id}\n"
    ))?;
    Ok(Status::Passed)
}
