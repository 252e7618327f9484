//! `cargo xtask review`

use crate::snapshot::SnapshotFiles;
use crate::store;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use stars_judge::terminal::{self, say, show};
use stars_judge::{Status, Verdict};
use std::io;

#[derive(clap::Args)]
pub struct ReviewTask {
    /// Problems to review: names of folders in cases/, or . from inside one [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Accept every pending snapshot whose verdict is AC
    #[arg(long, conflicts_with = "reject")]
    accept: bool,
    /// Reject every pending snapshot
    #[arg(long)]
    reject: bool,
}

#[derive(Clone, Copy)]
enum Decision {
    Accept,
    /// Accept this snapshot and all the later ones, except those that are not AC.
    AcceptTheRest,
    Reject,
    Skip,
    Quit,
}

pub fn run(workspace: &Workspace, args: &ReviewTask) -> Result<Status> {
    let pending = pending(workspace, &args.problems)?;
    if pending.is_empty() {
        say("No snapshots are pending.\n")?;
        return Ok(Status::Passed);
    }
    let mut decision_for_all = if args.accept {
        Some(Decision::AcceptTheRest)
    } else if args.reject {
        Some(Decision::Reject)
    } else {
        None
    };
    let mut accepted = 0;
    let mut rejected = 0;
    let mut not_ac = Vec::new();
    let mut status = Status::Passed;
    for (number, files) in (1..).zip(&pending) {
        let decision = match decision_for_all {
            Some(decision) => decision,
            None => ask(files, &format!("{number} of {}", pending.len()))?,
        };
        if let Decision::AcceptTheRest = decision {
            decision_for_all = Some(decision);
            if let Some(verdict) = failing_verdict(files) {
                not_ac.push(format!("  {verdict:3}  {}\n", show(&files.pending)));
                continue;
            }
        }
        match decision {
            Decision::Accept | Decision::AcceptTheRest => match files.accept() {
                Ok(()) => accepted += 1,
                Err(error) => {
                    terminal::error(&error);
                    status = Status::Broken;
                }
            },
            Decision::Reject => {
                store::remove(&files.pending)?;
                rejected += 1;
            }
            Decision::Skip => {}
            Decision::Quit => break,
        }
    }
    let left = pending.len() - accepted - rejected;
    say(&format!(
        "{accepted} accepted, {rejected} rejected, {left} still pending.\n"
    ))?;
    if !not_ac.is_empty() {
        say(&format!(
            "Not accepted, since the verdict is not AC:\n{}\
             Fix the solution or the case, and judge again. To accept a wrong output anyway,\n\
             run `cargo xtask review` and answer `a` to it.\n",
            not_ac.concat()
        ))?;
        status = status.max(Status::Failed);
    }
    Ok(status)
}

/// The pending snapshots of the problems that were `named`, or else all of them.
fn pending(workspace: &Workspace, named: &[String]) -> Result<Vec<SnapshotFiles>> {
    let dir = workspace.snapshots();
    if named.is_empty() {
        return Ok(SnapshotFiles::pending_in(workspace, &dir));
    }
    let mut pending = Vec::new();
    for id in workspace.ids(named)? {
        workspace.ensure_known(&id)?;
        pending.extend(SnapshotFiles::pending_in(workspace, &dir.join(id)));
    }
    Ok(pending)
}

/// The pending snapshot's verdict, if it has one and that is not AC.
fn failing_verdict(files: &SnapshotFiles) -> Option<String> {
    let verdict = files.pending_verdict()?;
    (verdict != Verdict::Accepted.to_string()).then_some(verdict)
}

/// Shows a snapshot's verdict and diff under `position`, such as "3 of 13", and reads the user's decision.
fn ask(files: &SnapshotFiles, position: &str) -> Result<Decision> {
    let shown = match files.pending_text() {
        Ok(new) => files.diff(&new)?.join("\n"),
        Err(damage) => damage.to_string(),
    };
    let heading = match files.pending_verdict() {
        Some(verdict) => format!("{position}, verdict {verdict}"),
        None => position.into(),
    };
    say(&format!("{heading}\n{shown}\n"))?;
    // A long diff pushes the heading off the screen, so the question repeats a failing verdict.
    let accept = match failing_verdict(files) {
        Some(verdict) => format!("{verdict}: [a]ccept anyway"),
        None => "[a]ccept".into(),
    };
    loop {
        say(&format!(
            "{accept}, [r]eject, [s]kip, accept a[l]l that are AC, or [q]uit? "
        ))?;
        let mut answer = String::new();
        let length = io::stdin().read_line(&mut answer)?;
        say("\n")?;
        ensure!(
            length > 0,
            "no answer came, so the rest stay pending: --accept and --reject ask nothing"
        );
        // The Hangul letters are what those keys type when a Korean input method is on.
        return Ok(match answer.trim().to_lowercase().as_str() {
            "a" | "accept" | "y" | "yes" | "ㅁ" => Decision::Accept,
            "l" | "all" | "ㅣ" => Decision::AcceptTheRest,
            "r" | "reject" | "n" | "no" | "ㄱ" => Decision::Reject,
            "s" | "skip" | "ㄴ" => Decision::Skip,
            "q" | "quit" | "ㅂ" => Decision::Quit,
            _ => continue,
        });
    }
}
