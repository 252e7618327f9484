//! Choosing and building the problem's own programs.

use super::checker::Checker;
use super::interactor::Interactor;
use super::{Author, CaseMaker, Context};
use crate::build::{CompileError, Program};
use crate::model::{Declared, Fault, Note, Sourced};
use crate::problem::Tenancy;
use crate::problem::Tool;
use crate::store::is_same_file;
use anyhow::{Result, ensure};
use stars_base::text;
use std::path::{Path, PathBuf};

/// The programs that give verdicts.
pub struct Deciders {
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
}

impl Context {
    /// Builds the checker and the interactor, the first time. It fails if no solution could be judged.
    pub(crate) fn deciders(&self) -> Result<&Deciders> {
        if let Some(built) = self.deciders.get() {
            return Ok(built);
        }
        self.ensure_rules_hold()?;
        let decider = &self.spec.decider;
        let checker = decider.checker().map(|tool| Checker::build(self, tool));
        let interactor = decider
            .interactor()
            .map(|tool| Interactor::build(self, tool));
        let built = Deciders {
            checker: checker.transpose()?,
            interactor: interactor.transpose()?,
        };
        Ok(self.deciders.get_or_init(|| built))
    }

    /// Builds a checker, an interactor or a validator, which is its `role`.
    pub(super) fn build_judging_tool(&self, role: &str, tool: &Sourced<Tool>) -> Result<Program> {
        self.builder_for(Author::of(tool))?
            .build_tool_with_data(role, &tool.value.source)
    }

    /// The solutions that come with the problem and are declared to pass.
    pub(crate) fn accepted_solutions(&self) -> Result<Vec<PathBuf>> {
        let mut all = self.problem.submissions()?;
        all.retain(|each| each.declared.as_ref().is_some_and(Declared::is_accepted));
        Ok(all.into_iter().map(|each| each.source).collect())
    }

    /// Whether `stress` has a source of inputs without being given a shape.
    pub(crate) fn can_make_inputs(&self) -> bool {
        self.spec.shape.is_some()
            || !self.spec.seeded_generators.is_empty()
            || self.generator_source().is_ok_and(|source| source.is_some())
            || self.testlib_validator().is_some()
    }

    /// The first validator that can be run backwards.
    pub(super) fn testlib_validator(&self) -> Option<&Sourced<Tool>> {
        let is_ignored = self.problem.is_ignored();
        self.spec.validators.iter().find(|tool| {
            let source = &tool.value.source;
            !is_ignored(source)
                && source.is_file()
                && text::read(source).is_ok_and(|text| text.contains("registerValidation"))
        })
    }

    /// The generator that a flag or `problem.toml` names, or else the folder's `gen.*`.
    pub(crate) fn generator_source(&self) -> Result<Option<PathBuf>> {
        self.named_or_called(&self.spec.generator, "gen")
    }

    /// The reference that a flag or `problem.toml` names, or else the folder's `brute.*`. Without either, it is the
    /// first of a package's `solutions` that can run here and is not under test.
    pub(crate) fn reference(&self, solutions: &[PathBuf]) -> Result<Option<CaseMaker>> {
        let Some(source) = self.named_or_called(&self.spec.reference, "brute")? else {
            let mut others = solutions.to_vec();
            others.retain(|source| !self.is_under_test(source));
            let reference = self.first_reference(&others)?;
            ensure!(
                reference.is_some() || others.is_empty(),
                "no reference can run here, so the answers cannot be made"
            );
            return Ok(reference);
        };
        ensure!(
            !self.problem.is_interactive(),
            "the problem is interactive, so a reference has nothing to print by itself: its cases need only inputs"
        );
        // A program always agrees with itself.
        ensure!(
            !self.is_under_test(&source),
            "the reference {} is the solution under test: expected outputs must come from another program",
            source.display()
        );
        CaseMaker::reference(self, &source, Author::UsersTool).map(Some)
    }

    /// The folder's `brute.*`, if that is to answer the inputs that nothing else does when a solution is judged.
    pub(crate) fn brute(&self) -> Result<Option<PathBuf>> {
        if self.spec.reference.is_some()
            || self.problem.is_interactive()
            || matches!(self.problem.tenancy, Tenancy::Unknown(_))
        {
            return Ok(None);
        }
        Ok(self
            .problem
            .source_called("brute")?
            .filter(|source| !self.is_under_test(source)))
    }

    /// The first of a package's `solutions` that can be built here. A note says why each one before it cannot.
    pub(crate) fn first_reference(&self, solutions: &[PathBuf]) -> Result<Option<CaseMaker>> {
        for source in solutions {
            let why = if self.spec.dialects.knows_language(source) {
                match CaseMaker::reference(self, source, Author::PackagesTool) {
                    Ok(reference) => return Ok(Some(reference)),
                    Err(error) => why_unbuilt(error)?,
                }
            } else {
                "the judge does not know its language".into()
            };
            let source = self.problem.shown(source);
            self.diagnostics.add(Note::ReferenceSkipped(format!(
                "{}: {why}",
                source.display()
            )));
        }
        Ok(None)
    }

    fn named_or_called(&self, named: &Option<PathBuf>, stem: &str) -> Result<Option<PathBuf>> {
        match named {
            Some(source) => Ok(Some(source.clone())),
            None => self.problem.source_called(stem),
        }
    }

    pub(super) fn is_under_test(&self, source: &Path) -> bool {
        let mut tested = self.target.sources.iter();
        tested.any(|solution| is_same_file(source, solution))
    }
}

/// The reason, if a build failed for its source or its language. Any other error is passed on.
fn why_unbuilt(error: anyhow::Error) -> Result<String> {
    if let Some(refused) = error.downcast_ref::<CompileError>() {
        return Ok(refused.in_one_line());
    }
    match error.downcast_ref() {
        Some(fault @ (Fault::NotInstalled { .. } | Fault::Toolchain { .. })) => {
            Ok(fault.to_string())
        }
        _ => Err(error),
    }
}
