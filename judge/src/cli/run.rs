//! `stars-judge run`

use super::build::BuildArgs;
use super::problem_of;
use crate::build::{Builder, Flavour, Program};
use crate::language::trace;
use crate::model::{Crash, Note};
use crate::problem::{Problem, Spec, implied_problem};
use crate::report::{Status, verbs};
use crate::settings::Settings;
use crate::store::cache::Cache;
use anyhow::Result;
use stars_base::text;
use stars_run::Ending;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Command {
    /// A source file
    file: PathBuf,
    #[command(flatten)]
    build: BuildArgs,
}

impl Command {
    pub fn run(&self, cache: &Cache) -> Result<Status> {
        let spec = self.spec(cache);
        let builder = Builder::new(cache);
        let program = match self
            .build
            .apply(builder)?
            .for_problem(&spec)
            .build(&self.file)?
        {
            Ok(program) => program,
            Err(error) => {
                verbs::did_not_compile(&error);
                return Ok(Status::Failed);
            }
        };
        verbs::notes(&program.notes);
        let limits = spec.limits(program.language, 0);
        let (ending, crash) = match program.flavour {
            Flavour::Debug => run_checked(&program, limits.stack)?,
            _ => (
                stars_run::attached(&program.launch, limits.stack, None)?,
                None,
            ),
        };
        if ending == Ending::Exited(0) {
            return Ok(Status::Passed);
        }
        verbs::crashed(ending, &limits, crash.as_ref());
        Ok(Status::Failed)
    }

    /// The rules of the problem that the file would be judged on, for its site and its memory limit.
    fn spec(&self, cache: &Cache) -> Spec {
        let problem = problem_or_defaults(&self.file, cache);
        let mut flags = Settings::default().flags;
        flags.site = self.build.site;
        problem.spec_with(&flags)
    }
}

/// The problem that `file` would be judged on, for a verb that needs no cases. It works where judging would ask for DIR
/// or refuse the problem.
pub fn problem_or_defaults(file: &Path, cache: &Cache) -> Problem {
    let beside = file.parent().filter(|dir| *dir != "" && dir.is_dir());
    let opened = match problem_of(file) {
        Ok(_) => implied_problem(file, cache),
        Err(_) => Problem::open_settings(beside.unwrap_or(".".as_ref())),
    };
    opened.unwrap_or_else(|error| {
        verbs::notes(&[Note::ProblemNotRead(format!("{error:#}"))]);
        Problem::without_settings(".".as_ref())
    })
}

/// Runs a debug build. Its standard error is shown as it comes, except for a sanitizer's report, which is returned as a crash.
fn run_checked(program: &Program, stack: u64) -> Result<(Ending, Option<Crash>)> {
    const KEPT: usize = 256 * 1024;
    let mut stderr = String::new();
    let mut dump = String::new();
    let mut listener = |line: &str| {
        if dump.is_empty() && !trace::starts_dump(line) {
            verbs::relay_stderr(&program.translate(line));
            stderr += line;
            if stderr.len() > 2 * KEPT {
                stderr = text::tail(&stderr, KEPT).into();
            }
        } else if dump.len() < KEPT {
            dump += line;
        }
    };
    let ending = stars_run::attached(&program.launch, stack, Some(&mut listener))?;
    let crash = program.crash(&(stderr + &dump)).map(|(crash, _)| crash);
    if crash.is_none() || ending == Ending::Exited(0) {
        verbs::relay_stderr(&dump);
    }
    Ok((ending, crash))
}
