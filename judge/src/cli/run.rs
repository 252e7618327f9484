//! `stars-judge run`

use super::{target, with_context};
use crate::build::{Flavour, Program};
use crate::cases::reader;
use crate::flags::{BuildFlags, ContainFlags, Flags};
use crate::judge::Context;
use crate::language::trace;
use crate::model::Crash;
use crate::problem::Fallback;
use crate::report::{Status, verbs};
use crate::store::cache::Cache;
use anyhow::Result;
use stars_base::{scratch::Scratch, text};
use stars_run::Ending;
use std::path::{Path, PathBuf};
use std::slice;

#[derive(clap::Args)]
pub struct RunCommand {
    /// A source file
    file: PathBuf,
    /// Give it the input of this case of its problem
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    build: BuildFlags,
    /// Build with sanitizers and checks
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    containment: ContainFlags,
}

impl RunCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let mut target = target(None, slice::from_ref(&self.file));
        let scratch = Scratch::new()?;
        let input = self.case.is_some().then(|| scratch.path().join("input"));
        match &input {
            Some(input) => {
                // The programs that make a case are contained, although the user's own is not.
                let mut flags = Flags::from(self.containment);
                flags.case = Vec::from_iter(self.case);
                let case = Context::open(&target, &flags, cache)?.only_case()?;
                reader::copy_clean(&case.input, input)?;
            }
            None => target.fallback = Fallback::Defaults,
        }
        let mut flags = Flags::from(ContainFlags {
            no_contain: !self.containment.contain,
            ..self.containment
        });
        (flags.rules.build, flags.debug) = (self.build, self.debug);
        with_context(&target, &flags, cache, |context| {
            run(context, &self.file, input.as_deref())
        })
    }
}

fn run(context: &Context, source: &Path, input: Option<&Path>) -> Result<Status> {
    let build = context.builder().without_site_rules().build(source)?;
    let status = verbs::built(&context.diagnostics, &build);
    let Ok(mut program) = build else {
        return Ok(status);
    };
    if input.is_some() {
        program.launch.files = context.spec.files();
    }
    let limits = context.spec.limits(program.language, 0);
    let output = input.map(|input| input.with_file_name("output"));
    let case = input.zip(output.as_deref()).map(<[_; 2]>::from);
    let (ending, crash) = match program.flavour {
        Flavour::Debug => run_checked(&program, limits.stack, case)?,
        _ => (
            stars_run::attached(&program.launch, limits.stack, case, None)?,
            None,
        ),
    };
    output
        .filter(|file| file.exists())
        .map(|file| verbs::relay_output(&file))
        .transpose()?;
    if ending == Ending::Exited(0) {
        return Ok(Status::Passed);
    }
    verbs::crashed(ending, &limits, crash.as_ref());
    Ok(Status::Failed)
}

/// Runs a debug build. Its standard error is shown as it comes, except for a sanitizer's report, which is returned as a crash.
fn run_checked(
    program: &Program,
    stack: u64,
    case: Option<[&Path; 2]>,
) -> Result<(Ending, Option<Crash>)> {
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
    let ending = stars_run::attached(&program.launch, stack, case, Some(&mut listener))?;
    let crash = program.crash(&(stderr + &dump)).map(|(crash, _)| crash);
    if crash.is_none() || ending == Ending::Exited(0) {
        verbs::relay_stderr(&dump);
    }
    Ok((ending, crash))
}
