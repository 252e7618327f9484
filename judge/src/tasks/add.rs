//! Adding one case.

use super::save;
use crate::cases::{self, Case};
use crate::judge::CaseMaker;
use crate::problem::Problem;
use crate::progress::Progress;
use anyhow::{Context, Result, bail, ensure};
use stars_run::Runner;
use std::path::{Path, PathBuf};

/// Where a new case will go. It is chosen before the user pastes, so that a bad name does not waste the paste.
pub struct CaseSlot<'a> {
    problem: &'a Problem,
    name: String,
    /// The files of the case that it replaces.
    outdated: Vec<PathBuf>,
}

impl<'a> CaseSlot<'a> {
    pub fn named(problem: &'a Problem, name: &str, may_replace: bool) -> Result<Self> {
        check_name(name)?;
        problem.ensure_room_for_cases()?;
        ensure!(
            !problem.is_package() || !name.contains('/'),
            "a case that is added to a package must be at its top: leave out the /"
        );
        ensure!(
            cases::named(&problem.included_cases()?, name).is_none(),
            "the problem includes a case {name}: choose another name"
        );
        let mut outdated = Vec::new();
        if let Some(old) = cases::named(&problem.case_files()?, name) {
            ensure!(
                may_replace,
                "{} already exists: --force replaces the case",
                old.input.display()
            );
            outdated.extend(old.files().cloned());
        }
        Ok(Self {
            problem,
            name: name.into(),
            outdated,
        })
    }

    /// The slot whose name is one more than the highest number among the cases' names.
    pub fn next(problem: &'a Problem) -> Result<Self> {
        let cases = [problem.case_files()?, problem.included_cases()?].concat();
        let numbers = cases
            .iter()
            .filter_map(|case| case.name.parse::<u32>().ok());
        let mut next = numbers.map(u64::from).max().unwrap_or(0) + 1;
        while save::is_taken(&problem.root, &next.to_string()) {
            next += 1;
        }
        Self::named(problem, &next.to_string(), false)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn save(&self, input: &Path, expected: &Path) -> Result<Case> {
        self.problem.ensure_folder(None)?;
        save::case(
            &self.problem.root,
            &Case::new(&self.name, input, expected),
            &self.outdated,
        )
    }

    /// Saves `input` with what `reference` prints for it.
    pub fn save_answered(&self, input: &Path, reference: &CaseMaker) -> Result<Case> {
        let mut runner = Runner::new()?;
        let expected = runner.file("expected");
        let answering = Progress::start(&format!("answering {}", self.name), 0);
        let answered = reference.answer(&mut runner, input, &expected);
        drop(answering);
        answered.context("the reference failed, so no case was added")?;
        self.save(input, &expected)
    }
}

/// A name must stay inside the folder, not look like litter, and check out on Windows.
fn check_name(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_alphanumeric() || " -_.+=,()".contains(c);
    let is_good = |part: &str| {
        part.starts_with(char::is_alphanumeric) && part.chars().all(is_allowed) && part.len() <= 200
    };
    if !name.split('/').all(is_good) {
        bail!(
            "{name:?} cannot name a case: start with a letter or digit, as in big, n-1 or edge/zero"
        );
    }
    Ok(())
}
