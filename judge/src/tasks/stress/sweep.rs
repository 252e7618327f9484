//! Trying many inputs, from small to large, until one fails.

use super::request::Call;
use super::request::Request;
use super::tester::NoAnswer;
use super::{Found, InputSource, Search};
use crate::cases::Case;
use crate::judge::test_checker;
use crate::judge::{Attempt, DebugRun};
use crate::model::{Checked, Coverage, Dropped, IllegalInput, Note, Refusal};
use crate::pool;
use crate::progress::Progress;
use crate::store::cache::digest_file;
use anyhow::ensure;
use anyhow::{Result, bail};
use stars_base::text;
use stars_run::Runner;
use stars_shape::InputSize;
use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A check is given up once its slow runs, each of which takes over `SLOW`, add up to `PATIENCE`.
const SLOW: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(15);

/// A brute force may have small arrays or recurse deeply, so above this size its crash only ends the checking of answers.
const BRUTE_FORCE_SIZE: i128 = 20;

/// Among so many seeds, a generator that follows its seed prints more than one input.
const ENOUGH_SEEDS: u64 = 20;

pub enum Swept<'a> {
    Failed(Box<Found<'a>>),
    /// What was tried, for each source of inputs.
    Passed(Vec<Coverage>),
}

/// What came of one input.
struct Tried<'a> {
    size: Option<InputSize>,
    time: Duration,
    found: Option<Found<'a>>,
}

/// The reference or the debug build, which are used until an input is too large for them.
#[derive(Default)]
struct SlowCheck {
    /// The number of the first input that it could not check, and why.
    end: Option<(usize, &'static str)>,
    slow_time: Duration,
}

/// What the threads of a sweep share.
#[derive(Default)]
struct Tally {
    /// The digest of each input, with the lowest number that it has had.
    seen: HashMap<String, usize>,
    /// The inputs that a validator rejected, by their numbers.
    dropped: BTreeMap<usize, IllegalInput>,
    /// Why each other input that was left out would be no fair test.
    unfair: Vec<Dropped>,
    reference: SlowCheck,
    debug_build: SlowCheck,
    /// A case that has the reference's answer, to test the checker with.
    answered: Option<Case>,
}

struct Sweep<'s, 'a> {
    search: &'s Search<'a>,
    tally: Mutex<Tally>,
}

/// Tries the `runs` inputs that `request` gives for their numbers. The number of jobs does not change which one fails.
pub fn sweep<'a>(
    search: &Search<'a>,
    runs: usize,
    request: impl Fn(usize) -> Request<'a> + Sync,
) -> Result<Swept<'a>> {
    let searching = Progress::start("stress", runs);
    let sweep = Sweep {
        search,
        tally: Mutex::default(),
    };
    let mut all = pool::on_runners(search.context.jobs(), runs, |runner, number| {
        let tried = sweep.try_input(runner, number, request(number))?;
        searching.advance();
        let has_failed = tried.as_ref().is_some_and(|tried| tried.found.is_some());
        Ok(if has_failed {
            Break(tried)
        } else {
            Continue(tried)
        })
    })?;
    match all.last_mut().and_then(|last| last.as_mut()?.found.take()) {
        Some(found) => Ok(Swept::Failed(Box::new(found))),
        None => {
            sweep.ensure_seeds_count(runs, request(0))?;
            Ok(Swept::Passed(vec![sweep.coverage(&all)?]))
        }
    }
}

impl SlowCheck {
    fn reaches(&self, number: usize) -> bool {
        self.end.is_none_or(|(end, _)| number < end)
    }

    fn end_at(&mut self, number: usize, why: &'static str) {
        if self.reaches(number) {
            self.end = Some((number, why));
        }
    }

    /// Records that the check of the input `number` took `time`.
    fn took(&mut self, number: usize, time: Duration) {
        if time > SLOW {
            self.slow_time += time;
        }
        if self.slow_time > PATIENCE {
            self.end_at(number + 1, "was too slow");
        }
    }
}

