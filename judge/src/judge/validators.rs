//! Programs that tell whether an input is legal.

use super::{Context, made};
use crate::build::Program;
use crate::cases::{Case, natural, reader, split_at_planned};
use crate::model::{Doubt, Fault, IllegalInput, Note, Protocol, Refusal, Validation};
use crate::pool;
use crate::problem::Tool;
use crate::progress::Progress;
use anyhow::{Context as _, Result, anyhow};
use stars_base::{interrupt, text};
use stars_run::{Ending, Limits, Runner};
use stars_shape::{LARGEST_INPUT, Shape};
use std::collections::HashSet;
use std::ffi::OsString;
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::time::Duration;

const TIME: Duration = Duration::from_secs(60);
const MESSAGE_KEPT: usize = 1024;

/// Python's errors that say nothing about the input, as when a module is missing or the source is Python 2.
const CANNOT_RUN: [&str; 3] = ["ModuleNotFoundError", "ImportError", "NameError"];

/// Those of a problem's input validators that can run here.
#[derive(Default)]
pub struct Validators {
    built: Vec<(Tool, Program)>,
    /// The inputs that they get byte for byte. Any other is cleaned, as it is for a solution.
    raw_inputs: HashSet<PathBuf>,
    /// One for each validator that cannot.
    pub doubts: Vec<Doubt>,
}

