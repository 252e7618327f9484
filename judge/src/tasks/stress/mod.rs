//! Searching for an input on which a solution and the reference disagree.

mod keep;
mod sizes;

pub use keep::keep;

use super::Tool;
use crate::build::Program;
use crate::cases::Case;
use crate::judge::{Judge, pool};
use crate::model::{Activity, Observer, Verdict, Work};
use crate::run::Runner;
use crate::store::Scratch;
use anyhow::{Context, Result, ensure};
use sizes::size_at;
use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, PoisonError};

/// How many more inputs are tried after a failure, in search of a shorter one.
const SHRINK_RUNS: usize = 200;

/// One call of the generator. They order by the length of what it printed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trial {
    pub length: u64,
    pub seed: usize,
    pub size: usize,
}

pub struct Search<'a> {
    pub judge: &'a Judge<'a>,
    pub generator: Tool,
    pub reference: Tool,
    pub solution: &'a Program,
    pub jobs: Option<NonZeroUsize>,
    pub observer: Observer<'a>,
    /// Holds the files of each failing trial.
    pub failures: Scratch,
}

impl Search<'_> {
    /// The shortest failing trial, if any fails. The number of jobs does not change which.
    pub fn run(&self, runs: usize, largest: usize) -> Result<Option<Trial>> {
        let searching = Activity::start(self.observer, Work::Searching, runs as u64);
        let tried = pool::in_parallel(self.jobs, runs, |runner, number| {
            let trial = self.generate(runner, number + 1, size_at(number, runs, largest))?;
            searching.advance(1);
            Ok(match self.fails(runner, trial)? {
                true => Break(Some(trial)),
                false => Continue(None),
            })
        })?;
        drop(searching);
        let Some(&Some(first)) = tried.last() else {
            return Ok(None);
        };
        let shrinking = Activity::start(self.observer, Work::Shrinking, SHRINK_RUNS as u64);
        let shortest = Mutex::new(first);
        let shortest = || shortest.lock().unwrap_or_else(PoisonError::into_inner);
        pool::in_parallel(self.jobs, SHRINK_RUNS, |runner, number| {
            let size = 1 + number * first.size / SHRINK_RUNS;
            let trial = self.generate(runner, first.seed + 1 + number, size)?;
            let is_shorter = trial < *shortest();
            if is_shorter && self.fails(runner, trial)? {
                let mut shortest = shortest();
                *shortest = trial.min(*shortest);
            }
            shrinking.advance(1);
            Ok(Continue(()))
        })?;
        Ok(Some(*shortest()))
    }

    fn generate(&self, runner: &mut Runner, seed: usize, size: usize) -> Result<Trial> {
        let input = runner.file("input");
        let run = self.generator.generate(runner, seed, size, &input);
        run.with_context(|| format!("the generator failed with seed {seed}, size {size}"))?;
        let length = fs::metadata(input)?.len();
        ensure!(
            length > 0,
            "the generator printed nothing with seed {seed}, size {size}"
        );
        Ok(Trial { length, seed, size })
    }

    /// Judges the trial that `runner` has just generated, and keeps its files if it fails.
    fn fails(&self, runner: &mut Runner, trial: Trial) -> Result<bool> {
        let name = format!("seed {}, size {}", trial.seed, trial.size);
        let (input, expected) = (runner.file("input"), runner.file("expected"));
        let run = self.reference.answer(runner, &input, &expected);
        run.with_context(|| format!("the reference failed on {name}"))?;
        let case = Case::new(&name, &input, &expected);
        if self.judge.verdict(runner, self.solution, &case)? == Verdict::Accepted {
            return Ok(false);
        }
        let kept = self.case(trial);
        fs::rename(input, kept.input)?;
        fs::rename(expected, kept.expected)?;
        Ok(true)
    }

    /// A failing trial as a case, whose files last as long as the search.
    pub fn case(&self, Trial { seed, size, .. }: Trial) -> Case {
        let file = |end| self.failures.path().join(format!("{seed}-{size}.{end}"));
        Case::new(&format!("stress-{seed}"), &file("in"), &file("out"))
    }
}
