//! `cargo xtask bundle`
//!
//! A solution and the library are read into a [`tree`] of modules, [`reach`]
//! picks those that the solution needs, and [`write`] copies their original
//! text with a few edits. Nothing is handed over until it has compiled alone
//! and passed every case.

mod file;
mod item;
mod lines;
mod mention;
mod names;
mod paths;
mod reach;
mod read;
mod resolve;
mod tree;
mod write;

use crate::store;
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use lines::Bundle;
use reach::Kept;
use stars_judge::store::Scratch;
use stars_judge::terminal::{self, count, escape, show};
use stars_judge::{Build, Builder, CompileError, Judge, Options, Report, Status, Verdict};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use tree::Tree;

/// The library's name in solutions, and that of the module that it becomes.
const LIBRARY: &str = "stars_core";

const MAX_SIZE: usize = 512 * 1024;

/// How rustc says that a path starts with a crate that it was not given.
const MISSING_CRATE: [&str; 3] = [
    "unlinked crate",
    "can't find crate",
    "list of imported crates",
];

#[derive(clap::Args)]
pub struct Args {
    /// Folders in cases/, or . inside one [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print the source and nothing else, for piping to a clipboard
    #[arg(long)]
    stdout: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let ids = workspace.ids(&args.problems)?;
    ensure!(
        !args.stdout || ids.len() == 1,
        "--stdout prints one file: name one problem"
    );
    let mut worst = Status::Passed;
    for id in &ids {
        let status = bundle(workspace, id, args.stdout).unwrap_or_else(|error| {
            terminal::error(&error.context(format!("cannot bundle {id}")));
            Status::Broken
        });
        worst = worst.max(status);
    }
    Ok(worst)
}

pub fn path(workspace: &Workspace, id: &str) -> PathBuf {
    workspace.path("target/submit").join(format!("{id}.rs"))
}

pub fn bundle(workspace: &Workspace, id: &str, to_stdout: bool) -> Result<Status> {
    let (target, options) = (path(workspace, id), Options::default());
    if !id.contains(['/', '\\']) {
        store::remove(&target)?;
    }
    let problem = workspace.problem(id)?;
    let cases = problem.cases()?;
    let title = problem
        .title()
        .map_or(String::new(), |title| format!(": {title}"));
    let header = format!("// Problem {}\n", escape(format!("{id}{title}")));
    let tree = Tree::read(
        &workspace.solution(id),
        &workspace.path("crates/core/src/lib.rs"),
    )?;
    let (text, build) = assemble(workspace, &tree, &header)?;

    let judged = Judge::new(&problem, &options, &workspace.cache)?.run_observed(
        &build,
        &cases,
        &terminal::progress,
    )?;
    if judged.verdict() != Verdict::Accepted {
        let mut report = Report::new(&options).on_stderr();
        report.add(judged, &Workspace::invocation(id, &[]))?;
        report.notice(
            &format!("{} was not written.\n", show(&target)),
            Status::Failed,
        )?;
        return report.finish();
    }
    store::replace(&target, text.as_bytes())?;
    let summary = format!(
        "{}: {}, {}; compiled alone and accepted on {}\n",
        show(&target),
        count(text.len() as u64, "byte"),
        count(text.lines().count() as u64, "line"),
        count(cases.len() as u64, "case"),
    );
    if !to_stdout {
        return terminal::say(&summary).map(|()| Status::Passed);
    }
    terminal::tell(&summary);
    // Not through `say`, which would take escape codes out of string literals.
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Status::Passed),
    }
}

/// The text to submit, and what the compiler makes of it.
fn assemble(workspace: &Workspace, tree: &Tree, header: &str) -> Result<(String, Build)> {
    let lean = write::bundle(tree, &Kept::reached(tree), header)?;
    let error = match compile(workspace, &lean)? {
        Ok(program) => return Ok((lean.text(), Ok(program))),
        Err(error) => error,
    };
    // Macros can build paths that no reading of tokens foresees.
    if let Ok(whole) = write::bundle(tree, &Kept::all(tree), header)
        && whole.text() != lean.text()
        && let Ok(Ok(program)) = compile(workspace, &whole)
    {
        terminal::tell(
            "note: could not tell which modules the solution needs, so all are included\n",
        );
        return Ok((whole.text(), Ok(program)));
    }
    if MISSING_CRATE
        .iter()
        .any(|sign| error.to_string().contains(sign))
    {
        bail!(
            "a path starts with an outside crate or an unknown name, and a submission has only std and {LIBRARY}:\n{error}"
        );
    }
    Ok((lean.text(), Err(error)))
}

fn compile(workspace: &Workspace, bundle: &Bundle) -> Result<Build> {
    let text = bundle.text();
    ensure!(
        text.len() <= MAX_SIZE,
        "it has {} bytes, and the online judge takes 512 KB",
        text.len()
    );
    let scratch = Scratch::new()?;
    let file = scratch.path().join("bundle.rs");
    fs::write(&file, text)?;
    let build = Builder::new(&workspace.cache)
        .observed_by(&terminal::progress)
        .build(&file)?;
    Ok(build.map_err(|error| CompileError::new(bundle.trace(&error.to_string(), &file))))
}
