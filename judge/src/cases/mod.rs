//! Finding a problem's cases.

mod ignore;
mod kinds;
mod layout;
mod order;
mod pairing;
pub mod planned;
pub mod reader;
mod walk;

pub use ignore::Ignore;
pub use kinds::{
    is_archive, is_compiled, is_header, is_litter, is_named_like_case, is_scratch,
    is_script_or_header, is_source, looks_like_data, may_be_data,
};
pub use order::natural;
pub use pairing::{answer_beside, is_case_file, pair};
pub use walk::{OwnFiles, entries, files, files_except};

use crate::compare::Comparison;
use anyhow::{Result, ensure};
use planned::{GeneratorCommand, Plan};
use stars_base::text::{self, composed};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path in the problem's folder, without its extensions.
    pub name: String,
    pub input: PathBuf,
    /// The expected output if `check` is `Answer`. Otherwise it is where that belongs, or the case's `NAME.any`.
    pub expected: PathBuf,
    pub check: Check,
    /// How it is made, if a package's programs make it. The path of a file that is yet to be made is empty.
    pub plan: Option<Arc<Plan>>,
    /// The debug build that it runs in too, if only that found its failure.
    pub debug_run: Option<DebugMark>,
}

/// A file `NAME.checks`, which says `quick` or `all`: the run-time checks that the case needs.
#[derive(Clone, Debug)]
pub struct DebugMark {
    pub file: PathBuf,
    pub has_all_checks: bool,
}

impl DebugMark {
    pub const EXTENSION: &str = "checks";

    pub fn read(file: PathBuf) -> Result<Self> {
        let text = text::read(&file)?;
        ensure!(
            ["quick", "all"].contains(&text.trim()),
            "{} must say quick or all, the checks that its case needs",
            file.display()
        );
        Ok(Self {
            has_all_checks: text.trim() == "all",
            file,
        })
    }

    pub fn text(&self) -> &'static str {
        if self.has_all_checks {
            "all\n"
        } else {
            "quick\n"
        }
    }
}

/// What a case's output is held to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    /// The expected output.
    Answer,
    /// A checker or an interactor, which gets an empty answer since there is none.
    EmptyAnswer,
    /// Nothing, since the case needs no answer. Only its limits are judged.
    Limits,
    /// Nothing, although it needs an answer. It can fail its limits, but it cannot pass.
    MissingAnswer,
}

