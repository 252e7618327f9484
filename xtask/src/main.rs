//! `cargo xtask`: the workspace's commands. Each verb has a module of its own.

mod bench;
mod bundle;
mod case;
mod ci;
mod judge;
mod listen;
mod new;
mod review;
mod stress;
mod verify;

mod cargo;
mod snapshot;
mod variant;
mod workspace;

use clap::Parser;
use stars_judge::store;
use std::process::ExitCode;
use workspace::Workspace;

/// Judge, add cases to, and submit the solutions in this workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
#[command(
    after_help = "Exit status: 0 all is well, 1 a verdict other than AC or a changed \
        snapshot, 2 the command could not do its job."
)]
enum Task {
    /// Build the solutions and judge them on their cases
    Judge(judge::JudgeTask),
    /// Show each pending snapshot's diff, and accept or reject it
    Review(review::ReviewTask),
    /// Make a single file to submit for each problem, and check that it compiles and passes
    Bundle(bundle::BundleTask),
    /// Start a problem: make its folder in cases/, and a solution from a template
    New(new::NewTask),
    /// Start the problems that the Competitive Companion browser extension sends
    Listen(stars_judge::cli::ListenArgs),
    /// Add a case, or make missing expected outputs
    #[command(subcommand)]
    Case(case::CaseTask),
    /// Search for an input on which a solution and the reference disagree
    Stress(stress::StressTask),
    /// Check that each of a problem's submissions gets the verdict that its folder declares
    Verify(verify::VerifyTask),
    /// Measure the solutions and the judge against their targets
    Bench(bench::BenchArgs),
    /// Run what CI runs: rustfmt's check, clippy and the tests
    Ci,
}

fn main() -> ExitCode {
    stars_judge::main(|| {
        let verb = Task::parse();
        let workspace = &Workspace::find()?;
        match verb {
            Task::Judge(args) => judge::run(workspace, &args),
            Task::Review(args) => review::run(workspace, &args),
            Task::Bundle(args) => bundle::run(workspace, &args),
            Task::New(args) => new::run(workspace, &args),
            Task::Listen(args) => listen::run(workspace, &args),
            Task::Case(args) => case::run(workspace, &args),
            Task::Stress(args) => stress::run(workspace, args),
            Task::Verify(args) => verify::run(workspace, &args),
            Task::Bench(args) => bench::run(workspace, &args),
            Task::Ci => ci::run(workspace),
        }
    })
}
