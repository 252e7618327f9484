//! Searching for an input on which a solution and the reference disagree.

mod save;
mod sizes;

pub use save::{Saved, save};

use super::CaseMaker;
use crate::build::Program;
use crate::cases::Case;
use crate::judge::Judge;
use crate::model::{Activity, Note, Observer, Verdict, Work};
use crate::pool;
use crate::run::Runner;
use crate::store::Scratch;
use anyhow::{Context, Result, ensure};
use sizes::size_at;
use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};

/// After a failure, a shorter one is looked for in up to this many sweeps, each of this many inputs.
const SHRINK_SWEEPS: usize = 4;
const SHRINK_RUNS: usize = 200;

/// One call of the generator, and the length of what it printed.
#[derive(Clone, Copy)]
pub struct Trial {
    pub length: u64,
    pub seed: usize,
    pub size: usize,
}

pub struct Search<'a> {
    pub judge: &'a Judge<'a>,
    pub generator: CaseMaker,
    pub reference: CaseMaker,
    pub solution: &'a Program,
    pub jobs: Option<NonZeroUsize>,
    pub observer: Observer<'a>,
    /// Holds the files of each failing trial.
    pub failures: Scratch,
}

impl Search<'_> {
    /// The shortest failing trial that is found, if any. The number of jobs does not change which.
    pub fn run(&self, runs: usize, largest: usize) -> Result<Option<Trial>> {
        let Some(mut shortest) = self.sweep(Work::Searching, runs, largest, None)? else {
            return Ok(None);
        };
        for _ in 0..SHRINK_SWEEPS {
            match self.sweep(Work::Shrinking, SHRINK_RUNS, shortest.size, Some(shortest))? {
                Some(shorter) => shortest = shorter,
                None => break,
            }
        }
        self.bisect(shortest).map(Some)
    }

    /// Gives the checker, if any, a wrong output. If it accepts that, a search that found nothing proves nothing.
    pub fn test_checker(&self, largest: usize) -> Result<Option<Note>> {
        if self.judge.spec().decider.checker().is_none() {
            return Ok(None);
        }
        let mut runner = Runner::new()?;
        let trial = self.generate(&mut runner, 1, largest)?;
        self.judge
            .test_checker(&[&self.answer(&mut runner, trial)?])
    }

    /// The first failure among `runs` new seeds at growing sizes, that is shorter than `to_beat`.
    fn sweep(
        &self,
        work: Work,
        runs: usize,
        largest: usize,
        to_beat: Option<Trial>,
    ) -> Result<Option<Trial>> {
        let sweeping = Activity::start(self.observer, work, runs as u64);
        let first_seed = to_beat.map_or(1, |trial| trial.seed + 1);
        let tried = pool::on_runners(pool::jobs(self.jobs), runs, |runner, number| {
            let size = size_at(number, runs, largest);
            let trial = self.generate(runner, first_seed + number, size)?;
            let is_shorter = to_beat.is_none_or(|other| trial.length < other.length);
            let is_found = is_shorter && self.fails(runner, trial)?;
            sweeping.advance(1);
            Ok(if is_found {
                Break(Some(trial))
            } else {
                Continue(None)
            })
        })?;
        Ok(tried.last().copied().flatten())
    }

    /// Finds by binary search the size at which a seed starts to fail. An overflow has such a size.
    fn bisect(&self, mut shortest: Trial) -> Result<Trial> {
        let _shrinking = Activity::start(self.observer, Work::Shrinking, 0);
        let mut runner = Runner::new()?;
        let mut passing_size = 0;
        while passing_size + 1 < shortest.size {
            let size = passing_size.midpoint(shortest.size);
            let trial = self.generate(&mut runner, shortest.seed, size)?;
            if trial.length <= shortest.length && self.fails(&mut runner, trial)? {
                shortest = trial;
            } else {
                passing_size = size;
            }
        }
        Ok(shortest)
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

    /// Makes a case of the trial that `runner` has just generated.
    fn answer(&self, runner: &mut Runner, trial: Trial) -> Result<Case> {
        let name = format!("seed {}, size {}", trial.seed, trial.size);
        let input = runner.file("input");
        let expected = runner.file("expected");
        let run = self.reference.answer(runner, &input, &expected);
        run.with_context(|| format!("the reference failed on {name}"))?;
        Ok(Case::new(&name, &input, &expected))
    }

    /// Judges the trial that `runner` has just generated, and keeps its files if it fails.
    fn fails(&self, runner: &mut Runner, trial: Trial) -> Result<bool> {
        let case = self.answer(runner, trial)?;
        if self.judge.verdict(runner, self.solution, &case)? == Verdict::Accepted {
            return Ok(false);
        }
        let saved = self.case(trial);
        fs::rename(case.input, saved.input)?;
        fs::rename(case.expected, saved.expected)?;
        Ok(true)
    }

    /// A failing trial as a case, whose files last as long as the search.
    pub fn case(&self, Trial { seed, size, .. }: Trial) -> Case {
        let file = |end| self.failures.path().join(format!("{seed}-{size}.{end}"));
        Case::new(&format!("stress-{seed}"), &file("in"), &file("out"))
    }
}
