//! When the headers that builds went without are precompiled.

use super::header::precompile_all;
use crate::progress::Progress;
use crate::store::cache::Cache;
use stars_base::interrupt;
use std::cell::RefCell;
use std::thread::{self, JoinHandle};

/// Precompiles the headers that this run's builds lacked, before the command ends. Ctrl-C skips that, and leaves the
/// exit status as it is.
pub fn precompile_wanted(cache: &Cache) {
    let wanted = cache.take_wanted_headers();
    if !wanted.is_empty() {
        interrupt::skippable(|| {
            let _working = Progress::start(
                "precompiling a header for faster builds; Ctrl-C skips it",
                0,
            );
            precompile_all(&wanted, cache);
        });
    }
}

/// Precompiles missing headers in other threads while `listen` or `--watch` waits. Dropping it stops those threads.
#[derive(Default)]
pub struct Background(RefCell<Vec<JoinHandle<()>>>);

impl Background {
    pub fn precompile_wanted(&self, cache: &Cache) {
        let wanted = cache.take_wanted_headers();
        let mut threads = self.0.borrow_mut();
        threads.retain(|thread| !thread.is_finished());
        if !wanted.is_empty() {
            // It may outlast the round that wanted the headers.
            let cache = cache.for_another_run();
            threads.extend(thread::Builder::new().spawn(move || precompile_all(&wanted, &cache)));
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        interrupt::stop_others(|| {
            for thread in self.0.get_mut().drain(..) {
                let _ = thread.join();
            }
        });
    }
}
