//! `cargo xtask bundle`
//!
//! A solution and the library are read into a [`tree`] of modules, [`reach`]
//! picks those that the solution needs, and [`write`] copies their original
//! text with a few edits. Nothing is handed over until it has compiled alone
//! and passed every case.

mod assemble;
mod compact;
mod crates;
mod features;
mod file;
mod item;
mod lines;
mod manifest;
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
use anyhow::{Result, ensure};
use assemble::{Assembler, Submission};
use manifest::Manifests;
use stars_judge::terminal::{self, count, escape, show};
use stars_judge::{
    Build, Builder, Case, Judge, Options, Problem, Report, Settings, Site, Status, Verdict,
};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use tree::Tree;

/// The library's name in solutions, and that of the module that it becomes.
const LIBRARY: &str = "stars_core";

#[derive(clap::Args, Default)]
pub struct Args {
    /// Folders in cases/, or . inside one [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print the source and nothing else, for piping to a clipboard
    #[arg(long)]
    stdout: bool,
    /// Strip the library's comments and indentation, for a site with a small size limit
    #[arg(long)]
    compact: bool,
    /// Only compile it, for a problem that has no usable cases
    #[arg(long)]
    no_judge: bool,
    /// Whose size limit, editions, crates and rules to follow [default: problem.toml's, or boj]
    #[arg(long, value_name = "NAME")]
    site: Option<Site>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let ids = workspace.ids(&args.problems)?;
    ensure!(
        !args.stdout || ids.len() == 1,
        "--stdout prints one file: name one problem"
    );
    let mut worst = Status::Passed;
    for id in &ids {
        let status = bundle(workspace, id, args).unwrap_or_else(|error| {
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

pub fn bundle(workspace: &Workspace, id: &str, args: &Args) -> Result<Status> {
    let target = path(workspace, id);
    if !id.contains(['/', '\\']) {
        store::remove(&target)?;
    }
    let problem = workspace.problem(id)?;
    let site = args.site.unwrap_or(problem.site());
    let cases = if args.no_judge {
        Vec::new()
    } else {
        usable_cases(&problem)?
    };
    let title = problem
        .title()
        .map_or(String::new(), |title| format!(": {title}"));
    let header = format!("// Problem {}\n", escape(format!("{id}{title}")));
    let (solution, library) = (
        workspace.solution(id),
        workspace.path("crates/core/src/lib.rs"),
    );
    ensure!(solution.is_file(), "there is no {}", solution.display());
    let tree = &Tree::read(&solution, &library, Manifests::read(workspace)?)?;
    let Submission {
        text,
        edition,
        build,
    } = Assembler {
        workspace,
        id,
        tree,
        header,
        is_compact: args.compact,
        site,
    }
    .assemble()?;

    if args.no_judge {
        if let Err(error) = build {
            let failure = format!(
                "it does not compile, so {} was not written:\n{error}",
                target.display()
            );
            terminal::error(&anyhow::Error::msg(failure));
            return Ok(Status::Failed);
        }
    } else if let status @ (Status::Failed | Status::Broken) =
        judge(workspace, id, &problem, site, &build, &cases)?
    {
        return Ok(status);
    }
    store::replace(&target, text.as_bytes())?;
    let proof = match args.no_judge {
        true => "but NOT judged".into(),
        false => format!("and accepted on {}", count(cases.len() as u64, "case")),
    };
    let summary = format!(
        "{}: {}, {}; compiled alone {proof}. Submit it as Rust {edition}\n",
        show(&target),
        count(text.len() as u64, "byte"),
        count(text.lines().count() as u64, "line"),
    );
    if !args.stdout {
        return terminal::say(&summary).map(|()| Status::Passed);
    }
    terminal::tell(&summary);
    // Not through `say`, which would take escape codes out of string literals.
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Status::Passed),
    }
}

fn usable_cases(problem: &Problem) -> Result<Vec<Case>> {
    let cases = problem.cases();
    cases.map_err(|error| anyhow::anyhow!("{error:#}\nWith --no-judge, it is only compiled."))
}

/// Says nothing unless the submission fails.
fn judge(
    workspace: &Workspace,
    id: &str,
    problem: &Problem,
    site: Site,
    build: &Build,
    cases: &[Case],
) -> Result<Status> {
    let options = Options::default();
    let judge = Judge::with(
        problem,
        Settings::default().site(site),
        &Builder::new(&workspace.cache),
    )?;
    let judged = judge.run_observed(build, cases, &terminal::progress)?;
    if judged.verdict() == Verdict::Accepted {
        for warning in judged.warnings() {
            terminal::tell(&format!("note: {}\n", escape(warning)));
        }
        return Ok(Status::Passed);
    }
    let mut report = Report::new(&options).on_stderr();
    report.add(judged, &Workspace::invocation(id, &[]))?;
    let unwritten = format!("{} was not written.\n", show(&path(workspace, id)));
    report.notice(&unwritten, Status::Failed)?;
    report.finish()
}
