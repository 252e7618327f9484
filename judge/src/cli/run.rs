//! `stars-judge run`

use super::build::BuildArgs;
use crate::build::{Builder, Flavour, Program};
use crate::judge::default_limits;
use crate::language::trace;
use crate::model::{Crash, Ending};
use crate::report::{Status, terminal, verbs};
use crate::run;
use crate::store::cache::Cache;
use crate::text;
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
        let (ending, crash) = match program.flavour {
            Flavour::Debug => run_checked(&program, limits.stack)?,
            _ => (run::attached(&program.launch, limits.stack, None)?, None),
        };
        if ending == Ending::Exited(0) {
            return Ok(Status::Passed);
        }
        verbs::crashed(ending, &limits, crash.as_ref());
        Ok(Status::Failed)
    }
}

/// Passes standard error on as it comes, but for a sanitizer's dump, which becomes a crash.
fn run_checked(program: &Program, stack: u64) -> Result<(Ending, Option<Crash>)> {
    const KEPT: usize = 256 * 1024;
    let (mut stderr, mut dump) = (String::new(), String::new());
    let mut listener = |line: &str| {
        if dump.is_empty() && !trace::starts_dump(line) {
            verbs::said(&program.translate(line));
            stderr += line;
            if stderr.len() > 2 * KEPT {
                stderr = text::tail(&stderr, KEPT).into();
            }
        } else if dump.len() < KEPT {
            dump += line;
        }
    };
    let ending = run::attached(&program.launch, stack, Some(&mut listener))?;
    let crash = program.crash(&(stderr + &dump)).map(|(crash, _)| crash);
    if crash.is_none() || ending == Ending::Exited(0) {
        verbs::said(&dump);
    }
    Ok((ending, crash))
}
