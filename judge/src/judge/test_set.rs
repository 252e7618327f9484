//! The cases that every solution is judged on.

use super::made::MadeCases;
use crate::cases::{Case, select};
use crate::model::{Fault, Note};
use crate::settings::Settings;
use anyhow::{Result, ensure};

#[derive(Default)]
pub struct TestSet {
    /// The cases whose files exist. They are judged first.
    pub(super) existing: Vec<Case>,
    pub(super) made: MadeCases,
    /// What the user should know about the folder that they came from.
    pub(super) notes: Vec<Note>,
}

impl TestSet {
    /// No cases, as after a search that found no failure and has these `notes` on what it tried.
    pub fn empty(notes: Vec<Note>) -> Self {
        Self {
            notes,
            ..Self::default()
        }
    }

    /// Those of `cases` that `settings` pick. It is an error if they pick none.
    pub(super) fn pick(cases: &[Case], settings: &Settings, notes: Vec<Note>) -> Result<Self> {
        let patterns = &settings.patterns;
        let is_picked = select(&Vec::from_iter(cases.iter().map(Case::name)), patterns);
        ensure!(
            is_picked.contains(&true),
            Fault::NoCaseMatches(patterns.clone())
        );
        let mut existing = Vec::new();
        let mut planned = Vec::new();
        for (case, _) in cases
            .iter()
            .zip(is_picked)
            .filter(|(_, is_picked)| *is_picked)
        {
            match &case.plan {
                Some(plan) => planned.push(plan.clone()),
                None => existing.push(case.clone()),
            }
        }
        // With `--fail-fast`, a case is only made once all those before it have passed.
        let batch_size = if settings.fail_fast { 1 } else { usize::MAX };
        Ok(Self {
            existing,
            made: MadeCases::new(&planned, batch_size),
            notes,
        })
    }
}
