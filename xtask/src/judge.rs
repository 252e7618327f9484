//! `cargo xtask judge`

use crate::cargo::{self, Solutions};
use crate::snapshot::{self, Snapshots};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use stars_judge::{Judge, Options, Problem, Program, Report, Status};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Folders in cases/ [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge this source file instead: Rust, C, C++, Java, Python or JavaScript
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Judge any other program instead
    #[arg(last = true, conflicts_with = "solution")]
    command: Vec<OsString>,
    #[command(flatten)]
    options: Options,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    ensure!(
        args.judges_own() || !args.problems.is_empty(),
        "name the problem that this program solves: cargo xtask judge PROBLEM ..."
    );
    let sources = || sources(workspace, args);
    stars_judge::internal::watch(&args.options, &workspace.cache, sources, || {
        let mut report = Report::new(&args.options);
        if let Err(error) = judge_all(workspace, args, &mut report) {
            report.fail("", &error);
        }
        report.finish()
    })
}

impl Args {
    fn judges_own(&self) -> bool {
        self.solution.is_none() && self.command.is_empty()
    }
}

fn sources(workspace: &Workspace, args: &Args) -> Vec<PathBuf> {
    let ids = workspace.ids(&args.problems).unwrap_or_default();
    let mut paths = Program::sources(args.solution.as_deref(), &args.command);
    paths.extend(
        ids.iter()
            .flat_map(|id| Problem::sources(&workspace.cases(id))),
    );
    if args.problems.is_empty() {
        paths.push(workspace.path("cases"));
    }
    let is_own = |file: &Path| ids.iter().any(|id| workspace.is_solution(id, file));
    if args.judges_own() || args.solution.as_deref().is_some_and(is_own) {
        paths.extend(["crates/core", "crates/solutions/src"].map(|dir| workspace.path(dir)));
    }
    paths
}

fn judge_all(workspace: &Workspace, args: &Args, report: &mut Report) -> Result<()> {
    let ids = workspace.ids(&args.problems)?;
    let own = args
        .judges_own()
        .then(|| Solutions::build(workspace, &ids))
        .transpose()?;
    for id in &ids {
        if let Err(error) = judge_one(workspace, args, id, own.as_ref(), report) {
            report.fail(id, &error);
        }
        if report.is_over() {
            return Ok(());
        }
    }
    if args.problems.is_empty() {
        snapshot::report_lost_problems(workspace, &ids, report)?;
    }
    Ok(())
}

fn judge_one(
    workspace: &Workspace,
    args: &Args,
    id: &str,
    own: Option<&Solutions>,
    report: &mut Report,
) -> Result<()> {
    let problem = workspace.problem(id)?;
    let cases = problem.cases()?;
    let judge = Judge::new(&problem, &args.options, &workspace.cache)?;
    let mut invocation = invocation(id, args.solution.as_deref());
    if let Some(own) = own {
        let snapshots = Snapshots::of(workspace, id);

        report.add(
            judge.run_observed(&own.program(id)?, &cases, &|event| snapshots.observe(event))?,
            &invocation,
        )?;
        return snapshots.report(&cases, report);
    }
    let build = match &args.solution {
        Some(file) => cargo::build_file(workspace, id, file)?,
        None => {
            invocation.push("--".into());
            invocation.extend_from_slice(&args.command);
            Ok(Program::command(&args.command)?)
        }
    };
    report.add(judge.run(&build, &cases)?, &invocation)
}

/// The command that judges one problem.
pub fn invocation(id: &str, solution: Option<&Path>) -> Vec<OsString> {
    let mut words = Vec::from(["cargo", "xtask", "judge", id].map(OsString::from));
    words.extend(
        solution
            .into_iter()
            .flat_map(|file| ["--solution".into(), file.into()]),
    );
    words
}
