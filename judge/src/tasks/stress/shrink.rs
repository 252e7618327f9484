//! Making a failure smaller. Each smaller one is saved at once, so Ctrl-C loses nothing.

use super::growth::{self, Growth};
use super::request::{Call, Request};
use super::save::{Saved, save};
use super::{Found, InputSource, Search};
use crate::cases::reader;
use crate::judge::InputMaker;
use crate::pool;
use crate::progress::Progress;
use crate::store::cache::digest;
use anyhow::Result;
use stars_base::interrupt;
use stars_run::Runner;
use stars_shape::{Effort, LARGEST_INPUT, Shape, Shrinker};
use std::collections::HashSet;
use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

const BUDGET: Duration = Duration::from_secs(10);

/// A generator is asked for a shorter input in up to this many sweeps, each of this many seeds.
const SWEEPS: usize = 4;
const SWEEP_RUNS: usize = 200;

/// The smallest failure so far.
pub struct Smallest<'s, 'a> {
    search: &'s Search<'a>,
    pub found: Found<'a>,
    pub saved: Saved,
    /// How the time grows, if the failure is a TLE that this explains.
    pub growth: Option<Growth>,
    started: Instant,
}

pub enum ShrinkEnd {
    /// The time ran out, or the input is too large to take apart.
    CutShort,
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for ShrinkEnd {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl<'s, 'a> Smallest<'s, 'a> {
    /// Saves `found` as a case.
    pub fn new(search: &'s Search<'a>, found: Found<'a>) -> Result<Self> {
        Ok(Self {
            saved: save(search.context, &found.result.case, None)?,
            search,
            found,
            growth: None,
            started: Instant::now(),
        })
    }

    /// Shrinks the input by the shape or the validator, or else asks the generator. A slow algorithm has no small
    /// failing input, so it gets its `growth` instead. Returns false if shrinking was cut short.
    pub fn study(&mut self) -> Result<bool> {
        self.growth = growth::measure(self.search, &self.found)?;
        if self.growth.is_some() {
            return Ok(true);
        }
        let _shrinking = Progress::start("shrink", 0);
        self.started = Instant::now();
        let maker = self.search.tools.maker.as_ref();
        let result = match (&self.found.source, &self.search.tools.shape) {
            // The user's generator may keep promises that the shape or the validator does not know of.
            (&InputSource::Made(request @ Request::Generator(call), _), _)
                if !request.is_trusted() || maker.is_none() =>
            {
                self.by_generator(call)
            }
            (_, Some(shape)) => self.by_shape(shape),
            (_, None) => maker.map_or(Ok(()), |maker| self.by_tape(maker)),
        };
        match result {
            Ok(()) => Ok(true),
            Err(ShrinkEnd::CutShort) => Ok(false),
            Err(ShrinkEnd::Error(error)) => Err(error),
        }
    }

    fn is_out_of_time(&self) -> bool {
        self.started.elapsed() > BUDGET
    }

    fn go_on(&self) -> Result<(), ShrinkEnd> {
        interrupt::check()?;
        if self.is_out_of_time() {
            return Err(ShrinkEnd::CutShort);
        }
        Ok(())
    }

    /// The failure of the input that `runner` has, if that is legal and fails as the smallest does.
    fn try_input(
        &self,
        runner: &mut Runner,
        name: &str,
        source: InputSource<'a>,
    ) -> Result<Option<Found<'a>>> {
        let Self { search, found, .. } = self;
        let mut case = search.unanswered(name, &runner.file("input"));
        let Some(attempt) = search.fails_alike(
            runner,
            &mut case,
            found.failure,
            found.result.case.has_answer(),
        )?
        else {
            return Ok(None);
        };
        if search
            .tools
            .validators
            .check(runner, name, &case.input)?
            .is_some()
            || search.is_disputed(&case)?
        {
            return Ok(None);
        }
        search
            .found(&case, name, attempt, found.failure.needs_debug, source)
            .map(Some)
    }

    fn replace(&mut self, found: Found<'a>) -> Result<()> {
        self.saved = save(self.search.context, &found.result.case, Some(&self.saved))?;
        let old = std::mem::replace(&mut self.found, found);
        self.search.discard(&old.result.case);
        Ok(())
    }

    fn by_shape(&mut self, shape: &Shape) -> Result<(), ShrinkEnd> {
        if self.length()? > LARGEST_INPUT {
            return Err(ShrinkEnd::CutShort);
        }
        let Ok(failing) = shape.recognise(reader::text(&self.found.result.case.input)?) else {
            return Ok(());
        };
        let effort = if self.found.failure.is_gradual {
            Effort::Halves
        } else {
            Effort::Whole
        };
        let mut shrinker = ByShape {
            runner: Runner::new()?,
            smallest: self,
        };
        shape.shrink(failing, effort, &mut shrinker)
    }

    /// Edits the input, and lets the validator make a legal one of each edit.
    fn by_tape(&mut self, maker: &InputMaker) -> Result<(), ShrinkEnd> {
        // An input at the very edge of a limit would not fail every time.
        if self.found.failure.is_gradual {
            return Ok(());
        }
        self.lower_sizes()?;
        if self.length()? > LARGEST_INPUT {
            return Err(ShrinkEnd::CutShort);
        }
        let mut runner = Runner::new()?;
        let mut smallest = reader::text(&self.found.result.case.input)?;
        let mut tried = HashSet::new();
        stars_extreme::shrink(&smallest.clone(), &mut |edited| {
            self.go_on()?;
            let file = runner.file("input");
            let legal = if maker.replay(&mut runner, &file, edited)? {
                reader::text(&file)?
            } else {
                return Ok(None);
            };
            if (legal.len(), &legal) >= (smallest.len(), &smallest)
                || !tried.insert(digest(legal.as_bytes()))
            {
                return Ok(None);
            }
            let Some(found) = self.try_input(
                &mut runner,
                &self.found.result.case.name,
                self.found.source.clone(),
            )?
            else {
                return Ok(None);
            };
            self.replace(found)?;
            smallest.clone_from(&legal);
            Ok(Some(legal))
        })
    }

    /// Makes a validator's input again at half the size, for as long as that fails too. That is quicker than editing a large one.
    fn lower_sizes(&mut self) -> Result<(), ShrinkEnd> {
        let InputSource::Made(request @ Request::Validator { .. }, Some(size)) =
            self.found.source.clone()
        else {
            return Ok(());
        };
        let mut runner = Runner::new()?;
        let file = runner.file("input");
        for cap in std::iter::successors(Some(size.value / 2), |cap| Some(cap / 2))
            .take_while(|&cap| cap > 20)
        {
            self.go_on()?;
            request.at_size(cap).write(&mut runner, &file)?;
            let is_smaller = fs::metadata(&file)?.len() < self.length()?;
            let found = is_smaller.then(|| {
                self.try_input(
                    &mut runner,
                    &self.found.result.case.name,
                    self.found.source.clone(),
                )
            });
            match found.transpose()?.flatten() {
                Some(found) => self.replace(found)?,
                None => break,
            }
        }
        Ok(())
    }

    fn by_generator(&mut self, mut best: Call<'a>) -> Result<(), ShrinkEnd> {
        let is_gradual = self.found.failure.is_gradual;
        for _ in 0..SWEEPS {
            if is_gradual || !self.try_other_seeds(&mut best)? {
                break;
            }
        }
        // A binary search for the size at which the seed starts to fail. An overflow has such a size.
        let mut runner = Runner::new()?;
        let mut passing_size = 0;
        while let Some(failing_size) = best.size.filter(|size| passing_size + 1 < *size) {
            self.go_on()?;
            let size = passing_size.midpoint(failing_size);
            let call = Call {
                size: Some(size),
                ..best
            };
            match self.try_call(&mut runner, call, self.length()? + 1)? {
                Some(found) => best = self.replace_call(call, found)?,
                None if is_gradual => break,
                None => passing_size = size,
            }
        }
        Ok(())
    }

    /// Looks for a shorter failure among the seeds after `best`, and returns whether there is one.
    fn try_other_seeds(&mut self, best: &mut Call<'a>) -> Result<bool, ShrinkEnd> {
        self.go_on()?;
        let length = self.length()?;
        let next = Call {
            seed: best.seed.wrapping_add(1),
            ..*best
        };
        let call = next.series(SWEEP_RUNS);
        let mut tried =
            pool::on_runners(self.search.context.jobs(), SWEEP_RUNS, |runner, number| {
                // Half of the time is left for the binary search.
                if self.started.elapsed() > BUDGET / 2 {
                    return Ok(Break(None));
                }
                Ok(match self.try_call(runner, call(number), length)? {
                    Some(found) => Break(Some((call(number), found))),
                    None => Continue(None),
                })
            })?;
        let Some((call, found)) = tried.pop().flatten() else {
            return Ok(false);
        };
        *best = self.replace_call(call, found)?;
        Ok(true)
    }

    fn length(&self) -> Result<u64> {
        Ok(fs::metadata(&self.found.result.case.input)?.len())
    }

    /// The failure that `call` gives, if its input has fewer than `too_long` bytes.
    fn try_call(
        &self,
        runner: &mut Runner,
        call: Call<'a>,
        too_long: u64,
    ) -> Result<Option<Found<'a>>> {
        let request = Request::Generator(call);
        let input = runner.file("input");
        let size = request.write(runner, &input)?;
        if fs::metadata(input)?.len() >= too_long {
            return Ok(None);
        }
        self.try_input(
            runner,
            &format!("stress-{}", call.seed),
            InputSource::Made(request, size),
        )
    }

    fn replace_call(&mut self, call: Call<'a>, found: Found<'a>) -> Result<Call<'a>> {
        self.replace(found)?;
        Ok(call)
    }
}

struct ByShape<'r, 's, 'a> {
    smallest: &'r mut Smallest<'s, 'a>,
    runner: Runner,
}

impl Shrinker for ByShape<'_, '_, '_> {
    type Stop = ShrinkEnd;

    fn fails(&mut self, input: &str) -> Result<bool, ShrinkEnd> {
        fs::write(self.runner.file("input"), input)?;
        let Found { result, source, .. } = &self.smallest.found;
        let Some(found) =
            self.smallest
                .try_input(&mut self.runner, &result.case.name, source.clone())?
        else {
            return Ok(false);
        };
        self.smallest.replace(found)?;
        Ok(true)
    }

    fn go_on(&mut self) -> Result<(), ShrinkEnd> {
        self.smallest.go_on()
    }
}
