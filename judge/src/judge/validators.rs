//! Programs that tell whether an input is legal.

use crate::build::{Builder, Program};
use crate::cases::{natural, reader};
use crate::model::{Fault, IllegalInput, Note, Protocol, Sourced};
use crate::problem::{Spec, Tool};
use anyhow::{Context, Result, anyhow};
use stars_base::{interrupt, text};
use stars_run::{Ending, Limits, Runner};
use stars_shape::{LARGEST_INPUT, Shape};
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

const TIME: Duration = Duration::from_secs(60);
const MESSAGE_KEPT: usize = 1024;

/// Python's errors that say nothing about the input, as when a module is missing or the source is Python 2.
const CANNOT_RUN: [&str; 3] = ["ModuleNotFoundError", "ImportError", "NameError"];

/// Those of a problem's input validators that can run here.
#[derive(Default)]
pub struct Validators {
    built: Vec<(Tool, Program)>,
    /// One note for each validator that cannot run here.
    pub notes: Vec<Note>,
}

impl Validators {
    /// A validator of the user's own must build. A package's may need what this machine lacks, and then gets a note.
    pub fn build(spec: &Spec, builder: &Builder, contains_packages: bool) -> Result<Self> {
        let builder = builder.site(spec.site.value);
        let mut all = Self::default();
        all.notes.clone_from(&spec.validator_notes);
        for Sourced { value: tool, from } in &spec.validators {
            let program = if spec.dialects.knows_language(&tool.source) {
                builder.build_tool_with_data("validator", &tool.source)
            } else {
                Err(anyhow!(
                    "the judge does not know the language of {}",
                    tool.source.display()
                ))
            };
            interrupt::check()?;
            match program {
                Ok(program) => {
                    let program = program.contained_if(contains_packages && from.is_package());
                    all.built.push((tool.clone(), program));
                }
                Err(error) if from.is_package() => {
                    let cause = error.root_cause().to_string();
                    let why = text::first_error(&cause).unwrap_or_default();
                    all.notes
                        .push(Note::ValidatorNotRun(tool.source.clone(), why.into()));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(all)
    }

    pub fn is_empty(&self) -> bool {
        self.built.is_empty()
    }

    /// What the first validator that rejects the `input` of the case called `case` says.
    pub fn check(
        &self,
        runner: &mut Runner,
        case: &str,
        input: &Path,
    ) -> Result<Option<IllegalInput>> {
        for (tool, program) in &self.built {
            let failure = || {
                format!(
                    "the validator {} failed on case {case}",
                    tool.source.display()
                )
            };
            if let Some(reason) =
                objection(runner, tool, program, case, input).with_context(failure)?
            {
                return Ok(Some(IllegalInput {
                    case: case.into(),
                    input: input.into(),
                    validator: Some(tool.source.clone()),
                    reason,
                }));
            }
        }
        Ok(None)
    }
}

/// What is wrong with `input`, if it does not fit `shape`. One that [`is_too_large_for_shape`] is not looked at.
pub fn check_shape(shape: &Shape, case: &str, input: &Path) -> Result<Option<IllegalInput>> {
    if is_too_large_for_shape(input) {
        return Ok(None);
    }
    let misfit = shape.recognise(reader::text(input)?).err();
    Ok(misfit.map(|misfit| IllegalInput {
        case: case.into(),
        input: input.into(),
        validator: None,
        reason: format!("on line {}, {misfit}", misfit.line),
    }))
}

pub fn is_too_large_for_shape(input: &Path) -> bool {
    reader::size_hint(input) > LARGEST_INPUT
}

/// Runs one validator, and returns its reason if it rejects the input. A failed assertion or a crash rejects it too.
fn objection(
    runner: &mut Runner,
    tool: &Tool,
    program: &Program,
    case: &str,
    input: &Path,
) -> Result<Option<String>> {
    let copy = runner.file(".input");
    let printed = runner.file(".log");
    reader::copy_clean(input, &copy)?;
    // A case that is not the package's gets the arguments of its last one, whose limits are usually the widest.
    let last = tool.arguments.iter().max_by_key(|(name, _)| natural(name));
    let words = tool.arguments.get(case).or(last.map(|(_, words)| words));
    let args = Vec::from_iter(words.into_iter().flatten().map(OsString::from));
    let limits = Limits::for_tool(TIME);
    let run = program.run(runner, &args, Some(&copy), &printed, limits)?;
    let last_line = run.stderr.lines().next_back().unwrap_or_default();
    let cannot_run = CANNOT_RUN.iter().any(|error| last_line.starts_with(error));
    let legal_status = if tool.protocol() == Protocol::Kattis {
        42
    } else {
        0
    };
    let silent_reason = match run.ending {
        Ending::Exited(status) if status == legal_status => return Ok(None),
        Ending::Exited(status) if !cannot_run => {
            format!("it exited with status {status}, and not with {legal_status}")
        }
        Ending::Signalled(_) | Ending::Faulted(_) => "it crashed".into(),
        ending @ (Ending::Exited(_) | Ending::Exceeded(_)) => {
            let stderr = program.translate(&run.stderr);
            return Err(Fault::Tool {
                ending,
                limits,
                stderr,
            }
            .into());
        }
    };
    let said = text::head(&printed, MESSAGE_KEPT as u64)
        + &program.translate(text::tail(&run.stderr, MESSAGE_KEPT));
    Ok(Some(match said.trim() {
        "" => silent_reason,
        said => said.into(),
    }))
}
