//! The judge's one thread pool: numbered tasks on several threads, with results in order.

use anyhow::{Context, Result};
use stars_run::{Cutoff, Runner};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;

/// How many tasks run at once: the `asked` number, or else one for each core.
pub fn jobs(asked: Option<NonZeroUsize>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    match asked {
        Some(jobs) if stars_run::measures_queue_time() => jobs.get(),
        // Here, waiting for a core would count as a program's wall time.
        Some(jobs) => jobs.get().min(cores()),
        None => cores(),
    }
}

/// Calls `task` with each number below `count`, `jobs` at a time.
pub fn map<T: Send>(jobs: usize, count: usize, task: impl Fn(usize) -> T + Sync) -> Result<Vec<T>> {
    in_parallel(jobs, count, |(), cutoff| {
        Ok(ControlFlow::Continue(task(cutoff.task)))
    })
}

/// Like [`map`], but each thread has a [`Runner`] to lend, and a task may fail or break.
///
/// The result is what one job would give: the values in order up to the first task that
/// breaks, or the error of the first that fails. The programs of later tasks are stopped.
pub fn on_runners<T: Send>(
    jobs: usize,
    count: usize,
    task: impl Fn(&mut Runner, usize) -> Result<ControlFlow<T, T>> + Sync,
) -> Result<Vec<T>> {
    in_parallel(jobs, count, |runner: &mut Option<Runner>, cutoff| {
        let runner = match runner {
            Some(runner) => runner,
            None => runner.insert(Runner::new()?),
        };
        let number = cutoff.task;
        runner.cutoff = Some(cutoff);
        task(runner, number)
    })
}

/// Each thread keeps a `State` of its own from one task to the next.
fn in_parallel<State: Default, T: Send>(
    jobs: usize,
    count: usize,
    task: impl Fn(&mut State, Cutoff) -> Result<ControlFlow<T, T>> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let last_wanted = Arc::new(AtomicUsize::new(usize::MAX));
    let (sender, results) = mpsc::channel();
    let work = || {
        let mut state = State::default();
        loop {
            let number = next.fetch_add(1, Relaxed);
            if number >= count || number > last_wanted.load(Relaxed) {
                break;
            }
            let cutoff = Cutoff {
                task: number,
                last_wanted: last_wanted.clone(),
            };
            let result = task(&mut state, cutoff);
            if !matches!(result, Ok(ControlFlow::Continue(_))) {
                last_wanted.fetch_min(number, Relaxed);
            }
            let _ = sender.send((number, result));
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(count) {
            let spawned = thread::Builder::new().spawn_scoped(scope, work);
            spawned.context("cannot start that many jobs")?;
        }
        work();
        anyhow::Ok(())
    })?;
    let mut results: Vec<_> = results.try_iter().collect();
    results.sort_unstable_by_key(|(number, _)| *number);
    results.truncate(last_wanted.load(Relaxed).saturating_add(1));
    let value = |(ControlFlow::Continue(value) | ControlFlow::Break(value))| value;
    results
        .into_iter()
        .map(|(_, result)| result.map(value))
        .collect()
}
