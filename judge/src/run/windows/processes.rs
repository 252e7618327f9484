//! A program and its descendants in a job object: starting it, and adding up what they use.

use super::sys::{self, JobObject};
use crate::model::Usage;
use crate::run::{CANNOT_KILL, KILL_TIMEOUT};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

#[derive(Debug)]
pub struct Processes {
    leader: Child,
    job: JobObject,
    started: Instant,
    pub usage: Usage,
    /// When its CPU time was last seen to grow.
    pub worked: Instant,
    /// Each thread's time when last seen, where the job object keeps no accounts.
    thread_times: BTreeMap<u32, Duration>,
}

impl Processes {
    /// It starts suspended, so that it has no child before it is in the job. In a group of its own, it gets no Ctrl-C.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut leader = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        let job = JobObject::holding(&leader).inspect_err(|_| drop(leader.kill()))?;
        sys::threads(&[leader.id()])?
            .into_iter()
            .try_for_each(sys::resume)?;
        let started = Instant::now();
        Ok(Self {
            leader,
            job,
            started,
            usage: Usage::default(),
            worked: started,
            thread_times: BTreeMap::new(),
        })
    }

    /// Whether the main process has ended by the end of `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let has_ended = sys::wait(&self.leader, timeout);
        self.usage.wall = self.started.elapsed();
        has_ended
    }

    /// Windows still knows the totals after the end. Wine only knows what lives, so a quick run may have no figures.
    pub fn sample(&mut self) {
        let living = self.job.processes();
        let cpu = self.job.cpu().or_else(|| self.add_up_threads(&living));
        if cpu > self.usage.cpu {
            (self.usage.cpu, self.worked) = (cpu, Instant::now());
        }
        let (mut total, mut peak) = (0, sys::memory(&self.leader).1);
        for process in living.into_iter().flat_map(sys::open_process) {
            let (now, most) = sys::memory(&process);
            (total, peak) = (total + now, peak.max(most));
        }
        self.usage.memory = self
            .usage
            .memory
            .max(Some(total.max(peak)).filter(|&bytes| bytes > 0));
    }

    fn add_up_threads(&mut self, living: &[u32]) -> Option<Duration> {
        for thread in sys::threads(living).unwrap_or_default() {
            let seen = self.thread_times.entry(thread).or_default();
            *seen = sys::thread_time(thread).unwrap_or_default().max(*seen);
        }
        Some(self.thread_times.values().sum()).filter(|sum: &Duration| !sum.is_zero())
    }

    /// Kills whatever is left, and waits for it to let go of its files. Returns the main process's status.
    pub fn end(&mut self) -> Result<ExitStatus> {
        self.job.kill();
        let deadline = Instant::now() + KILL_TIMEOUT;
        while !self.job.processes().is_empty() {
            ensure!(Instant::now() < deadline, CANNOT_KILL);
            thread::sleep(Duration::from_millis(1));
        }
        self.leader.wait().context("cannot wait for the program")
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
