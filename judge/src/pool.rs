//! Numbered tasks on several runners, with results in order.

use crate::model::Note;
use crate::run::{self, Cutoff, Runner};
use anyhow::{Context, Result};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;

/// Where waiting for a core would count as a program's wall time, there are never more jobs than cores.
pub fn jobs_or_cores(jobs: Option<NonZeroUsize>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    match jobs {
        Some(jobs) if run::sees_waiting() => jobs.get(),
        Some(jobs) => jobs.get().min(cores()),
        None => cores(),
    }
}

pub fn fewer_jobs(asked: Option<NonZeroUsize>) -> Option<Note> {
    let jobs = jobs_or_cores(Some(asked?));
    (jobs < asked?.get()).then_some(Note::FewerJobs(jobs))
}

/// Calls `task` with each number below `count`, `jobs` at a time, or else one for each core.
///
/// The result is what one job would give: values in order up to the first task
/// that breaks, or the error of the first that fails. Later tasks are abandoned.
pub fn in_parallel<T: Send>(
    jobs: Option<NonZeroUsize>,
    count: usize,
    task: impl Fn(&mut Runner, usize) -> Result<ControlFlow<T, T>> + Sync,
) -> Result<Vec<T>> {
    let jobs = jobs_or_cores(jobs).min(count);
    let runners = (0..jobs)
        .map(|_| Runner::new())
        .collect::<Result<Vec<_>>>()?;
    let (next, last) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(usize::MAX)));
    let (sender, results) = mpsc::channel();
    let work = |mut runner: Runner| {
        loop {
            let number = next.fetch_add(1, Relaxed);
            if number >= count || number > last.load(Relaxed) {
                break;
            }
            runner.cutoff = Some(Cutoff {
                task: number,
                last_wanted: last.clone(),
            });
            let result = task(&mut runner, number);
            if !matches!(result, Ok(ControlFlow::Continue(_))) {
                last.fetch_min(number, Relaxed);
            }
            let _ = sender.send((number, result));
        }
    };
    thread::scope(|scope| {
        runners.into_iter().try_for_each(|runner| {
            let spawned = thread::Builder::new().spawn_scoped(scope, || work(runner));
            spawned.map(drop).context("cannot start that many jobs")
        })
    })?;
    let mut results: Vec<_> = results.try_iter().collect();
    results.sort_unstable_by_key(|(number, _)| *number);
    let wanted = results
        .into_iter()
        .take_while(|(number, _)| *number <= last.load(Relaxed));
    let value = |(ControlFlow::Continue(value) | ControlFlow::Break(value))| value;
    wanted.map(|(_, result)| result.map(value)).collect()
}
