//! Linux and macOS: starting a supervisor and talking to it, a line of JSON each way.
//!
//! A child's peak memory starts from that of the process that forked it. So the supervisor is this
//! binary, run again, which holds no case data. It also outlives a killed judge just long enough to clean up.

#[cfg(target_os = "linux")]
mod contain;
#[cfg(target_os = "linux")]
mod denials;
#[cfg(target_os = "linux")]
mod filter;
mod keyboard;
mod output;
mod pipes;
mod processes;
mod supervise;
#[allow(unsafe_code)]
mod sys;
mod tree;

#[cfg(target_os = "linux")]
use contain::can_share_filter;
#[cfg(target_os = "linux")]
pub use contain::{can_contain, contain_attached};
pub use keyboard::Keyboard;
pub use pipes::{InputPipe, Pipes, is_readable};
pub use std::os::unix::fs::symlink;
pub use sys::{attach, stack_ceiling};

use super::wall_time::Thread;
use super::{Job, Run, State};
use crate::Ending;
use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use stars_base::interrupt::{self, Hold};
use stars_base::scratch::remove_tree;
use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

/// Whether programs can be linked statically. macOS has no static C library.
pub const LINKS_STATICALLY: bool = cfg!(target_os = "linux");

const SUPERVISOR_GONE: &str = "the process that supervises programs has ended";

const SUPERVISE_FLAG: &str = "--supervise-for-stars-judge";

#[cfg(not(target_os = "linux"))]
pub fn can_contain() -> bool {
    false
}

#[cfg(not(target_os = "linux"))]
fn can_share_filter(_: &Job) -> bool {
    false
}

/// Whether the time that a program waits for a core can be told from its own.
pub fn measures_queue_time() -> bool {
    tree::is_visible()
}

/// One of the judge's own threads, which other threads can sample.
pub struct OwnThread(Option<PathBuf>);

impl OwnThread {
    pub fn current() -> Self {
        Self(tree::current_thread().filter(|_| tree::is_visible()))
    }

    /// `None` where the system does not show what a thread is doing.
    pub(super) fn sample(&self) -> Option<Thread> {
        self.0.as_deref().map(tree::sample_thread)
    }
}

/// Makes the signals that end a process wait for it to clean up.
pub fn catch_signals() {
    sys::forget_inherited_signals();
    interrupt::catch(libc::SIGINT);
    interrupt::catch(libc::SIGTERM);
    // SIGHUP comes from a closed terminal, and SIGQUIT from Ctrl-\. A signal that is ignored, as under `nohup`, stays
    // ignored.
    for signal in [libc::SIGHUP, libc::SIGQUIT] {
        if !sys::is_ignored(signal) {
            interrupt::catch(signal);
        }
    }
}

/// The judge's handle on a supervisor process.
#[derive(Debug)]
pub struct Supervisor {
    child: Child,
    answers: BufReader<ChildStdout>,
    folder: PathBuf,
    /// Whether it has taken the filter of contained programs, which it cannot shed. Its first job decides.
    is_filtered: Option<bool>,
    /// The supervisor for the other kind of job.
    other: Option<Box<Supervisor>>,
}

impl Supervisor {
    /// Starts a supervisor, which removes `folder` when it ends, even if the judge was killed.
    pub fn start(folder: &Path) -> Result<Self> {
        // Unlike the binary's path, /proc/self/exe still works after cargo has replaced the binary.
        let this = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
        let mut child = Command::new(this.map_or_else(env::current_exe, Ok)?)
            .arg0("stars-judge")
            .arg(SUPERVISE_FLAG)
            .arg(folder)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start a supervisor")?;
        let answers = BufReader::new(child.stdout.take().context("no pipe to the supervisor")?);
        Ok(Self {
            child,
            answers,
            folder: folder.into(),
            is_filtered: None,
            other: None,
        })
    }

