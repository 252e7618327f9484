//! The `stars-judge` command line.

use super::judge;
use crate::report::{Status, terminal};
use crate::store::cache::Cache;
use anyhow::Result;
use clap::{CommandFactory, Parser};

const AFTER_HELP: &str = "\
Examples:
  stars-judge cases/sum sum.cpp
  stars-judge cases/sum sum.py --time 1s --watch
  stars-judge cases/sum -- ruby sum.rb

Exit status: 0 all accepted, 1 any other verdict, 2 could not judge.";

/// Judge a program on a folder of cases, as an online judge would
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, arg_required_else_help = true)]
#[command(override_usage = "stars-judge [DIR] (FILE | -- COMMAND...) [OPTIONS]")]
struct Args {
    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
    #[command(flatten)]
    judge: judge::Command,
}

/// Does what `stars-judge` does with this process's arguments.
pub fn run() -> Result<Status> {
    let args = Args::parse();
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "stars-judge", &mut script);
        terminal::say(&String::from_utf8_lossy(&script))?;
        return Ok(Status::Passed);
    }
    args.judge.run(&Cache::of_user()?)
}
