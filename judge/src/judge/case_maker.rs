//! The programs that are trusted to make cases: references and generators.

use crate::build::{Builder, Program};
use crate::cases::reader;
use crate::model::{Ending, Fault, Limits};
use crate::run::{Files, Run, Runner};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

const TIME: Duration = Duration::from_secs(60);

pub struct CaseMaker(Program);

impl CaseMaker {
    pub fn build(role: &str, source: &Path, builder: &Builder) -> Result<Self> {
        builder.build_tool(role, source).map(Self)
    }

    /// Makes a reference use `files` in place of the standard streams, as the problem asks.
    pub fn using(mut self, files: Files) -> Self {
        self.0.launch.files = files;
        self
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
    pub fn generate(
        &self,
        runner: &mut Runner,
        seed: u64,
        size: usize,
        output: &Path,
    ) -> Result<()> {
        let args = [seed.to_string().into(), size.to_string().into()];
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
        let Run {
            ending,
            stderr,
            lacks_output_file,
            ..
        } = self.0.run(runner, args, stdin, stdout, limits)?;
        let stderr = self.0.translate(&stderr);
        ensure!(
            ending == Ending::Exited(0),
            Fault::Tool {
                ending,
                limits,
                stderr
            }
        );
        let name = self.0.launch.files.output.as_deref().unwrap_or_default();
        ensure!(
            !lacks_output_file,
            "it made no {name}, where this problem wants the output"
        );
        Ok(())
    }
}

/// Fails if `reference` is `solution` under any name, since a program always agrees with itself.
pub fn ensure_independent(reference: &Path, solution: &Path) -> Result<()> {
    let real = reference.canonicalize().ok();
    ensure!(
        real.is_none() || real != solution.canonicalize().ok(),
        "the reference {} is the solution under test: expected outputs must come from another program",
        reference.display()
    );
    Ok(())
}
