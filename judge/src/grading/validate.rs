//! Checking that every input of a problem is legal, by its validators and its shape.

use crate::build::Builder;
use crate::judge::{Judge, Validators, check_shape, is_too_large_for_shape};
use crate::model::{IllegalInput, Note};
use crate::pool;
use crate::problem::{Inventory, Problem};
use crate::progress::Progress;
use crate::settings::Settings;
use anyhow::Result;
use std::ops::ControlFlow::Continue;

/// The result of validating a problem's inputs. It is empty if the problem has no validator and no shape.
#[derive(Default)]
pub struct Validation {
    /// The names of the cases whose inputs are legal.
    pub legal: Vec<String>,
    pub illegal: Vec<IllegalInput>,
    pub notes: Vec<Note>,
}

impl Validation {
    pub fn input_count(&self) -> usize {
        self.legal.len() + self.illegal.len()
    }
}

pub fn validate(
    problem: &Problem,
    inventory: &Inventory,
    settings: &Settings,
    builder: &Builder,
) -> Result<Validation> {
    let spec = problem.spec_with(&settings.flags);
    let validators = Validators::build(&spec, builder, settings.contains_packages)?;
    let mut validation = Validation {
        notes: validators.notes.clone(),
        ..Validation::default()
    };
    if validators.is_empty() && spec.shape.is_none() {
        return Ok(validation);
    }
    let judge = Judge::with(problem, settings.clone(), builder)?;
    let cases = judge.inputs(&judge.test_set(inventory)?)?;

    let validating = Progress::start("validating inputs", cases.len());
    let objections = pool::on_runners(pool::jobs(settings.jobs), cases.len(), |runner, number| {
        let case = &cases[number];
        let mut objection = validators.check(runner, &case.name, &case.input)?;
        if let (None, Some(shape)) = (&objection, &spec.shape) {
            objection = check_shape(shape, &case.name, &case.input)?;
        }
        validating.advance();
        Ok(Continue(objection))
    })?;
    for (case, objection) in cases.iter().zip(objections) {
        match objection {
            Some(illegal) => validation.illegal.push(IllegalInput {
                input: problem.shown(&illegal.input),
                ..illegal
            }),
            None => validation.legal.push(case.name.clone()),
        }
    }
    let inputs = cases.into_iter().map(|case| case.input);
    let too_large = Vec::from_iter(inputs.filter(|input| is_too_large_for_shape(input)));
    if spec.shape.is_some() && !too_large.is_empty() {
        validation.notes.push(Note::NotHeldToShape(too_large));
    }
    Ok(validation)
}
