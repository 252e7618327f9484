//! The programs that are trusted to make cases: references and generators.

use crate::build::{Builder, Program};
use crate::cases::reader;
use crate::model::{Fault, Note};
use crate::problem::Spec;
use anyhow::{Result, bail, ensure};
use stars_run::{Ending, Files, Limits, Run, Runner};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a generator may run, and a reference unless it is given another time.
pub const TIME: Duration = Duration::from_secs(60);

pub struct CaseMaker {
    pub source: PathBuf,
    pub program: Program,
}

impl CaseMaker {
    pub fn generator(source: &Path, builder: &Builder) -> Result<Self> {
        Ok(Self {
            source: source.into(),
            program: builder.build_tool_with_data("generator", source)?,
        })
    }

    /// A reference that uses `files` in place of the standard streams, as the problem asks.
    pub fn reference(source: &Path, files: Files, builder: &Builder) -> Result<Self> {
        let mut program = builder.build_tool("reference", source)?;
        program.launch.files = files;
        Ok(Self {
            source: source.into(),
            program,
        })
    }

    /// The first of `sources` whose language this machine has, as the reference of the problem that has `spec`.
    /// The notes name those that were passed over.
    pub fn first_reference(
        sources: &[PathBuf],
        spec: &Spec,
        builder: &Builder,
    ) -> Result<(Self, Vec<Note>)> {
        let mut skipped = Vec::new();
        for source in sources {
            let why = if spec.dialects.knows_language(source) {
                match Self::reference(source, spec.files(), builder) {
                    Ok(reference) => {
                        return Ok((
                            reference,
                            Vec::from_iter(skipped.into_iter().map(Note::ReferenceSkipped)),
                        ));
                    }
                    Err(error) => missing_language(error)?,
                }
            } else {
                "the judge does not know its language".into()
            };
            skipped.push(format!("{}: {why}", source.display()));
        }
        bail!(
            "no reference can run here, so the answers cannot be made\n{}",
            skipped.join("\n")
        )
    }

    /// Makes it run contained if that `is_wanted`, and this machine can do it.
    pub fn contained_if(self, is_wanted: bool) -> Self {
        Self {
            program: self.program.contained_if(is_wanted),
            ..self
        }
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
        let Run {
            ending,
            stderr,
            lacks_output_file,
            ..
        } = self.program.run(runner, args, stdin, stdout, limits)?;
        let stderr = self.program.translate(&stderr);
        ensure!(
            ending == Ending::Exited(0),
            Fault::Tool {
                ending,
                limits,
                stderr
            }
        );
        let name = self
            .program
            .launch
            .files
            .output
            .as_deref()
            .unwrap_or_default();
        ensure!(
            !lacks_output_file,
            "it made no {name}, where this problem wants the output"
        );
        Ok(())
    }
}

/// The reason, if a build failed since its language is not installed or does not work. Any other error is passed on.
fn missing_language(error: anyhow::Error) -> Result<String> {
    match error.downcast_ref() {
        Some(fault @ (Fault::NotInstalled { .. } | Fault::Toolchain { .. })) => {
            Ok(fault.to_string())
        }
        _ => Err(error),
    }
}

/// Fails if `reference` is `solution` under any name, since a program always agrees with itself.
pub fn ensure_independent(reference: &Path, solution: &Path) -> Result<()> {
    ensure!(
        !same_file::is_same_file(reference, solution).unwrap_or(false),
        "the reference {} is the solution under test: expected outputs must come from another program",
        reference.display()
    );
    Ok(())
}
