//! `stars-judge run`

use super::build::BuildArgs;
use crate::build::Builder;
use crate::judge::default_limits;
use crate::model::Ending;
use crate::report::{Status, terminal, verbs};
use crate::run;
use crate::store::cache::Cache;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Command {
    /// A source file
    file: PathBuf,
    #[command(flatten)]
    build: BuildArgs,
}

impl Command {
    pub fn run(&self, cache: &Cache) -> Result<Status> {
        let builder = Builder::new(cache).observed_by(&terminal::progress);
        let program = match self.build.apply(builder)?.build(&self.file)? {
            Ok(program) => program,
            Err(error) => {
                verbs::did_not_compile(&error);
                return Ok(Status::Failed);
            }
        };
        verbs::notes(&program.notes);
        let limits = default_limits(program.language);
        let ending = run::attached(&program.launch.command, limits.stack)?;
        if ending == Ending::Exited(0) {
            return Ok(Status::Passed);
        }
        verbs::crashed(ending, &limits);
        Ok(Status::Failed)
    }
}