impl Validators {
    /// A validator of the user's own must build. A package's may need what this machine lacks, and then leaves a doubt.
    pub fn build(context: &Context) -> Result<Self> {
        let layers = context.problem.all_layers();
        let mut unusable =
            Vec::from_iter(layers.flat_map(|layer| layer.unusable_validators.clone()));
        let mut built = Vec::new();
        let is_ignored = context.problem.is_ignored();
        for tool in context
            .spec
            .validators
            .iter()
            .filter(|tool| !is_ignored(&tool.value.source))
        {
            let source = &tool.value.source;
            let program = if context.spec.dialects.knows_language(source) {
                context.build_judging_tool("validator", tool)
            } else {
                Err(anyhow!(
                    "the judge does not know the language of {}",
                    source.display()
                ))
            };
            interrupt::check()?;
            match program {
                Ok(program) => built.push((tool.value.clone(), program)),
                Err(error) if tool.from.is_package() && !error.is::<Refusal>() => {
                    let cause = error.root_cause().to_string();
                    let why = text::first_error(&cause).unwrap_or_default();
                    unusable.push((source.clone(), why.into()));
                }
                Err(error) => return Err(error),
            }
        }
        let doubt = |(source, why)| {
            Some(Doubt::ValidatorNotRun(
                context.problem.strays(vec![source], &[])?,
                why,
            ))
        };
        let strict = context
            .problem
            .all_layers()
            .filter(|layer| layer.validates_raw_inputs);
        let strict = strict.flat_map(|layer| layer.cases.iter().chain(&layer.invalid_inputs));
        Ok(Self {
            built,
            raw_inputs: strict.map(|case| case.input.clone()).collect(),
            doubts: unusable.into_iter().filter_map(doubt).collect(),
        })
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
            let copy = runner.file(".input");
            if self.raw_inputs.contains(input) {
                reader::copy_raw(input, &copy)?;
            } else {
                reader::copy_clean(input, &copy)?;
            }
            let failure = || {
                format!(
                    "the validator {} failed on case {case}",
                    tool.source.display()
                )
            };
            if let Some(reason) =
                objection(runner, tool, program, case, &copy).with_context(failure)?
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

/// Checks the inputs of `cases` by the problem's validators and its shape. `None` if it has neither.
pub fn validate(
    context: &Context,
    validators: &Validators,
    cases: &[Case],
) -> Result<Option<Validation>> {
    let shape = context.spec.shape.as_deref();
    // A validator that cannot run here may be the one that rejects them.
    let layers = context
        .problem
        .all_layers()
        .filter(|_| validators.doubts.is_empty());
    let mut invalid = Vec::from_iter(layers.flat_map(|layer| &layer.invalid_inputs));
    invalid.retain(|case| !context.problem.is_ignored()(&case.input));
    if validators.is_empty() && shape.is_none() && invalid.is_empty() {
        return Ok(None);
    }
    let (existing, planned) = split_at_planned(cases);
    let cases = [existing, &made::without_answers(context, planned)?].concat();
    let progress = Progress::start("validating inputs", cases.len());
    let objections = pool::on_runners(context.jobs(), cases.len(), |runner, number| {
        let Case { name, input, .. } = &cases[number];
        let mut objection = validators.check(runner, name, input)?;
        if let (None, Some(shape)) = (&objection, shape) {
            objection = misfit(shape, input)?.map(|(_, reason)| IllegalInput {
                case: name.clone(),
                input: input.clone(),
                validator: None,
                reason,
            });
        }
        progress.advance();
        Ok(Continue(objection))
    })?;
    if shape.is_some() {
        note_too_large_for_shape(context, &cases);
    }
    let unrejected = pool::on_runners(context.jobs(), invalid.len(), |runner, number| {
        let Case { name, input, .. } = invalid[number];
        Ok(Continue(
            validators
                .check(runner, name, input)?
                .is_none()
                .then(|| context.problem.shown(input)),
        ))
    })?;
    let as_shown = |illegal: IllegalInput| IllegalInput {
        input: context.problem.shown(&illegal.input),
        ..illegal
    };
    Ok(Some(Validation {
        problem: context.problem.id(),
        input_count: cases.len(),
        unrejected: unrejected.into_iter().flatten().collect(),
        illegal: objections.into_iter().flatten().map(as_shown).collect(),
    }))
}

/// The line where `input` stops fitting `shape`, and what is wrong there. An input that is too large is not looked at.
pub fn misfit(shape: &Shape, input: &Path) -> Result<Option<(usize, String)>> {
    if is_too_large(input) {
        return Ok(None);
    }
    let misfit = shape.skeleton(reader::text(input)?).err();
    Ok(misfit.map(|misfit| (misfit.line, format!("on line {}, {misfit}", misfit.line))))
}

fn is_too_large(input: &Path) -> bool {
    reader::size_hint(input) > LARGEST_INPUT
}

/// Names the `cases` whose inputs [`misfit`] does not look at.
pub fn note_too_large_for_shape(context: &Context, cases: &[Case]) {
    let too_large = cases.iter().filter(|case| is_too_large(&case.input));
    let too_large = Vec::from_iter(too_large.map(|case| case.name.clone().into()));
    if !too_large.is_empty() {
        context.diagnostics.add(Note::NotHeldToShape(too_large));
    }
}

/// Runs one validator, and returns its reason if it rejects the input. A failed assertion or a crash rejects it too.
fn objection(
    runner: &mut Runner,
    tool: &Tool,
    program: &Program,
    case: &str,
    input: &Path,
) -> Result<Option<String>> {
    let printed = runner.file(".log");
    // A case that is not the package's gets the arguments of its last one, whose limits are usually the widest.
    let last = tool.arguments.iter().max_by_key(|(name, _)| natural(name));
    let words = tool.arguments.get(case).or(last.map(|(_, words)| words));
    let args = Vec::from_iter(words.into_iter().flatten().map(OsString::from));
    let limits = Limits::for_tool(TIME);
    let run = program.run(runner, &args, Some(input), &printed, limits)?;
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
            let stderr = run.stderr;
            return Err(Fault::Tool {
                ending,
                limits,
                stderr,
            }
            .into());
        }
    };
    let said = text::head(&printed, MESSAGE_KEPT as u64) + text::tail(&run.stderr, MESSAGE_KEPT);
    Ok(Some(match said.trim() {
        "" => silent_reason,
        said => said.into(),
    }))
}
