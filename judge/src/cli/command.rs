//! The `stars-judge` command line.

use super::add::AddCommand;
use super::bundle::BundleCommand;
use super::fill::FillCommand;
use super::generate::GenerateCommand;
use super::grade::GradeCommand;
use super::judge::JudgeCommand;
use super::listen::ListenCommand;
use super::new::NewCommand;
use super::run::RunCommand;
use super::stress::StressCommand;
use super::trace::TraceCommand;
use super::verify::VerifyCommand;

use crate::build::precompile_wanted;
use crate::problem::lone_source;
use crate::report::{Status, terminal};
use crate::store::cache::Cache;
use anyhow::Result;
use clap::{CommandFactory, Parser};
use std::env;
use std::ffi::OsString;
use std::path::Path;

const USAGE: &str = "\
    stars-judge [DIR] [FILE... | -- COMMAND...] [OPTIONS]
       stars-judge VERB ...";

const AFTER_HELP: &str = "\
    Examples:
  stars-judge add                     paste a sample into this folder
  stars-judge                         judge this folder's only source
  stars-judge sum.cpp                 judge on the cases in sum/, or else beside it
  stars-judge cases/sum sum.py --time 1s --watch
  stars-judge cases/sum -- ruby sum.rb
  stars-judge sum class/*.py --csv marks.csv
  stars-judge bundle sum.cpp          make one file to submit
  stars-judge stress sum.cpp --shape 'n=1..1e5; a[n]=1..1e9'

Exit status: 0 all accepted, 1 any other verdict, 2 could not judge.";

/// Judge a program on a folder of cases, as an online judge would
#[derive(Parser)]
#[command(version, override_usage = USAGE, after_help = AFTER_HELP)]
#[command(args_conflicts_with_subcommands = true)]
#[command(subcommand_help_heading = "Verbs")]
struct JudgeCommandLine {
    #[command(subcommand)]
    verb: Option<Verb>,
    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
    #[command(flatten)]
    judge: JudgeCommand,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Start a source from your template, and show what the problem asks for
    New(NewCommand),
    /// Build a file as the judge does, and run it once on this terminal or pipe
    Run(RunCommand),
    /// Show the calls of a program's own functions on one case, as a tree
    Trace(Box<TraceCommand>),
    /// Grade what a class has handed in: a table of marks, and feedback for each student
    Grade(Box<GradeCommand>),
    /// Add one case, from options, a reference solution or a paste
    Add(AddCommand),
    /// Make every missing expected output with the reference, brute.* or an accepted submission
    Fill(FillCommand),
    /// Search for an input on which a solution fails, and save it as a case
    Stress(Box<StressCommand>),
    /// Print one input that fits the problem's shape
    Generate(GenerateCommand),
    /// Make one file to submit, from a C or C++ source and your own headers
    Bundle(Box<BundleCommand>),
    /// Receive problems from the Competitive Companion browser extension
    Listen(ListenCommand),
    /// Check that every input is legal, and that each of the problem's solutions gets its declared verdict
    Verify(Box<VerifyCommand>),
}

/// Does what `stars-judge` does with this process's arguments.
pub fn main() -> Result<Status> {
    let args = JudgeCommandLine::parse_from(words());
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(
            shell,
            &mut JudgeCommandLine::command(),
            "stars-judge",
            &mut script,
        );
        terminal::say(&String::from_utf8_lossy(&script))?;
        return Ok(Status::Passed);
    }
    if env::args_os().len() == 1 && lone_source()?.is_none() {
        terminal::tell(&JudgeCommandLine::command().render_help().to_string());
        return Ok(Status::Broken);
    }
    let cache = &Cache::of_user()?;
    let status = match args.verb {
        None => args.judge.run(cache),
        Some(Verb::New(command)) => command.run(cache),
        Some(Verb::Run(command)) => command.run(cache),
        Some(Verb::Trace(command)) => command.run(cache),
        Some(Verb::Grade(command)) => command.run(cache),
        Some(Verb::Add(command)) => command.run(cache),
        Some(Verb::Fill(command)) => command.run(cache),
        Some(Verb::Stress(command)) => command.run(cache),
        Some(Verb::Generate(command)) => command.run(cache),
        Some(Verb::Bundle(command)) => command.run(cache),
        Some(Verb::Listen(command)) => command.run(cache),
        Some(Verb::Verify(command)) => command.run(cache),
    };
    precompile_wanted(cache);
    status
}

/// The arguments. A first word that is a folder is DIR, so a folder `add` becomes `./add`.
fn words() -> Vec<OsString> {
    let mut words: Vec<_> = env::args_os().collect();
    if let Some(first) = words.get_mut(1)
        && (first == "help"
            || JudgeCommandLine::command()
                .find_subcommand(&*first)
                .is_some())
        && Path::new(first).is_dir()
    {
        *first = Path::new(".").join(&*first).into();
    }
    words
}
