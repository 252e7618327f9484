//! A progress bar on a terminal, once something has taken long enough to need one.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use stars_base::text::escape;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_millis(100);

static HAS_BAR: AtomicBool = AtomicBool::new(false);

/// Work that lasts as long as this value does. Work that is part of other work, such as one build in a class, gets
/// no bar of its own.
pub struct Progress {
    bar: ProgressBar,
    /// The thread that draws the bar. It clears the bar and ends when the sender is dropped.
    ticker: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// `steps` is 0 for work whose steps cannot be counted.
    pub fn start(label: &str, steps: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden());
        if !io::stderr().is_terminal() || HAS_BAR.swap(true, SeqCst) {
            return Self { bar, ticker: None };
        }
        let template = match steps {
            0 => "{spinner} {msg} {elapsed}",
            _ => "{msg} [{bar:30}] {pos}/{len} {elapsed}",
        };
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
            HAS_BAR.store(false, SeqCst);
        };
        let thread = thread::Builder::new().spawn(tick);
        let ticker = thread.ok().map(|thread| (done, thread));
        Self { bar, ticker }
    }

    /// One more step is done.
    pub fn advance(&self) {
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
