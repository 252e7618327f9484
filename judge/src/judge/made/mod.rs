//! Making a package's planned cases: the inputs with its generators, and the answers with its reference.

mod answers;
mod inputs;
mod programs;

use super::ensure_independent;
use super::rules::Rules;
use crate::cases::Case;
use crate::cases::planned::Planned;
use crate::model::Note;
use crate::store::cache::Cache;
use anyhow::Result;
use inputs::MadeInput;
use programs::Programs;
use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What making cases needs of the judge.
pub struct Workshop<'a> {
    pub rules: &'a Rules,
    pub cache: &'a Cache,
    pub is_contained: bool,
    pub jobs: usize,
}

/// The planned cases that were picked. They are made a batch at a time, when the first solution asks for that batch.
#[derive(Default)]
pub struct MadeCases {
    batches: Vec<Vec<Arc<Planned>>>,
    so_far: Mutex<SoFar>,
}

#[derive(Default)]
struct SoFar {
    programs: Programs,
    /// The digests of the inputs.
    seen: HashSet<String>,
    batches: Vec<Vec<Case>>,
}

impl MadeCases {
    pub fn new(planned: &[Arc<Planned>], batch_size: usize) -> Self {
        Self {
            batches: planned.chunks(batch_size).map(Vec::from).collect(),
            so_far: Mutex::default(),
        }
    }

    pub fn batch_count(&self) -> usize {
        self.batches.len()
    }

    /// How many cases are planned from the batch `number` on. Some may turn out to repeat an input.
    pub fn count_from(&self, number: usize) -> usize {
        self.batches[number..].iter().map(Vec::len).sum()
    }

    /// The cases of the batch `number`.
    pub fn batch(&self, number: usize, workshop: &Workshop) -> Result<Vec<Case>> {
        let so_far = &mut *self.so_far();
        for planned in self
            .batches
            .iter()
            .take(number + 1)
            .skip(so_far.batches.len())
        {
            so_far.programs.build_for(planned, workshop)?;
            let inputs = inputs::make(planned, &so_far.programs, workshop)?;
            let mut seen = so_far.seen.clone();
            let inputs = distinct(inputs, &mut seen);
            let cases = answers::make(&inputs, &so_far.programs, workshop)?;
            so_far.seen = seen;
            so_far.batches.push(cases);
            workshop.cache.prune(&workshop.cache.made());
        }
        Ok(so_far.batches[number].clone())
    }

    /// All the cases without their answers, so that the reference need not run on an input that may be illegal.
    pub fn inputs(&self, workshop: &Workshop) -> Result<Vec<Case>> {
        let planned = self.batches.concat();
        let programs = &mut self.so_far().programs;
        programs.build_generators(&planned, workshop)?;
        let inputs = distinct(
            inputs::make(&planned, programs, workshop)?,
            &mut HashSet::new(),
        );
        Ok(inputs.iter().map(MadeInput::unanswered).collect())
    }

    /// What the user should know about the programs that made the cases.
    pub fn notes(&self) -> Vec<Note> {
        self.so_far().programs.notes.clone()
    }

    /// Whether `source` is the reference that has made their answers.
    pub fn are_answered_by(&self, source: &Path) -> bool {
        let reference = &self.so_far().programs.reference;
        reference
            .as_ref()
            .is_some_and(|reference| ensure_independent(&reference.program.source, source).is_err())
    }

    fn so_far(&self) -> MutexGuard<'_, SoFar> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `inputs` without the random ones that have been `seen` before.
fn distinct(mut inputs: Vec<MadeInput>, seen: &mut HashSet<String>) -> Vec<MadeInput> {
    inputs.retain(|input| seen.insert(input.file.digest.clone()) || !input.plan.is_random());
    inputs
}
