//! Making a package's planned cases: the inputs with its generators, and the answers with its reference.

mod answers;
mod inputs;
mod programs;

use super::Context;
use crate::build::Program;
use crate::cases::Case;
use crate::cases::planned::{GeneratorOutput, Plan};
use crate::store::is_same_file;
use anyhow::Result;
use inputs::MadeInput;
use programs::Makers;
use std::collections::HashMap;
use std::sync::{MutexGuard, PoisonError};

/// What has been made so far. A case is made when the first solution reaches it.
#[derive(Default)]
pub struct MadeCases {
    makers: Makers,
    /// For the digest of each input, the name of the first case that had it.
    first_names: HashMap<String, String>,
    /// By name. A random input that repeats an earlier one is no case.
    cases: HashMap<String, Option<Case>>,
}

/// The `planned` cases with their inputs and answers.
pub fn cases(context: &Context, planned: &[Case]) -> Result<Vec<Case>> {
    let made = &mut *so_far(context);
    let mut new = planned.to_vec();
    new.retain(|case| !made.cases.contains_key(&case.name));
    if !new.is_empty() {
        made.makers
            .build(context, &new, new.iter().any(|case| !case.has_answer()))?;
        let inputs = made.distinct_inputs(context, &new)?;
        let cases = answers::make(context, &inputs, &made.makers)?;
        made.cases
            .extend(new.iter().map(|case| (case.name.clone(), None)));
        made.cases.extend(
            cases
                .into_iter()
                .map(|case| (case.name.clone(), Some(case))),
        );
        context.cache.prune(&context.cache.made());
    }
    Ok(planned
        .iter()
        .filter_map(|case| made.cases[&case.name].clone())
        .collect())
}

/// The `planned` cases with only their inputs made, so that the reference need not run on an input that may be illegal.
pub fn without_answers(context: &Context, planned: &[Case]) -> Result<Vec<Case>> {
    let made = &mut *so_far(context);
    made.makers.build(context, planned, false)?;
    let inputs = made.distinct_inputs(context, planned)?;
    Ok(inputs.into_iter().map(|input| input.case).collect())
}

/// The program that answers made inputs, if there is one, and text that changes whenever its answers may.
pub fn reference(context: &Context) -> Result<Option<(Program, String)>> {
    let made = &mut *so_far(context);
    made.makers.build(context, &[], true)?;
    let program = made
        .makers
        .reference
        .as_ref()
        .map(|maker| maker.program.program.clone());
    program
        .map(|program| Ok((program.clone(), program.fingerprint()?)))
        .transpose()
}

/// Whether the source of `program` is the reference that has made the answers.
pub fn are_answered_by(context: &Context, program: &Program) -> bool {
    let reference = &so_far(context).makers.reference;
    let both = reference
        .as_ref()
        .zip(program.source().filter(|_| !program.is_generated()));
    both.is_some_and(|(reference, source)| is_same_file(&reference.program.source, source.shown()))
}

impl MadeCases {
    fn distinct_inputs(&mut self, context: &Context, planned: &[Case]) -> Result<Vec<MadeInput>> {
        let mut inputs = inputs::make(context, planned, &self.makers)?;
        inputs.retain(|MadeInput { case, digest }| {
            let is_random = matches!(
                case.plan.as_deref(),
                Some(Plan::Generated(_, GeneratorOutput::Random))
            );
            let first = self.first_names.entry(digest.clone());
            *first.or_insert(case.name.clone()) == case.name || !is_random
        });
        Ok(inputs)
    }
}

fn so_far(context: &Context) -> MutexGuard<'_, MadeCases> {
    context.made.lock().unwrap_or_else(PoisonError::into_inner)
}
