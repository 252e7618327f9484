//! The cases that the judge makes by running a problem's validator backwards, and the checks that keep them from raising a
//! false alarm.

mod backwards;
mod cases;

pub use backwards::InputMaker;

use super::{Author, CaseMaker, Context, Validators, judge_case};
use crate::build::Program;
use crate::cases::Case;
use crate::model::{Dropped, ExtremeSummary, Verdict};
use anyhow::Result;
use stars_base::interrupt;
use stars_run::{Ending, Runner};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

/// What a context keeps of this, so that each solution of a class finds it done.
#[derive(Default)]
pub struct Extremes {
    made: Mutex<Option<(Vec<Case>, ExtremeSummary)>>,
    /// `None` if any cannot be built.
    validators: OnceLock<Option<Validators>>,
    references: OnceLock<Vec<CaseMaker>>,
}

/// Those of the `planned` extreme cases that can be made, and what is to be said of them.
pub fn made_cases(context: &Context, planned: &[Case]) -> Result<(Vec<Case>, ExtremeSummary)> {
    let mut made = context
        .extremes
        .made
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    if let Some(made) = &*made {
        return Ok(made.clone());
    }
    let new = match InputMaker::of(context)? {
        Ok(maker) => cases::make(context, &maker, planned)?,
        Err(why) => (Vec::new(), ExtremeSummary::lacking(why)),
    };
    Ok(made.insert(new).clone())
}

/// Lets `reference` write the `answer` to `input`. A validator may be looser than the statement, so an input on which the
/// reference fails, or takes over half its time, is no fair test.
pub fn answer_fairly(
    context: &Context,
    reference: &Program,
    runner: &mut Runner,
    input: &Path,
    answer: &Path,
) -> Result<Option<Dropped>> {
    let limits = context.spec.limits(reference.language, 0);
    Ok(
        match reference
            .run(
                runner,
                &[],
                Some(input),
                answer,
                limits.with_cpu(limits.cpu / 2),
            )?
            .ending
        {
            Ending::Exited(0) => None,
            Ending::Exceeded(_) => Some(Dropped::ReferenceTooSlow),
            _ => Some(Dropped::ReferenceFailed),
        },
    )
}

/// Why a failure on the extreme `case` must not count, if it must not. Asking costs builds, so it waits for a failure.
pub fn why_unfair(context: &Context, case: &Case) -> Result<Option<Dropped>> {
    let validators = context.extremes.validators.get_or_init(|| {
        Validators::build(context)
            .ok()
            .filter(|built| built.doubts.is_empty())
    });
    let mut runner = Runner::new()?;
    let is_legal = validators.as_ref().is_some_and(|validators| {
        matches!(
            validators.check(&mut runner, &case.name, &case.input),
            Ok(None)
        )
    });
    interrupt::check()?;
    if !is_legal {
        return Ok(Some(Dropped::Illegal));
    }
    Ok(references_disagree(context, case)?.then_some(Dropped::ReferencesDisagree))
}

/// Whether any of a package's references fails `case`, which has the answer of one. One that is only slow says nothing.
pub fn references_disagree(context: &Context, case: &Case) -> Result<bool> {
    let sources = &context.spec.references;
    if sources.len() < 2 || !case.has_answer() {
        return Ok(false);
    }
    let references = context.extremes.references.get_or_init(|| {
        let others = sources
            .iter()
            .filter(|source| !context.is_under_test(source));
        others
            .flat_map(|source| CaseMaker::reference(context, source, Author::PackagesTool))
            .collect()
    });
    let mut runner = Runner::new()?;
    for reference in references {
        let verdict = judge_case(context, &mut runner, &reference.program, case, None)?
            .outcome
            .verdict();
        if matches!(
            verdict,
            Verdict::WrongAnswer | Verdict::PresentationError | Verdict::RuntimeError
        ) {
            return Ok(true);
        }
    }
    Ok(false)
}