impl Case {
    pub(crate) fn new(name: &str, input: &Path, expected: &Path) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            expected: expected.into(),
            check: Check::Answer,
            plan: None,
            debug_run: None,
        }
    }

    /// A case whose expected output would be the file `wanted`.
    pub(crate) fn unanswered(name: &str, input: &Path, wanted: &Path) -> Self {
        Self {
            check: Check::MissingAnswer,
            ..Self::new(name, input, wanted)
        }
    }

    /// A case that is yet to be made. Without a file for its `answer`, the package's reference makes that.
    pub(crate) fn planned(name: &str, plan: Plan, answer: Option<PathBuf>) -> Self {
        Self {
            name: name.into(),
            input: if let Plan::File(file) = &plan {
                file.clone()
            } else {
                PathBuf::new()
            },
            check: if answer.is_some() {
                Check::Answer
            } else {
                Check::Limits
            },
            expected: answer.unwrap_or_default(),
            plan: Some(plan.into()),
            debug_run: None,
        }
    }

    /// Lets the file `marker` say that it needs no answer. Text there would be an answer that nothing reads.
    pub(crate) fn mark_as_any(&mut self, marker: PathBuf) -> Result<()> {
        ensure!(
            text::read(&marker)?.trim().is_empty(),
            "{} must be empty, since it says that the case has no expected output",
            marker.display()
        );
        (self.expected, self.check) = (marker, Check::Limits);
        Ok(())
    }

    /// Unless an answer `is_needed`, a missing one counts as empty. A checker or an interactor may do without.
    pub(crate) fn needing_answer(mut self, is_needed: bool) -> Self {
        if self.lacks_answer() && !is_needed {
            self.check = Check::EmptyAnswer;
        }
        self
    }

    /// Whether the judge invents it from the validator. Such a case is dropped if there is any doubt about it.
    pub(crate) fn is_extreme(&self) -> bool {
        matches!(self.plan.as_deref(), Some(Plan::Extreme(_)))
    }

    /// The files that it has already.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let expected =
            matches!(self.check, Check::Answer | Check::Limits).then_some(&self.expected);
        [&self.input]
            .into_iter()
            .chain(expected)
            .chain(self.debug_run.iter().map(|mark| &mark.file))
            .filter(|path| *path != "")
    }

    /// The run of a generator that makes its input, if one does.
    pub(crate) fn call(&self) -> Option<&GeneratorCommand> {
        match self.plan.as_deref()? {
            Plan::Generated(call, _) => Some(call),
            Plan::File(_) | Plan::Empty | Plan::Extreme(_) => None,
        }
    }

    pub(crate) fn lacks_answer(&self) -> bool {
        self.check == Check::MissingAnswer
    }

    pub(crate) fn has_answer(&self) -> bool {
        self.check == Check::Answer
    }

    /// Whether `comparison` takes the file `output` for its expected output.
    pub(crate) fn accepts(&self, output: &Path, comparison: Comparison) -> io::Result<bool> {
        let mismatch = comparison.run(&mut reader::open(&self.expected)?, File::open(output)?)?;
        Ok(mismatch.is_none())
    }

    pub(crate) fn is_checked(&self) -> bool {
        matches!(self.check, Check::Answer | Check::EmptyAnswer)
    }

    /// This case, with an empty file at `spare` as its answer if it has none.
    pub(crate) fn or_empty(&self, spare: PathBuf) -> io::Result<Self> {
        if self.has_answer() {
            return Ok(self.clone());
        }
        fs::write(&spare, "")?;
        Ok(Self {
            expected: spare,
            ..self.clone()
        })
    }
}

/// Those of `cases` whose files exist, and those that are planned, which come after them.
pub fn split_at_planned(cases: &[Case]) -> (&[Case], &[Case]) {
    cases.split_at(cases.partition_point(|case| case.plan.is_none()))
}

/// The case called `name`, in any letter case, as files are paired.
pub fn named<'a>(cases: &'a [Case], name: &str) -> Option<&'a Case> {
    let name = composed(name).to_lowercase();
    cases
        .iter()
        .find(|case| composed(&case.name).to_lowercase() == name)
}

/// Whether `cases` look like a statement's samples and nothing more: they are called so, or are a few short ones with
/// plain numbers for names.
pub fn are_samples(cases: &[Case]) -> bool {
    let is_sample = |case: &Case| {
        let name = composed(&case.name).to_lowercase();
        let is_called_so = ["sample", "example", "예제"]
            .iter()
            .any(|word| name.contains(word));
        let is_numbered = name.trim_start_matches("cph/").parse::<u8>().is_ok();
        is_called_so || is_numbered && cases.len() <= 5 && reader::size_hint(&case.input) < 1024
    };
    cases
        .iter()
        .all(|case| case.plan.is_none() && is_sample(case))
}

/// For each of `names`, whether `--case` picks it. With no pattern, it picks all.
pub fn select(names: &[&str], patterns: &[String]) -> Vec<bool> {
    let names: Vec<_> = names.iter().map(|name| composed(name)).collect();
    let mut picked = vec![patterns.is_empty(); names.len()];
    for pattern in patterns.iter().map(|pattern| composed(pattern)) {
        let is_name = names.contains(&pattern);
        let glob = glob::Pattern::new(&pattern).ok();
        for (name, picked) in names.iter().zip(&mut picked) {
            *picked |= if is_name {
                *name == pattern
            } else {
                name.contains(&pattern) || glob.as_ref().is_some_and(|glob| glob.matches(name))
            };
        }
    }
    picked
}
