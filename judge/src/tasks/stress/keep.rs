//! Keeping a failing input as a case.

use crate::cases::{self, Case, Expected};
use crate::problem::Problem;
use crate::tasks::save;
use anyhow::Result;
use std::fs;
use std::path::Path;

/// Adds `found` under a free name, unless an earlier search already did.
pub fn keep(problem: &Problem, found: &Case) -> Result<Case> {
    let same = |a: &Path, b: &Path| fs::read(a).is_ok_and(|a| fs::read(b).is_ok_and(|b| a == b));
    let (known, mut draft, mut copy) = (problem.case_files()?, found.clone(), 1);
    while let Some(old) = cases::named(&known, &draft.name) {
        match &old.expected {
            Expected::Present(expected)
                if same(&old.input, &found.input) && same(expected, &found.expected) =>
            {
                return Ok(Case::new(&old.name, &old.input, expected));
            }
            _ => copy += 1,
        }
        draft.name = format!("{}-{copy}", found.name);
    }
    save::case(&problem.dir, &draft, &[])
}
