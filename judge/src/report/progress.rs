//! A progress bar on a terminal, once something has taken long enough to need one.

use super::terminal::escape;
use crate::model::{Event, Work};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_millis(100);

/// An observer that shows the judge's progress on standard error, if that is a terminal.
pub fn progress(event: Event) {
    static SHOWN: Mutex<Option<Progress>> = Mutex::new(None);
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    match event {
        Event::Started(work, steps) => *shown = Some(Progress::start(work, steps)),
        Event::Advanced(steps) => shown.iter().for_each(|shown| shown.bar.inc(steps)),
        Event::Finished => *shown = None,
        Event::Judged { .. } => {}
    }
}

/// The bar is cleared when this is dropped.
struct Progress {
    bar: ProgressBar,
    ticker: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    fn start(work: Work, steps: u64) -> Self {
        let label = match work {
            Work::Building(source) => format!("building {}", source.display()),
            Work::Answering(input) => format!("answering {}", input.display()),
            Work::Compressing(file) => format!("writing {}", file.display()),
            Work::Judging(problem) => problem.into(),
            Work::Tracing(case) => format!("tracing {case}"),
            Work::Precompiling => "precompiling a header for faster builds; Ctrl-C skips it".into(),
            Work::Making(part) => part.into(),
            Work::Validating => "validating inputs".into(),
            Work::Grading => "files".into(),
            Work::Searching => "stress".into(),
            Work::Shrinking => "shrink".into(),
            Work::Timing => "time".into(),
        };
        let template = match (work, steps) {
            (_, 0) => "{spinner} {msg} {elapsed}",
            (Work::Compressing(_), _) => "{msg} [{bar:30}] {percent}% {elapsed}",
            _ => "{msg} [{bar:30}] {pos}/{len} {elapsed}",
        };
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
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
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((done, thread)) = self.ticker.take() {
            drop(done);
            let _ = thread.join();
        }
    }
}
