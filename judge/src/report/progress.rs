//! A progress bar on a terminal, once something has taken long enough to need one.

use super::terminal::escape;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_millis(100);

/// The bar is cleared when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    ticker: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn counting(label: &str, count: usize) -> Self {
        Self::start(label, count, "{msg} [{bar:30}] {pos}/{len} {elapsed}")
    }

    pub fn waiting(label: &str) -> Self {
        Self::start(label, 0, "{spinner} {msg} {elapsed}")
    }

    fn start(label: &str, count: usize, template: &str) -> Self {
        let bar = ProgressBar::with_draw_target(Some(count as u64), ProgressDrawTarget::hidden());
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_message(escape(label));
        let (done, wait) = mpsc::channel();
        let shown = bar.clone();
        let tick = move || {
            if wait.recv_timeout(PATIENCE) == Err(Timeout) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while wait.recv_timeout(TICK) == Err(Timeout) {
                    shown.tick();
                }
                shown.finish_and_clear();
            }
        };
        let thread = io::stderr()
            .is_terminal()
            .then(|| thread::Builder::new().spawn(tick));
        let ticker = thread.and_then(|thread| Some((done, thread.ok()?)));
        Self { bar, ticker }
    }

    pub fn step(&self) {
        self.bar.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((done, thread)) = self.ticker.take() {
            drop(done);
            let _ = thread.join();
        }
    }
}
