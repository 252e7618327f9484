//! The programs that are trusted to make cases: references and generators.

use super::{Author, Context};
use crate::build::Program;
use crate::cases::reader;
use crate::model::Fault;
use anyhow::{Result, ensure};
use stars_run::{Ending, Limits, Runner};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a generator may run, and a reference unless it is given another time.
pub const TIME: Duration = Duration::from_secs(60);

/// How long a reference that may be a brute force gets for an input, unless the time limit is longer.
pub const BRUTE_TIME: Duration = Duration::from_secs(4);

/// Whether `error` is that of a reference which ran out of time or memory.
pub fn is_too_slow(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Fault::Tool {
            ending: Ending::Exceeded(_),
            ..
        })
    )
}

pub struct CaseMaker {
    pub source: PathBuf,
    pub program: Program,
}

impl CaseMaker {
    pub fn generator(context: &Context, source: &Path, author: Author) -> Result<Self> {
        Ok(Self {
            source: source.into(),
            program: context
                .builder_for(author)?
                .build_tool_with_data("generator", source)?,
        })
    }

    /// A reference. It uses files in place of the standard streams if the problem asks for that.
    pub fn reference(context: &Context, source: &Path, author: Author) -> Result<Self> {
        let mut program = context
            .builder_for(author)?
            .build_tool("reference", source)?;
        program.launch.files = context.spec.files();
        Ok(Self {
            source: source.into(),
            program,
        })
    }

    /// Runs a reference on the case file `input`.
    pub fn answer(&self, runner: &mut Runner, input: &Path, output: &Path) -> Result<()> {
        self.answer_within(runner, input, output, TIME)
    }

    /// Like `answer`, for a reference that only gets so much `time`.
    pub fn answer_within(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        time: Duration,
    ) -> Result<()> {
        let copy = runner.file(".input");
        reader::copy_clean(input, &copy)?;
        self.capture(runner, &[], Some(&copy), output, time)
    }

    /// Runs a generator.
    pub fn generate(&self, runner: &mut Runner, args: &[String], output: &Path) -> Result<()> {
        let args = Vec::from_iter(args.iter().map(OsString::from));
        self.capture(runner, &args, None, output, TIME)
    }

    fn capture(
        &self,
        runner: &mut Runner,
        args: &[OsString],
        stdin: Option<&Path>,
        stdout: &Path,
        time: Duration,
    ) -> Result<()> {
        let limits = Limits::for_tool(time);
        let run = self.program.run(runner, args, stdin, stdout, limits)?;
        let (ending, stderr) = (run.ending, run.stderr);
        ensure!(
            ending == Ending::Exited(0),
            Fault::Tool {
                ending,
                limits,
                stderr
            }
        );
        if let Some(name) = &self.program.launch.files.output {
            ensure!(
                !run.lacks_output_file,
                "it made no {name}, where this problem wants the output"
            );
        }
        Ok(())
    }
}
