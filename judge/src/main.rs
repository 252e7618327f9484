//! The `stars-judge` command: one problem's folder, anywhere.

use anyhow::Result;
use clap::{CommandFactory, Parser};
use stars_judge::internal::terminal;
use stars_judge::{Cache, Judge, Options, Problem, Program, Report, Status};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const AFTER_HELP: &str = "\
Examples:
  stars-judge cases/sum sum.cpp
  stars-judge cases/sum sum.py --time 1s --watch
  stars-judge cases/sum -- ruby sum.rb

Exit status: 0 all accepted, 1 any other verdict, 2 could not judge.";

/// Judge a program on a folder of cases, as an online judge would
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, arg_required_else_help = true)]
#[command(override_usage = "stars-judge DIR (FILE | -- COMMAND...) [OPTIONS]")]
struct Args {
    /// The problem's folder: NAME.in with NAME.out, and an optional problem.toml
    #[arg(required_unless_present = "completions")]
    dir: Option<PathBuf>,
    /// A source file in Rust, C, C++, Java, Python or JavaScript
    #[arg(required_unless_present_any = ["command", "completions"])]
    file: Option<PathBuf>,
    /// Any other program, with its arguments
    #[arg(last = true, conflicts_with = "file")]
    command: Vec<OsString>,
    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    stars_judge::main(|| {
        let args = Args::parse();
        if let Some(shell) = args.completions {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "stars-judge", &mut script);
            terminal::say(&String::from_utf8_lossy(&script))?;
            return Ok(Status::Passed);
        }
        let dir = args.dir.clone().unwrap_or_default();
        let cache = Cache::of_user()?;
        let sources = || {
            let mut paths = Problem::sources(&dir);
            paths.extend(Program::sources(args.file.as_deref(), &args.command));
            paths
        };
        stars_judge::internal::watch(&args.options, &cache, sources, || {
            let mut report = Report::new(&args.options);
            if let Err(error) = judge(&args, &dir, &cache, &mut report) {
                report.fail(&Problem::id_of(&dir), &error);
            }
            report.finish()
        })
    })
}

fn judge(args: &Args, dir: &Path, cache: &Cache, report: &mut Report) -> Result<()> {
    let problem = Problem::open(dir)?;
    let cases = problem.cases()?;
    let judge = Judge::new(&problem, &args.options, cache)?;
    let mut invocation = vec!["stars-judge".into(), dir.into()];
    let build = match &args.file {
        Some(file) => {
            invocation.push(file.into());
            stars_judge::Builder::new(cache)
                .observed_by(&terminal::progress)
                .build(file)?
        }
        None => {
            invocation.push("--".into());
            invocation.extend_from_slice(&args.command);
            Ok(Program::command(&args.command)?)
        }
    };
    report.add(
        judge.run_observed(&build, &cases, &terminal::progress)?,
        &invocation,
    )
}
