//! `cargo xtask judge`

use crate::cargo::{self, CargoProfile, Solutions};
use crate::snapshot::{self, Snapshots};
use crate::variant::{self, CargoTarget};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use stars_judge::cli::{self, Watched};
use stars_judge::terminal::escape;
use stars_judge::{Context, Flags, Report, Solution, Status};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct JudgeTask {
    /// Problems to judge: names of folders in cases/, or . from inside one [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge this variant from crates/solutions/examples, such as recursive, instead of the default solution
    #[arg(long, value_name = "NAME", conflicts_with_all = ["solution", "command"])]
    variant: Option<String>,
    /// Judge this source file instead of the workspace's solution: C, C++, Python, Java, Kotlin, JavaScript, Go or Rust. May be repeated
    #[arg(long, value_name = "FILE")]
    solution: Vec<PathBuf>,
    /// Judge the program that this command runs, instead of the workspace's solution
    #[arg(last = true, conflicts_with = "solution")]
    command: Vec<OsString>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(workspace: &Workspace, args: &JudgeTask) -> Result<Status> {
    ensure!(
        args.judges_own() || !args.problems.is_empty(),
        "name the problem that this program solves: cargo xtask judge PROBLEM ..."
    );
    let sources = |watched: &mut Watched| watch_sources(workspace, args, watched);
    cli::rounds(&args.flags, &workspace.cache, sources, |report| {
        if let Err(error) = judge_problems(workspace, args, report) {
            report.fail("", &error);
        }
    })
}

impl JudgeTask {
    fn profile(&self) -> CargoProfile {
        if self.flags.debug {
            CargoProfile::Dev
        } else {
            CargoProfile::Release
        }
    }

    /// Whether the workspace's own solutions are judged, rather than a file or a command.
    fn judges_own(&self) -> bool {
        self.solution.is_empty() && self.command.is_empty()
    }
}

/// Adds the files that make `--watch` judge again when they change.
fn watch_sources(workspace: &Workspace, args: &JudgeTask, watched: &mut Watched) {
    let ids = workspace.ids(&args.problems).unwrap_or_default();
    for target in ids.iter().flat_map(|id| workspace.target(id, &[])) {
        watched.problem(&target);
    }
    watched.command(&args.command);
    for file in &args.solution {
        watched.path(file);
    }

    let is_own = |file: &Path| ids.iter().any(|id| workspace.is_solution(id, file));
    if args.judges_own() || args.solution.iter().any(|file| is_own(file)) {
        watched.path(&workspace.path("crates/core"));
        watched.path(&workspace.path("crates/solutions/src"));
    }
    if args.variant.is_some() {
        watched.path(&workspace.path("crates/solutions/examples"));
    }
}

fn judge_problems(workspace: &Workspace, args: &JudgeTask, report: &mut Report) -> Result<()> {
    let variant = args.variant.as_deref();
    let ids = variant::problems(workspace, &args.problems, variant)?;
    let mut own = None;
    if args.judges_own() {
        // A problem that lacks the variant is skipped here, and `judge_own` reports it.
        let targets: Vec<_> = ids
            .iter()
            .filter_map(|id| CargoTarget::find(workspace, id, variant).ok())
            .collect();
        own = Some(Solutions::build(workspace, &targets, args.profile())?);
    }
    let first = args.solution.first().map(PathBuf::as_path);
    let flags = [
        variant::flags(variant),
        solution_flags(first, &args.command),
    ]
    .concat();
    for id in &ids {
        match workspace.target(id, &flags) {
            Ok(mut target) => {
                target.sources.extend_from_slice(&args.solution);
                cli::with_report(
                    &target,
                    &workspace.cache,
                    report,
                    |context, report| match &own {
                        Some(own) => judge_own(workspace, args, id, own, context, report),
                        None => judge_others(workspace, args, id, context, report),
                    },
                );
            }
            Err(error) => report.fail(id, &error),
        }
        if report.is_over() {
            return Ok(());
        }
    }
    if args.problems.is_empty() && variant.is_none() {
        snapshot::report_orphaned_problems(workspace, &ids, report)?;
    }
    Ok(())
}

/// Judges the problem's default solution, or the variant that `--variant` names.
fn judge_own(
    workspace: &Workspace,
    args: &JudgeTask,
    id: &str,
    own: &Solutions,
    context: &mut Context,
    report: &mut Report,
) -> Result<()> {
    let variant = args.variant.as_deref();
    let solution = [own.solution(
        &CargoTarget::find(workspace, id, variant)?,
        context.needs_debug_build(),
    )?];
    // Only the release build of the default solution has snapshots.
    let mut has_snapshots = variant.is_none() && !args.flags.debug;
    if has_snapshots && context.problem.is_interactive() {
        let why = "is interactive, so it has no output to keep snapshots of";
        report.notice(&format!("{} {why}.\n", escape(id)), Status::Passed)?;
        has_snapshots = false;
    }
    if !has_snapshots {
        return cli::judge(context, &solution, None, report);
    }
    let snapshots = Snapshots::of(workspace, id)?;
    let observer = |case: &str, verdict, output: &Path| snapshots.observe(case, verdict, output);
    cli::judge(context, &solution, Some(&observer), report)?;
    let cases = context.inventory()?.cases.iter();
    let names = cases
        .filter(|case| case.plan.is_none())
        .map(|case| case.name.clone());
    snapshots.report(&Vec::from_iter(names), report)
}

/// Judges the files of `--solution`, or the command after `--`.
fn judge_others(
    workspace: &Workspace,
    args: &JudgeTask,
    id: &str,
    context: &mut Context,
    report: &mut Report,
) -> Result<()> {
    let solution_of = |file: &PathBuf| {
        cargo::solution(
            workspace,
            id,
            file,
            args.profile(),
            context.needs_debug_build(),
        )
    };
    let solutions = match &args.solution[..] {
        [] => vec![Solution::Command(args.command.clone())],
        files => files.iter().map(solution_of).collect::<Result<_>>()?,
    };
    cli::judge(context, &solutions, None, report)
}

/// The arguments that make `cargo xtask judge` judge this file or command, such as `--solution a.py`.
/// With neither, there are no arguments, which means the workspace's own solution.
pub fn solution_flags(solution: Option<&Path>, command: &[OsString]) -> Vec<OsString> {
    match solution {
        Some(file) => vec!["--solution".into(), file.into()],
        None if command.is_empty() => Vec::new(),
        None => [&["--".into()], command].concat(),
    }
}
