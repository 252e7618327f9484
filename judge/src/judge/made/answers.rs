//! Making the answers of planned cases, or finding them made.

use super::inputs::MadeInput;
use super::programs::{Maker, Makers};
use crate::cases::reader;
use crate::cases::{Case, Check};
use crate::judge::Context;
use crate::judge::case_maker::TIME;
use crate::judge::case_maker::{BRUTE_TIME, is_too_slow};
use crate::judge::interactor::Interactor;
use crate::pool;
use crate::progress::Progress;
use anyhow::{Context as _, Result, ensure};
use stars_run::{Limits, Runner};
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The case of each of `inputs`. One has no answer if there is no file for it, and no reference that is fast enough.
pub fn make(context: &Context, inputs: &[MadeInput], makers: &Makers) -> Result<Vec<Case>> {
    let making = Progress::start("making answers", inputs.len());
    // The size of the smallest input on which a brute force ran out of time or memory.
    let too_large = AtomicU64::new(u64::MAX);
    pool::on_runners(context.jobs(), inputs.len(), |runner, number| {
        let input = &inputs[number];
        let mut case = input.case.clone();
        match &makers.reference {
            _ if case.has_answer() => {}
            Some(reference) => {
                let size = reader::size_hint(&case.input);
                if let Some(answer) = answer(
                    context,
                    runner,
                    reference,
                    input,
                    size < too_large.load(Relaxed),
                )? {
                    (case.expected, case.check) = (answer, Check::Answer);
                } else {
                    too_large.fetch_min(size, Relaxed);
                }
            }
            None if context.problem.is_interactive() => case.check = Check::EmptyAnswer,
            None => {}
        }
        making.advance();
        Ok(Continue(case))
    })
}

/// `None` if a brute force cannot answer it. That is only run if it `is_worth_trying`.
fn answer(
    context: &Context,
    runner: &mut Runner,
    reference: &Maker,
    input: &MadeInput,
    is_worth_trying: bool,
) -> Result<Option<PathBuf>> {
    if let Some(answer) = reference.made.find(&input.digest) {
        return Ok(Some(answer.path));
    }
    if !is_worth_trying {
        return Ok(None);
    }
    let output = runner.file("answer");
    // This machine may be slower than the problem's own.
    let time = if reference.is_brute {
        BRUTE_TIME.max(context.spec.time.value)
    } else {
        TIME.max(5 * context.spec.time.value)
    };
    let run = match &context.deciders()?.interactor {
        Some(interactor) => converse(runner, reference, interactor, input, &output, time),
        None => reference
            .program
            .answer_within(runner, &input.case.input, &output, time),
    };
    if reference.is_brute && run.as_ref().is_err_and(is_too_slow) {
        return Ok(None);
    }
    run.with_context(|| {
        format!(
            "the reference {} failed on case {}, whose input is {}",
            reference.program.source.display(),
            input.case.name,
            input.case.input.display()
        )
    })?;
    Ok(Some(reference.made.keep(&input.digest, &output)?.path))
}

/// The answer of an interactive case is the `output` that the interactor leaves when it has talked to the reference.
fn converse(
    runner: &mut Runner,
    reference: &Maker,
    interactor: &Interactor,
    input: &MadeInput,
    output: &Path,
    time: Duration,
) -> Result<()> {
    let case = input.case.or_empty(runner.file(".empty"))?;
    let launch = &reference.program.program.launch;
    let (_, outcome) = interactor.talk(runner, launch, Limits::for_tool(time), &case, output)?;
    let verdict = outcome.verdict();
    ensure!(
        !verdict.is_failure(),
        "it got {verdict} when it talked to the interactor"
    );
    Ok(())
}
