//! Making sure that verdicts came from the solution, and not from a broken runtime or checker.

use super::{CaseResult, Judge};
use crate::build::{Builder, Program};
use crate::cases::Case;
use crate::model::{Note, Verdict};
use anyhow::Result;

impl Judge<'_> {
    /// A runtime that cannot start fails every case, and that is no verdict.
    pub(super) fn ensure_runtime(&self, program: &Program, results: &[CaseResult]) -> Result<()> {
        // A program that got as far as one of its own lines did start.
        let is_located =
            |case: &CaseResult| case.crash().is_some_and(|crash| crash.location.is_some());
        let crashed =
            |case: &CaseResult| case.verdict() == Verdict::RuntimeError && !is_located(case);
        match &program.origin {
            Some(origin) if results.iter().all(crashed) => {
                Builder::new(&self.cache).ensure_runs(origin)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn has_checker(&self) -> bool {
        self.rules.checker.is_some()
    }

    /// Makes sure that accepting `cases` meant something, and says so if it may not have.
    pub(crate) fn audit(&self, cases: &[&Case]) -> Result<Option<Note>> {
        if let Some(note) = self.audited.get() {
            return Ok(note.clone());
        }
        match &self.rules.checker {
            // After an interactor, a checker may well accept anything.
            Some(checker) if self.rules.interactor.is_none() && !cases.is_empty() => {
                let note = checker.audit(cases)?;
                Ok(self.audited.get_or_init(|| note).clone())
            }
            _ => Ok(None),
        }
    }
}
