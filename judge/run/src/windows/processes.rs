//! A program and its descendants in a job object: starting it, and adding up what they use.

use super::sys::{self, JobObject};
use crate::Usage;
use crate::{CANNOT_KILL, KILL_TIMEOUT};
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
    /// When the CPU time of the processes was last seen to grow.
    pub last_worked: Instant,
    /// Each thread's CPU time when it was last sampled. It is used where the job object has no totals, as under Wine.
    thread_times: BTreeMap<u32, Duration>,
}

impl Processes {
    /// Starts `command` suspended, so that it has no child before it is in the job object. It gets a console process
    /// group of its own, so that Ctrl-C does not reach it.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut leader = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        let job = JobObject::holding(&leader).inspect_err(|_| drop(leader.kill()))?;
        sys::resume(&leader)?;
        let started = Instant::now();
        Ok(Self {
            leader,
            job,
            started,
            usage: Usage::default(),
            last_worked: started,
            thread_times: BTreeMap::new(),
        })
    }

    /// Whether the main process has ended by the end of `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let has_ended = sys::wait(&self.leader, timeout);
        self.usage.wall = self.started.elapsed();
        has_ended
    }

    /// Updates `usage`. Windows still knows the totals after a program has ended. Wine only knows living processes,
    /// so a quick run may have no figures there.
    pub fn sample(&mut self) {
        let living = self.job.processes();
        let cpu = self.job.cpu().or_else(|| self.add_up_threads(&living));
        if cpu > self.usage.cpu {
            self.usage.cpu = cpu;
            self.last_worked = Instant::now();
        }
        let mut total = 0;
        let (_, mut peak) = sys::memory(&self.leader);
        for process in living.into_iter().flat_map(sys::open_process) {
            let (current, own_peak) = sys::memory(&process);
            total += current;
            peak = peak.max(own_peak);
        }
        let memory = total.max(peak);
        // Zero means that nothing could be measured.
        if memory > 0 {
            self.usage.memory = self.usage.memory.max(Some(memory));
        }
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
