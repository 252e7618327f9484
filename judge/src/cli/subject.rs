//! The problem that a verb works on, and the programs of that problem which several verbs need.

use crate::build::Builder;
use crate::judge::{CaseMaker, ensure_independent};
use crate::problem::Problem;
use crate::report::verbs;
use crate::store::cache::Cache;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The problem that a verb works on.
#[derive(Debug)]
pub struct Subject<'a> {
    pub(super) problem: Problem,
    pub(super) cache: &'a Cache,
    pub(super) invocation: Vec<OsString>,
    own_solution: Option<PathBuf>,
    /// The command that searches for a failing input, if there is one.
    stress: Option<Vec<OsString>>,
}

impl<'a> Subject<'a> {
    /// `invocation` is the command that judges the problem, which the user is told to run next.
    pub fn new(problem: Problem, cache: &'a Cache, invocation: Vec<OsString>) -> Self {
        Self {
            problem,
            cache,
            invocation,
            own_solution: None,
            stress: None,
        }
    }

    /// Names the solution that the problem's cases are there to test, and so is no reference.
    pub fn solved_by(self, source: PathBuf) -> Self {
        Self {
            own_solution: Some(source),
            ..self
        }
    }

    /// Names the command that searches for a failing input, which is suggested after an AC on samples alone.
    pub fn stressed_by(self, command: Vec<OsString>) -> Self {
        Self {
            stress: Some(command),
            ..self
        }
    }

    /// The command that searches for a failing input. It has a place for a shape if nothing else would make inputs.
    pub(super) fn stress_command(&self) -> Option<Vec<OsString>> {
        let mut command = self.stress.clone()?;
        let spec = &self.problem.spec;
        let has_generator = spec.generator.is_some()
            || !spec.seeded_generators.is_empty()
            || self
                .problem
                .source_called("gen")
                .is_ok_and(|file| file.is_some());
        if spec.shape.is_none() && !has_generator {
            command.extend(["--shape".into(), "SHAPE".into()]);
        }
        Some(command)
    }

    pub(super) fn builder(&self) -> Builder<'_> {
        Builder::new(self.cache).with_dialects(&self.problem.spec.dialects)
    }

    /// The source that a flag or `problem.toml` has `named`, or else the folder's `stem.*`.
    pub(super) fn find_tool(&self, named: &Option<PathBuf>, stem: &str) -> Result<Option<PathBuf>> {
        if named.is_some() {
            return Ok(named.clone());
        }
        Ok(self
            .problem
            .source_called(stem)?
            .inspect(|source| verbs::using(source)))
    }

    /// The reference that is `named`, or else the folder's `brute.*`. Without either, it is the first of a package's
    /// `solutions` that can run here and is not `under_test`.
    pub(super) fn reference(
        &self,
        named: &Option<PathBuf>,
        solutions: &[PathBuf],
        under_test: Option<&Path>,
        contains_packages: bool,
    ) -> Result<Option<CaseMaker>> {
        let tested = Vec::from_iter(under_test.into_iter().chain(self.own_solution.as_deref()));
        let check = |source: &Path| {
            tested
                .iter()
                .try_for_each(|solution| ensure_independent(source, solution))
        };
        if let Some(source) = self.find_tool(named, "brute")? {
            ensure!(
                !self.problem.is_interactive(),
                "the problem is interactive, so a reference has nothing to print by \
                 itself: its cases need only inputs"
            );
            check(&source)?;
            return CaseMaker::reference(&source, self.problem.spec.files(), &self.builder())
                .map(Some);
        }
        let mut sources = solutions.to_vec();
        sources.retain(|source| check(source).is_ok());
        if sources.is_empty() {
            return Ok(None);
        }
        let (reference, notes) =
            CaseMaker::first_reference(&sources, &self.problem.spec, &self.builder())?;
        verbs::notes(&notes);
        verbs::using(&reference.source);
        Ok(Some(reference.contained_if(contains_packages)))
    }
}