    /// Starts `job`. Dropping `self` ends it. If the job has pipes, the program has them open when this returns.
    pub(super) fn begin(&mut self, job: &Job) -> Result<()> {
        let is_filtered = can_share_filter(job);
        if self.is_filtered == Some(!is_filtered) {
            let other = self
                .other
                .take()
                .map_or_else(|| Self::start(&self.folder), |other| Ok(*other))?;
            let this = std::mem::replace(self, other);
            self.other = Some(this.into());
        }
        self.is_filtered = Some(is_filtered);
        let requests = self.child.stdin.as_mut().context(SUPERVISOR_GONE)?;
        send(requests, job).context(SUPERVISOR_GONE)?;
        match job.pipes {
            Some(_) => self.receive(),
            None => Ok(()),
        }
    }

    /// The job's result, if it comes within `timeout`.
    pub(super) fn poll(&mut self, timeout: Duration) -> Result<Option<Run>> {
        let has_answered = !self.answers.buffer().is_empty()
            || sys::poll([Some(self.answers.get_ref().as_fd())], timeout)? == [true];
        has_answered.then(|| self.receive()).transpose()
    }

    /// Waits for the supervisor's next answer.
    fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let answer: Result<T, String> =
            serde_json::from_str(&line).ok().context(SUPERVISOR_GONE)?;
        answer.map_err(|message| anyhow!(message))
    }

    /// Asks for the job to end as if it were out of wall time. The supervisor misses a request that arrives together
    /// with the job, so callers repeat it.
    pub(super) fn stop(&mut self) {
        if let Some(requests) = &mut self.child.stdin {
            let _ = requests.write_all(b"\n");
        }
    }

    /// What the job whose standard input is `input` is doing.
    pub(super) fn state(&self, input: &InputPipe) -> State {
        if tree::is_visible() {
            tree::state(self.child.id() as sys::Pid, input.0.as_ref())
        } else {
            State::Unknown
        }
    }

    /// A sample of the job's threads. It is empty where the system does not show them.
    pub(super) fn threads(&self) -> Vec<Thread> {
        if tree::is_visible() {
            tree::sample_threads(&tree::descendants(self.child.id() as sys::Pid))
        } else {
            Vec::new()
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // `wait` closes the supervisor's input, which tells it to end.
        let _ = self.child.wait();
    }
}

pub fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(signal) => Ending::Signalled(signal),
        None => Ending::Exited(status.code().unwrap_or(-1)),
    }
}

/// Serves as a supervisor, if this process was started as one.
pub fn serve_if_asked() -> Option<Result<()>> {
    let mut args = env::args_os().skip(1);
    if args.next()? != SUPERVISE_FLAG {
        return None;
    }
    let folder = args.next()?;
    let served = serve();
    let _ = remove_tree(folder.as_ref());
    Some(served)
}

/// Runs each job that arrives on standard input, and answers on standard output, until the judge closes the pipe.
/// A job with pipes gets two answers: one when it has started, and its result.
fn serve() -> Result<()> {
    let supervision = supervise::Supervision::new()?;
    // The buffer is small, since each program is forked from this process and starts at its size.
    let mut buffer = vec![0; 64 * 1024];
    for line in io::stdin().lines() {
        let line = line?;
        // An empty line is a request to stop a job, and that job has ended by now.
        if line.is_empty() {
            continue;
        }
        let _hold = Hold::new();
        let job: Job = serde_json::from_str(&line)?;
        let on_start = || {
            if job.pipes.is_some() {
                // If the judge has gone, the run finds that out and cleans up.
                let _ = send(&mut io::stdout(), &Ok::<(), String>(()));
            }
        };
        let answer = supervision
            .run(&job, &mut buffer, on_start)
            .map_err(|error| format!("{error:#}"));
        if send(&mut io::stdout(), &answer).is_err() {
            break;
        }
    }
    Ok(())
}

fn send(pipe: &mut dyn Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)
}
