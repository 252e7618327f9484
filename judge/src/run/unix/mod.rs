//! Linux and macOS: starting a supervisor and talking to it, a line of JSON each way.
//!
//! A child's peak memory starts from that of the process that forked it. So the supervisor is this
//! binary, run again, which holds no case data. It also outlives a killed judge just long enough to clean up.

#[cfg(target_os = "linux")]
mod contain;
mod keyboard;
mod output;
mod pipes;
mod processes;
mod supervise;
#[allow(unsafe_code)]
mod sys;
mod tree;

#[cfg(target_os = "linux")]
pub use contain::containment;
pub use keyboard::Keyboard;
pub use pipes::{Line, is_readable};
pub use std::os::unix::fs::symlink;
pub use sys::{attach, stack_ceiling};

use super::{Job, Run, State};
use crate::interrupt::{self, Hold};
use crate::model::Ending;
use crate::store::scratch::remove_tree;
use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

/// macOS has no static C library.
pub const LINKS_STATICALLY: bool = cfg!(target_os = "linux");

const LOST: &str = "the process that supervises programs has ended";

const SUPERVISE_FLAG: &str = "--supervise-for-stars-judge";

#[cfg(not(target_os = "linux"))]
pub fn containment() -> super::Containment {
    super::Containment::None
}

/// Whether the time that a program waits for a core can be told from its own.
pub fn sees_waiting() -> bool {
    tree::is_visible()
}

/// Makes the signals that end a process wait for it to clean up.
pub fn catch_signals() {
    sys::forget_inherited_signals();
    interrupt::catch(libc::SIGINT);
    interrupt::catch(libc::SIGTERM);
    // A closed terminal, and Ctrl-\. `nohup` ignores the first, and must go on doing so.
    for signal in [libc::SIGHUP, libc::SIGQUIT] {
        if !sys::is_ignored(signal) {
            interrupt::catch(signal);
        }
    }
}

#[derive(Debug)]
pub struct Supervisor {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Supervisor {
    /// The supervisor removes `folder` when it ends, even if the judge was killed.
    pub fn start(folder: &Path) -> Result<Self> {
        // This name still works after cargo has replaced the binary.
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
        Ok(Self { child, answers })
    }

    /// Starts `job`. Dropping `self` ends it.
    pub(super) fn begin(&mut self, job: &Job) -> Result<()> {
        send(self.child.stdin.as_mut().context(LOST)?, job).context(LOST)
    }

    /// The job's result, if it comes within `timeout`.
    pub(super) fn poll(&mut self, timeout: Duration) -> Result<Option<Run>> {
        if sys::poll([Some(self.answers.get_ref().as_fd())], timeout)? == [false] {
            return Ok(None);
        }
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let answer: Result<Run, String> = serde_json::from_str(&line).ok().context(LOST)?;
        answer.map(Some).map_err(|message| anyhow!(message))
    }

    /// Asks for the job to end as if out of wall time. A request that comes with the job itself is missed.
    pub(super) fn stop(&mut self) {
        let _ = self
            .child
            .stdin
            .as_mut()
            .map(|requests| requests.write_all(b"\n"));
    }

    /// What the job that talks on `line` is doing.
    pub(super) fn state(&self, line: &Line) -> State {
        match tree::is_visible() {
            true => tree::state(self.child.id() as sys::Pid, line.input.as_ref()),
            false => State::Unknown,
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
    let folder = args
        .next()
        .filter(|flag| flag == SUPERVISE_FLAG)
        .and(args.next())?;
    let served = serve();
    let _ = remove_tree(folder.as_ref());
    Some(served)
}

fn serve() -> Result<()> {
    let supervision = supervise::Supervision::new()?;
    // Small, since each program is forked from this process and starts at its size.
    let mut buffer = vec![0; 64 * 1024];
    // An empty line is a request to stop, which has done its work by now.
    for line in io::stdin()
        .lines()
        .filter(|line| !line.as_ref().is_ok_and(String::is_empty))
    {
        let _hold = Hold::new();
        let answer = supervision.run(&serde_json::from_str(&line?)?, &mut buffer);
        if send(
            &mut io::stdout(),
            &answer.map_err(|error| format!("{error:#}")),
        )
        .is_err()
        {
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
