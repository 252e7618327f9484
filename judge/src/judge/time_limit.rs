//! The time limit of a Kattis package that states none. It follows from the package's accepted solutions.
//!
//! Running those takes a while. So a solution first gets the least limit that the rule can give, and the real one is
//! only worked out if that is not enough.

use super::twins;
use super::{Context, judge_case};
use crate::build::Program;
use crate::cases::Case;
use crate::model::Note;
use crate::pool;
use crate::progress::Progress;
use crate::store::made::MadeFiles;
use anyhow::Result;
use stars_base::interrupt;
use stars_base::scratch::Scratch;
use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// The rule rounds up to a whole second.
pub const LEAST: Duration = Duration::from_secs(1);
/// The time limit for accepted solutions while the real one is being worked out from them.
const PROVISIONAL: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct DerivedTime {
    /// Once it has been tried: the limit, or `None` if no accepted solution passes here.
    limit: OnceLock<Option<Duration>>,
    /// Held by the thread that is working it out.
    turn: Mutex<()>,
}

impl Context {
    /// The problem's time limit, as far as it is known, without any language's allowance.
    pub(crate) fn time_limit(&self) -> Duration {
        match (self.spec.time_factor, self.derived_time.limit.get()) {
            (Some(_), None) => LEAST,
            (Some(_), Some(Some(derived))) => *derived,
            _ => self.spec.time.value,
        }
    }

    /// Whether the time limit is only the least that it may be.
    pub(super) fn has_least_time(&self) -> bool {
        self.spec.time_factor.is_some() && self.derived_time.limit.get().is_none()
    }

    /// Whether the time limit is only the default, since none could be worked out.
    pub(super) fn lacks_time(&self) -> bool {
        self.derived_time.limit.get() == Some(&None)
    }

    /// Works the time limit out on `cases`, unless it is known.
    pub(crate) fn derive_time(&self, cases: &[Case]) -> Result<()> {
        let _turn = self
            .derived_time
            .turn
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(factor) = self.spec.time_factor.filter(|_| self.has_least_time()) {
            let limit = slowest_accepted(self, cases)?.map(|slowest| {
                Duration::from_secs(
                    (slowest.as_secs_f64() * factor).ceil().clamp(1.0, 3600.0) as u64
                )
            });
            limit
                .iter()
                .for_each(|limit| self.diagnostics.add(Note::DerivedTime(*limit)));
            self.derived_time.limit.get_or_init(|| limit);
        }
        Ok(())
    }
}

/// The longest run of any solution that is declared accepted, and passes `cases`.
fn slowest_accepted(context: &Context, cases: &[Case]) -> Result<Option<Duration>> {
    let mut sources = context.accepted_solutions()?;
    sources.retain(|source| context.spec.dialects.knows_language(source));
    let progress = Progress::start("working out the time limit", sources.len());
    let cases = &twins::distinct(cases, &twins::originals(context, cases));
    let mut slowest = None;
    for source in sources {
        // One that cannot run here says nothing about the limit.
        if let Ok(Ok(program)) = context.setters_builder()?.build(&source) {
            slowest = slowest.max(longest_run(context, &program, cases)?);
        }
        interrupt::check()?;
        progress.advance();
    }
    Ok(slowest)
}

/// `None` unless `program` passes. The time is kept in the cache, for as long as the program and the cases stay the same.
fn longest_run(context: &Context, program: &Program, cases: &[Case]) -> Result<Option<Duration>> {
    let store = MadeFiles::of(&context.cache, "time".as_ref(), &program.fingerprint()?);
    let files = cases.iter().flat_map(Case::files);
    let stamps = files.map(|file| {
        (
            file,
            fs::metadata(file)
                .ok()
                .map(|file| (file.len(), file.modified().ok())),
        )
    });
    let request = format!("{:?}", Vec::from_iter(stamps));
    let kept = store
        .find(&request)
        .and_then(|file| fs::read_to_string(file.path).ok()?.parse().ok());
    if let Some(microseconds) = kept {
        return Ok(Some(Duration::from_micros(microseconds)));
    }
    let times = pool::on_runners(context.jobs(), cases.len(), |runner, number| {
        let attempt = judge_case(context, runner, program, &cases[number], Some(PROVISIONAL))?;
        Ok(if attempt.outcome.verdict().is_failure() {
            Break(None)
        } else {
            Continue(Some(attempt.time()))
        })
    })?;
    let longest = times
        .into_iter()
        .collect::<Option<Vec<_>>>()
        .and_then(|times| times.into_iter().max());
    if let Some(longest) = longest {
        let scratch = Scratch::new()?;
        let file = scratch.path().join("time");
        fs::write(&file, longest.as_micros().to_string())?;
        store.keep(&request, &file)?;
    }
    Ok(longest)
}
