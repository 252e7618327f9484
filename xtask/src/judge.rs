//! `cargo xtask judge`

use crate::cargo::{self, Profile, Solutions};
use crate::snapshot::{self, Snapshots};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use stars_judge::cli::{JudgeArgs, Solution, Watched};
use stars_judge::terminal::escape;
use stars_judge::{Report, Status};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Folders in cases/, or . inside one [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge this source file instead: C, C++, Python, Java, Kotlin, JavaScript, Go or Rust. May be repeated
    #[arg(long, value_name = "FILE")]
    solution: Vec<PathBuf>,
    /// Judge any other program instead
    #[arg(last = true, conflicts_with = "solution")]
    command: Vec<OsString>,
    #[command(flatten)]
    args: JudgeArgs,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    ensure!(
        args.judges_own() || !args.problems.is_empty(),
        "name the problem that this program solves: cargo xtask judge PROBLEM ..."
    );
    let sources = |watched: &mut Watched| sources(workspace, args, watched);
    args.args.rounds(&workspace.cache, sources, |report| {
        if let Err(error) = judge_all(workspace, args, report) {
            report.fail("", &error);
        }
    })
}

impl Args {
    fn profile(&self) -> Profile {
        if self.args.is_debug() {
            Profile::Dev
        } else {
            Profile::Release
        }
    }

    fn judges_own(&self) -> bool {
        self.solution.is_empty() && self.command.is_empty()
    }
}

fn sources(workspace: &Workspace, args: &Args, watched: &mut Watched) {
    let ids = workspace.ids(&args.problems).unwrap_or_default();
    for id in &ids {
        watched.problem(&workspace.cases(id));
    }
    watched.command(&args.command);
    for file in &args.solution {
        watched.source(file);
    }

    let is_own = |file: &Path| ids.iter().any(|id| workspace.is_solution(id, file));
    if args.judges_own() || args.solution.iter().any(|file| is_own(file)) {
        watched.path(&workspace.path("crates/core"));
        watched.path(&workspace.path("crates/solutions/src"));
    }
}

fn judge_all(workspace: &Workspace, args: &Args, report: &mut Report) -> Result<()> {
    let ids = workspace.ids(&args.problems)?;
    let own = args
        .judges_own()
        .then(|| Solutions::build(workspace, &ids, args.profile()))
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
    let subject = workspace.subject(
        id,
        &naming(args.solution.first().map(PathBuf::as_path), &args.command),
    )?;
    if args.solution.len() > 1 {
        let solutions = args
            .solution
            .iter()
            .map(|file| cargo::solution(workspace, id, file, args.profile()));
        return args
            .args
            .judge_all(&subject, solutions.collect::<Result<_>>()?, report);
    }
    let is_interactive = own.is_some() && workspace.problem(id)?.is_interactive();
    if is_interactive {
        report.notice(
            &format!(
                "{} is interactive, so it has no output to keep snapshots of.\n",
                escape(id)
            ),
            Status::Passed,
        )?;
    }
    // Snapshots are of the release build.
    if let Some(own) = own.filter(|_| !args.args.is_debug() && !is_interactive) {
        let (solution, snapshots) = (
            Solution::Built(own.program(id)?),
            Snapshots::of(workspace, id)?,
        );
        let cases = args.args.judge(
            &subject,
            solution,
            &|event| snapshots.observe(event),
            report,
        )?;
        return snapshots.report(&cases, report);
    }
    let solution = match (own, args.solution.first()) {
        (Some(own), _) => Solution::Built(own.program(id)?),
        (None, Some(file)) => cargo::solution(workspace, id, file, args.profile())?,
        (None, None) => Solution::Command(args.command.clone()),
    };
    args.args
        .judge(&subject, solution, &|_| {}, report)
        .map(drop)
}

/// The words that name the program to judge; none for the workspace's own.
pub fn naming(solution: Option<&Path>, command: &[OsString]) -> Vec<OsString> {
    match solution {
        Some(file) => vec!["--solution".into(), file.into()],
        None if command.is_empty() => Vec::new(),
        None => [&["--".into()], command].concat(),
    }
}
