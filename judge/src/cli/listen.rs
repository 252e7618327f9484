//! `stars-judge listen`

use super::target;
use crate::build::{Background, want_header_for};
use crate::flags::Flags;
use crate::judge::Context;
use crate::language::Language;
use crate::problem::Message;
use crate::report::{Status, listening, terminal};
use crate::site::Site;
use crate::store::cache::Cache;
use crate::tasks::listen::{self, Server};
use crate::tasks::template::{SourceTemplate, users_templates};
use anyhow::{Context as _, Result, ensure};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ListenCommand {
    /// Where the problems' folders go [default: the current folder]
    dir: Option<PathBuf>,
    /// Also make PROBLEM.EXT in this language, from your template or ours [default: that of your only template]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    #[command(flatten)]
    args: ListenArgs,
}

impl ListenCommand {
    pub fn run(&self, cache: &Cache) -> Result<Status> {
        let dir = self.dir.clone().unwrap_or_default();
        let Some(template) = self.template()? else {
            return self.args.run(&dir, |id, _| {
                Ok(target(Some(dir.join(id)), &[]).judge_command)
            });
        };
        // The header is precompiled while the user clicks or reads the statement.
        let idle = Background::default();
        let precompile = |site| {
            want_header_for(template.language, &template.content, site, cache);
            idle.precompile_wanted(cache);
        };
        if self.args.once {
            precompile(Site::default());
        }
        self.args.run(&dir, |id, message| {
            let source = template.source_for(&dir.join(id));
            if template.write(&source, &message.name, &message.url)? {
                listening::made(&source)?;
            }
            if !self.args.once {
                let context =
                    Context::open(&target(Some(dir.join(id)), &[]), &Flags::default(), cache)?;
                precompile(context.spec.site.value);
            }
            template.judge_command(None, &source)
        })
    }

    fn template(&self) -> Result<Option<SourceTemplate>> {
        if let Some(name) = &self.language {
            return SourceTemplate::of(Language::named(name)?).map(Some);
        }
        match &users_templates()?[..] {
            [] => Ok(None),
            [only] => SourceTemplate::read(only, Language::of(only)?).map(Some),
            several => {
                listening::several_templates(several);
                Ok(None)
            }
        }
    }
}

/// The flags of receiving problems from the Competitive Companion extension.
#[derive(clap::Args)]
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
    /// Gives each problem a folder in `dir`. `prepare` then gets that name and the problem, and returns the command that judges it.
    pub fn run(
        &self,
        dir: &Path,
        prepare: impl Fn(&str, &Message) -> Result<Vec<OsString>>,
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
                Err(rejection) => {
                    listening::refused(&rejection);
                    continue;
                }
            };
            let stored = listen::store(dir, &message).and_then(|received| {
                listening::received(&message, &received, &prepare(&received.id, &message)?)
            });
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
