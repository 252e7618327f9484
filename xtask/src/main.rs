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
enum Verb {
    /// Build the solutions and judge them on their cases
    Judge(judge::Args),
    /// Show each pending snapshot's diff, and accept or reject it
    Review(review::Args),
    /// Make a single file to submit for each problem, and check that it compiles and passes
    Bundle(bundle::Args),
    /// Start a problem: make its folder in cases/, and a solution from a template
    New(new::Args),
    /// Start the problems that the Competitive Companion browser extension sends
    Listen(stars_judge::cli::ListenArgs),
    /// Add a case, or make missing expected outputs
    #[command(subcommand)]
    Case(case::Args),
    /// Search for an input on which a solution and the reference disagree
    Stress(stress::Args),
    /// Check that each of a problem's submissions gets the verdict that its folder declares
    Verify(verify::Args),
    /// Measure the solutions and the judge against their targets
    Bench(bench::BenchArgs),
    /// Run what CI runs: rustfmt's check, clippy and the tests
    Ci,
}

fn main() -> ExitCode {
    stars_judge::main(|| {
        let verb = Verb::parse();
        let workspace = &Workspace::find()?;
        match verb {
            Verb::Judge(args) => judge::run(workspace, &args),
            Verb::Review(args) => review::run(workspace, &args),
            Verb::Bundle(args) => bundle::run(workspace, &args),
            Verb::New(args) => new::run(workspace, &args),
            Verb::Listen(args) => listen::run(workspace, &args),
            Verb::Case(args) => case::run(workspace, &args),
            Verb::Stress(args) => stress::run(workspace, args),
            Verb::Verify(args) => verify::run(workspace, &args),
            Verb::Bench(args) => bench::run(workspace, &args),
            Verb::Ci => ci::run(workspace),
        }
    })
}
