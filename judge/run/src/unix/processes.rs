//! A program and its descendants: starting it, and adding up what they use.

use super::sys::{self, Pid, Reaped};
use super::tree;
use crate::wall_time::{SleepMeter, WallLimit};
use crate::{Job, JobKind};
use crate::{Limit, Limits, Usage};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::os::fd::OwnedFd;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// A program and all the processes that it starts, even those that leave its Unix process group.
pub struct Processes {
    /// The program's main process.
    pub leader: Pid,
    /// The leader's exit status, once it has ended.
    pub status: Option<ExitStatus>,
    pub usage: Usage,
    pub filled_stack: bool,
    /// The file that is the program's standard input. The program shares our position in it.
    pub input: Option<File>,
    started: Instant,
    /// Until the processes use this many bytes, a page that they share may be counted once for each.
    counts_shares_from: u64,
    reaped_cpu: Duration,
    /// Each process's CPU time when it was last sampled. There is no other record of a process whose parent ignores
    /// SIGCHLD.
    seen_cpu: BTreeMap<Pid, Duration>,
    last_sample: Instant,
    sleep_meter: SleepMeter,
    /// How long all the processes have been asleep at once.
    asleep: Duration,
    wall_limit: WallLimit,
    #[cfg(target_os = "linux")]
    pub tracer: super::denials::Tracer,
}

impl Processes {
    pub fn start(
        job: &Job,
        variables: &[(OsString, OsString)],
        [stdout, stderr]: [OwnedFd; 2],
    ) -> Result<Self> {
        let (program, args) = job.command.split_first().context("the command is empty")?;
        let (input, stdout) = match &job.pipes {
            Some(pipes) => {
                let (input, output) = pipes.open()?;
                (Some(input), output.into())
            }
            None => (job.stdin.as_ref().map(File::open).transpose()?, stdout),
        };
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(&job.dir)
            .env_clear()
            .envs(variables.iter().chain(&job.variables).cloned())
            .env("TMPDIR", &job.temp_dir)
            .stdin(match &input {
                Some(file) => file.try_clone()?.into(),
                None => Stdio::null(),
            })
            .stderr(match job.kind {
                JobKind::Program => stderr,
                JobKind::Compiler => stdout.try_clone()?,
            })
            .stdout(stdout);
        sys::confine(&mut command, &job.limits);
        #[cfg(target_os = "linux")]
        if let Some(access) = &job.access {
            super::contain::contain(&mut command, job, access)?;
        }
        let started = Instant::now();
        let child = command
            .spawn()
            .with_context(|| format!("cannot run {}", program.display()))?;
        Ok(Self {
            leader: child.id() as Pid,
            started,
            counts_shares_from: match job.kind {
                JobKind::Program => 0,
                JobKind::Compiler => job.limits.memory,
            },
            status: None,
            // Holding a pipe open would hide the program's end.
            input: input.filter(|_| job.pipes.is_none()),
            filled_stack: false,
            reaped_cpu: Duration::ZERO,
            seen_cpu: BTreeMap::new(),
            last_sample: started,
            sleep_meter: SleepMeter::default(),
            asleep: Duration::ZERO,
            wall_limit: WallLimit::new(job.limits.wall),
            usage: Usage::default(),
            #[cfg(target_os = "linux")]
            tracer: Default::default(),
        })
    }

    /// Counts the children that have ended, and says whether any are left.
    pub fn reap(&mut self) -> bool {
        loop {
            match sys::reap() {
                Reaped::NoChildren => return false,
                Reaped::NoneEnded => return true,
                #[cfg(target_os = "linux")]
                Reaped::Stopped { pid, signal } => self.tracer.on_stop(pid, signal),
                Reaped::Child {
                    pid,
                    status,
                    cpu,
                    peak_memory,
                } => {
                    self.reaped_cpu += cpu;
                    self.record(self.reaped_cpu, peak_memory);
                    if pid == self.leader {
                        self.status = Some(status);
                        self.usage.wall = self.started.elapsed();
                    }
                }
            }
        }
    }

    fn record(&mut self, cpu: Duration, memory: u64) {
        self.usage.cpu = self.usage.cpu.max(Some(cpu));
        self.usage.memory = self.usage.memory.max(Some(memory));
    }

    /// Measures the processes in `living`, and returns a limit that they have exceeded.
    pub fn sample(&mut self, living: &[Pid], limits: &Limits) -> Result<Option<Limit>> {
        let mut cpu = self.reaped_cpu;
        let mut memory = 0;
        for &pid in living {
            let stat = tree::stat(pid);
            cpu += stat.own_cpu + stat.children_cpu;
            memory += stat.resident;
            let seen = self.seen_cpu.entry(pid).or_default();
            *seen = stat.own_cpu.max(*seen);
        }
        // A forked process shares pages with its parent. Counting those once is slow, so it is only done when it
        // could change the peak.
        if living.len() > 1 && memory > self.usage.memory.unwrap_or(0).max(self.counts_shares_from)
        {
            memory = living.iter().map(|&pid| tree::share_of_memory(pid)).sum();
        }
        self.record(cpu.max(self.seen_cpu.values().sum()), memory);
        if self.usage.memory > Some(limits.memory) {
            self.filled_stack = living
                .iter()
                .any(|&pid| tree::stack(pid) > limits.memory / 2);
            Ok(Some(Limit::Memory))
        } else if self.usage.cpu > Some(limits.cpu) {
            Ok(Some(Limit::Cpu))
        } else {
            let charged = self.charge_wall_time(living);
            Ok(self.wall_limit.is_exceeded(charged)?.then_some(Limit::Wall))
        }
    }

    /// The time so far that counts against the wall limit: that spent running or asleep, but not waiting for a core.
    fn charge_wall_time(&mut self, living: &[Pid]) -> Duration {
        let now = Instant::now();
        let passed = now - std::mem::replace(&mut self.last_sample, now);
        let threads = tree::sample_threads(living);
        self.asleep += self.sleep_meter.sample(passed, &threads);
        // On several cores, the CPU time can be more than the time on the clock.
        (self.asleep + self.usage.cpu.unwrap_or_default()).min(now - self.started)
    }
}
