//! `stars-judge verify`

use super::{JudgeArgs, Subject, Watched};
use crate::problem::Problem;
use crate::report::Status;
use crate::store::cache::Cache;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Command {
    /// The problem: a folder, a package or a zip
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    args: JudgeArgs,
}

impl Command {
    pub fn run(&self, cache: &Cache) -> Result<Status> {
        let watched = |watched: &mut Watched| {
            watched.problem(&self.dir);
            let submissions = Problem::open(&self.dir).and_then(|problem| problem.submissions());
            for submission in submissions.unwrap_or_default() {
                watched.source(&submission.source);
            }
        };
        self.args.rounds(cache, watched, |report| {
            let subject = Problem::open_any(&self.dir, cache)
                .map(|problem| Subject::new(problem, cache, Vec::new()));
            if let Err(error) = subject.and_then(|subject| self.args.verify(&subject, report)) {
                report.fail(&Problem::id_of(&self.dir), &error);
            }
        })
    }
}
