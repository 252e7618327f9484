//! `stars-judge listen`

use super::invocation;
use crate::report::{Status, listening, terminal};
use crate::tasks::listen::{self, Server};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Command {
    /// Where the problems' folders go [default: the current folder]
    dir: Option<PathBuf>,
    #[command(flatten)]
    args: ListenArgs,
}

impl Command {
    pub fn run(&self) -> Result<Status> {
        let dir = self.dir.clone().unwrap_or_default();
        self.args.run(&dir, |id| {
            Ok(invocation(Some(&dir.join(id)), &["FILE".into()]))
        })
    }
}

/// The flags of receiving problems from the Competitive Companion extension.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct ListenArgs {
    /// Listen on this port alone [default: the first free one that the extension sends to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

impl ListenArgs {
    /// Gives each problem a folder in `dir`. `prepare` then gets its name, and returns the command that judges it.
    pub fn run(
        &self,
        dir: &Path,
        prepare: impl Fn(&str) -> Result<Vec<OsString>>,
    ) -> Result<Status> {
        let dir = if dir == "" { Path::new(".") } else { dir };
        ensure!(
            dir.is_dir() || !dir.exists(),
            "{} is not a folder",
            dir.display()
        );
        let server = Server::start(self.port)?;
        listening::started(server.port, dir)?;
        let mut status = Status::Passed;
        let mut counts = HashMap::new();
        for arrival in server.arrivals {
            let (message, client) = match arrival {
                Ok(arrival) => arrival,
                Err(refusal) => {
                    listening::refused(&refusal);
                    continue;
                }
            };
            let stored = listen::store(dir, &message)
                .and_then(|received| listening::received(&received, &prepare(&received.id)?));
            let is_stored = stored.is_ok();
            if let Err(error) = stored.with_context(|| format!("cannot store {}", message.url)) {
                terminal::error(&error);
                status = Status::Broken;
            }
            client.answer(is_stored);
            let is_last = message.contest.is_none_or(|contest| {
                let count = counts.entry(contest.id).or_insert(0);
                *count += 1;
                *count >= contest.size
            });
            if self.once && is_last {
                break;
            }
        }
        Ok(status)
    }
}