impl<'a> Sweep<'_, 'a> {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if an earlier input was the same, or if it is illegal.
    fn try_input(
        &self,
        runner: &mut Runner,
        number: usize,
        request: Request<'a>,
    ) -> Result<Option<Tried<'a>>> {
        let search = self.search;
        let input = runner.file("input");
        let size = request.write(runner, &input)?;
        if !request.is_trusted()
            && let Some(illegal) =
                search
                    .tools
                    .validators
                    .check(runner, &request.to_string(), &input)?
        {
            self.tally().dropped.insert(number, illegal);
            return Ok(None);
        }
        let digest = digest_file(&input)?;
        let mut tally = self.tally();
        let first = tally.seen.entry(digest).or_insert(number);
        if *first < number {
            return Ok(None);
        }
        *first = number;
        drop(tally);

        let mut case = search.unanswered(&request.to_string(), &input);
        if matches!(request, Request::Validator { .. }) && search.has_packages_reference() {
            if let Some(why) = search.answer_fairly(runner, &mut case)? {
                return Ok(self.drop_as(why, number));
            }
            self.keep_first_answered(&case)?;
        } else {
            self.answer(runner, number, &mut case, request, &size)?;
        }
        let attempt = search.run_solution(runner, &case)?;
        if attempt.outcome.verdict().is_failure() && search.is_disputed(&case)? {
            return Ok(self.drop_as(Dropped::ReferencesDisagree, number));
        }
        let time = attempt.time();
        let needs_debug = !attempt.outcome.verdict().is_failure();
        let failing = if needs_debug {
            self.run_debug_build(runner, number, &case)?
        } else {
            Some(attempt)
        };
        let (name, source) = (
            format!("stress-{}", request.seed()),
            InputSource::Made(request, size.clone()),
        );
        let found = failing
            .map(|attempt| search.found(&case, &name, attempt, needs_debug, source))
            .transpose()?;
        Ok(Some(Tried { size, time, found }))
    }

    /// Leaves the input with this `number` out of all that was tried.
    fn drop_as(&self, why: Dropped, number: usize) -> Option<Tried<'a>> {
        let mut tally = self.tally();
        tally.seen.retain(|_, first| *first != number);
        tally.unfair.push(why);
        None
    }

    fn keep_first_answered(&self, case: &Case) -> Result<()> {
        let mut tally = self.tally();
        if case.has_answer() && tally.answered.is_none() {
            tally.answered = Some(self.search.keep(case, "answered")?);
        }
        Ok(())
    }

    /// Gives `case` the reference's answer, unless the input is too large for that.
    fn answer(
        &self,
        runner: &mut Runner,
        number: usize,
        case: &mut Case,
        request: Request,
        size: &Option<InputSize>,
    ) -> Result<()> {
        if !self.tally().reference.reaches(number) {
            return Ok(());
        }
        let started = Instant::now();
        let no_answer = self.search.answer(runner, case)?;
        self.keep_first_answered(case)?;
        let mut tally = self.tally();
        tally.reference.took(number, started.elapsed());
        let is_large = size
            .as_ref()
            .is_some_and(|size| size.value > BRUTE_FORCE_SIZE);
        let is_of_shape = !matches!(request, Request::Generator(_));
        match no_answer {
            None => {}
            Some(NoAnswer {
                is_too_slow: true, ..
            }) if number > 0 || is_of_shape => {
                tally.reference.end_at(number, "was too slow");
            }
            Some(_) if number > 0 && is_large && is_of_shape => {
                tally.reference.end_at(number, "crashed");
            }
            Some(NoAnswer { error, .. }) => {
                let mut message = format!("the reference failed on {request}");
                if is_of_shape {
                    message += &format!(", whose input is {:?}", text::head(&case.input, 200));
                }
                return Err(error.context(message));
            }
        }
        Ok(())
    }

    fn run_debug_build(
        &self,
        runner: &mut Runner,
        number: usize,
        case: &Case,
    ) -> Result<Option<Attempt>> {
        if !self.tally().debug_build.reaches(number) {
            return Ok(None);
        }
        let started = Instant::now();
        let run = self.search.run_debug_build(runner, case)?;
        let check = &mut self.tally().debug_build;
        check.took(number, started.elapsed());
        match run {
            DebugRun::Passed => {}
            DebugRun::Failed(attempt) => return Ok(Some(*attempt)),
            DebugRun::Stopped(why) => check.end_at(number, why),
        }
        Ok(None)
    }

    /// Fails if the user's generator, whose `first` call this is, made few inputs in its `runs` because it ignores its seed.
    fn ensure_seeds_count(&self, runs: usize, first: Request) -> Result<()> {
        let (Request::Generator(call), false) = (first, first.is_trusted()) else {
            return Ok(());
        };
        let tally = self.tally();
        let inputs = tally.seen.len();
        if !tally.dropped.is_empty()
            || !tally.unfair.is_empty()
            || inputs == runs
            || inputs > 1 && 10 * inputs > runs
        {
            return Ok(());
        }
        let mut runner = Runner::new()?;
        let mut number_of = |call| {
            let input = runner.file("input");
            Request::Generator(call).write(&mut runner, &input)?;
            anyhow::Ok(tally.seen.get(&digest_file(&input)?).copied())
        };
        // A problem may have only a few inputs. But a generator that follows the clock gives another for the same seed.
        let is_repeatable = number_of(call)? == Some(0);
        let mut varies = inputs > 1;
        for step in 1..=ENOUGH_SEEDS {
            let seed = call.seed.wrapping_add(runs as u64 + step);
            varies = varies || number_of(Call { seed, ..call })?.is_none();
        }
        let generator = call.generator.source.clone();
        ensure!(
            varies && is_repeatable,
            Refusal::GeneratorIgnoresSeed {
                generator,
                inputs,
                runs
            }
        );
        Ok(())
    }

    /// What was tried in a sweep in which `all` the inputs passed.
    fn coverage(&self, all: &[Option<Tried>]) -> Result<Coverage> {
        let search = self.search;
        let tally = self.tally();
        let first_dropped = tally.dropped.values().next();
        if let Some(illegal) = first_dropped.filter(|_| tally.seen.is_empty()) {
            bail!(
                "every input that was made is illegal, so nothing was tried. For {}, {}:\n{}",
                illegal.case,
                illegal.objection(),
                illegal.reason
            );
        }
        let count_before = |end: usize| tally.seen.values().filter(|number| **number < end).count();
        let largest_before = |end: usize| {
            let sizes = all[..end].iter().flatten().map(|tried| tried.size.clone());
            sizes.fold(None, InputSize::larger)
        };
        let reach = |check: &SlowCheck| match check.end {
            Some((end, why)) if end < all.len() => Checked::Some {
                inputs: count_before(end),
                largest: largest_before(end),
                why,
            },
            _ => Checked::All,
        };
        let slowest = all.iter().flatten().max_by_key(|tried| tried.time);
        let has_answers =
            search.tools.reference.is_some() || search.context.problem.is_interactive();
        let diagnostics = &search.context.diagnostics;
        if let Some(first) = first_dropped {
            diagnostics.add(Note::DroppedInputs(
                tally.dropped.len(),
                first.clone().into(),
            ));
        }
        if !tally.unfair.is_empty() {
            diagnostics.add(Note::DroppedMade(tally.unfair.clone()));
        }
        // If the checker accepts a wrong output, a search that found nothing proves nothing.
        test_checker(search.context, &Vec::from_iter(&tally.answered))?;
        Ok(Coverage {
            inputs: tally.seen.len(),
            largest: largest_before(all.len()),
            slowest: slowest.map(|tried| tried.time).unwrap_or_default(),
            slowest_size: slowest.and_then(|tried| tried.size.clone()),
            time_limit: search.time_limit(),
            answers: has_answers.then(|| reach(&tally.reference)),
            debug_build: search
                .debug_build
                .as_ref()
                .map(|_| reach(&tally.debug_build)),
        })
    }
}
