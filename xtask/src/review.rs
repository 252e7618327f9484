//! `cargo xtask review`

use crate::workspace::Workspace;
use crate::{snapshot, store};
use anyhow::{Result, ensure};
use stars_judge::Status;
use stars_judge::terminal::say;
use std::io;

#[derive(clap::Args)]
pub struct Args {
    /// Accept every pending snapshot
    #[arg(long, conflicts_with = "reject")]
    accept: bool,
    /// Reject every pending snapshot
    #[arg(long)]
    reject: bool,
}

enum Decision {
    Accept,
    Reject,
    Skip,
    Quit,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let pending = snapshot::files(&workspace.snapshots(), ".snap.new");
    if pending.is_empty() {
        say("No snapshots are pending.\n")?;
        return Ok(Status::Passed);
    }
    let (mut accepted, mut rejected) = (0, 0);
    for file in &pending {
        let decision = match (args.accept, args.reject) {
            (true, _) => Decision::Accept,
            (_, true) => Decision::Reject,
            _ => ask(&snapshot::pending_diff(file))?,
        };
        match decision {
            Decision::Accept => snapshot::accept(file).map(|()| accepted += 1)?,
            Decision::Reject => store::remove(file).map(|()| rejected += 1)?,
            Decision::Skip => {}
            Decision::Quit => break,
        }
    }
    let left = pending.len() - accepted - rejected;
    say(&format!(
        "{accepted} accepted, {rejected} rejected, {left} still pending.\n"
    ))?;
    Ok(Status::Passed)
}

fn ask(diff: &str) -> Result<Decision> {
    say(diff)?;
    loop {
        say("[a]ccept, [r]eject, [s]kip or [q]uit? ")?;
        let mut answer = String::new();
        let length = io::stdin().read_line(&mut answer)?;
        say("\n")?;
        ensure!(
            length > 0,
            "no answer came, so the rest stay pending: --accept or --reject takes all"
        );
        // The Hangul letters are the same keys with a Korean input method left on.
        return Ok(match answer.trim().to_lowercase().as_str() {
            "a" | "accept" | "y" | "yes" | "ㅁ" => Decision::Accept,
            "r" | "reject" | "n" | "no" | "ㄱ" => Decision::Reject,
            "s" | "skip" | "ㄴ" => Decision::Skip,
            "q" | "quit" | "ㅂ" => Decision::Quit,
            _ => continue,
        });
    }
}
