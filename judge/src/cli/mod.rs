//! The verbs of `stars-judge`, one file each.
//!
//! They are public for a command that wraps them, as `cargo xtask` does: flatten
//! a verb's arguments into your own, and hand it a [`Subject`]. A later release
//! may give a verb more flags.

mod add;
mod build;
mod bundle;
mod case_input;
mod command;
mod fill;
mod generate;
mod judge;
mod judging;
mod listen;
mod paste;
mod run;
mod stress;
mod verify;
mod watch;
mod watched;

pub use crate::cases::natural as natural_order;
pub use crate::grading::Solution;
pub use add::AddArgs;
pub use command::main;
pub use fill::fill;
pub use judging::JudgeArgs;
pub use listen::ListenArgs;
pub use stress::StressArgs;
pub use watched::Watched;

use crate::build::Builder;
use crate::judge::{CaseMaker, Judge, Judged, ensure_independent};
use crate::problem::{Problem, cph, implied_folder};
use crate::report::{Report, terminal, verbs};
use crate::store::cache::Cache;
use anyhow::{Result, bail, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The problem that a verb works on.
#[derive(Debug)]
pub struct Subject<'a> {
    problem: Problem,
    cache: &'a Cache,
    invocation: Vec<OsString>,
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
    fn stress_command(&self) -> Option<Vec<OsString>> {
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

    fn builder(&self) -> Builder<'_> {
        Builder::new(self.cache)
            .observed_by(&terminal::progress)
            .with_dialects(&self.problem.spec.dialects)
    }

    /// The source that a flag or `problem.toml` has `named`, or else the folder's `stem.*`.
    fn find_tool(&self, named: &Option<PathBuf>, stem: &str) -> Result<Option<PathBuf>> {
        if named.is_some() {
            return Ok(named.clone());
        }
        Ok(self
            .problem
            .source_called(stem)?
            .inspect(|source| verbs::using(source)))
    }

    /// The first of the problem's own `solutions` that can run here and is not `under_test`, as a reference.
    fn reference_among(
        &self,
        solutions: &[PathBuf],
        under_test: Option<&Path>,
        is_contained: bool,
    ) -> Result<Option<CaseMaker>> {
        let mut sources = solutions.to_vec();
        for solution in under_test.into_iter().chain(self.own_solution.as_deref()) {
            sources.retain(|source| ensure_independent(source, solution).is_ok());
        }
        if sources.is_empty() {
            return Ok(None);
        }
        let (reference, notes) =
            CaseMaker::first_reference(&sources, &self.problem.spec, &self.builder())?;
        verbs::notes(&notes);
        verbs::using(&reference.source);
        Ok(Some(reference.contained_if(is_contained)))
    }

    fn build_reference(&self, source: &Path) -> Result<CaseMaker> {
        ensure!(
            !self.problem.is_interactive(),
            "the problem is interactive, so a reference has nothing to print by \
             itself: its cases need only inputs"
        );
        if let Some(solution) = &self.own_solution {
            ensure_independent(source, solution)?;
        }
        CaseMaker::reference(source, self.problem.spec.files(), &self.builder())
    }
}

/// Adds one solution's results to `report`: its verdicts at once, and then the line of any crash.
fn present(subject: &Subject, judge: &Judge, judged: &Judged, report: &mut Report) -> Result<()> {
    report.show_verdicts(judged, &subject.invocation)?;
    let second_look = judge.second_look(judged, &terminal::progress);
    report.add_shown(judged, second_look, &subject.invocation)
}

/// DIR, or else the folder that FILE implies.
fn folder(dir: Option<&Path>, file: Option<&Path>) -> Result<PathBuf> {
    match (dir, file) {
        (Some(dir), _) => Ok(dir.into()),
        (None, Some(file)) if !file.exists() => {
            bail!("there is no file or folder {}", file.display())
        }
        (None, file) => implied_folder(file),
    }
}

/// What names the problem of a FILE that is judged without DIR: its file in CPH, or else the folder that it implies.
fn problem_of(file: &Path) -> Result<PathBuf> {
    cph::file_of(file).map_or_else(|| folder(None, Some(file)), Ok)
}

/// `stars-judge [DIR]`, and then `rest`.
fn invocation(dir: Option<&Path>, rest: &[OsString]) -> Vec<OsString> {
    let mut words = vec!["stars-judge".into()];
    words.extend(dir.map(OsString::from));
    words.extend_from_slice(rest);
    words
}
