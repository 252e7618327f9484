//! One run, inside the supervisor: start it, watch it, end all of it, and count.

use super::output::OutputFiles;
use super::processes::Processes;
use super::sys::{self, Pid};
use super::tree;
use crate::{
    CANNOT_KILL, CANNOT_STORE_OUTPUT, Exceeded, Job, JobKind, KILL_TIMEOUT, Run, environment,
    has_read,
};
use crate::{Ending, Limit};
use anyhow::{Context, Result, bail};
use stars_base::interrupt;
use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{process, thread};

/// How often a job is measured. Measuring a compiler's large processes is costly, and its limits only have to stop a
/// runaway.
fn sample_period(kind: JobKind) -> Duration {
    Duration::from_millis(match kind {
        JobKind::Program => 10,
        JobKind::Compiler => 250,
    })
}

/// What a supervisor process keeps from one job to the next.
pub struct Supervision {
    /// Readable whenever a child has ended.
    child_ended: UnixStream,
    /// Whether the supervisor can list all its descendants. If not, it only knows a process group and what `wait4`
    /// says.
    sees_tree: bool,
    /// The environments of programs and of compilers, worked out once.
    variables: [Vec<(OsString, OsString)>; 2],
}

impl Supervision {
    pub fn new() -> io::Result<Self> {
        let (child_ended, notifier) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;

        Ok(Self {
            child_ended,
            variables: [JobKind::Program, JobKind::Compiler].map(environment::variables),
            sees_tree: tree::is_visible() && sys::adopt_orphans(),
        })
    }

    /// Runs `job` to its end, and calls `on_start` once its program has started.
    pub fn run(&self, job: &Job, buffer: &mut [u8], on_start: impl FnOnce()) -> Result<Run> {
        let limits = &job.limits;
        let (mut output, ends) = OutputFiles::new(job).context(CANNOT_STORE_OUTPUT)?;
        let mut processes = Processes::start(job, &self.variables[job.kind as usize], ends)?;
        on_start();
        let stopped_for = self.watch(&mut processes, &mut output, job, buffer);
        let status = self.end(&mut processes)?;
        let stopped_for = stopped_for?;
        let output_size = output.finish(buffer).context(CANNOT_STORE_OUTPUT)?;

        let usage = processes.usage;
        let stderr_size = output.stderr.written()?;
        let mut exceeded = Exceeded::measure(usage, output_size, stderr_size, limits);
        // The kernel sends these signals when a program passes its own limits.
        exceeded.cpu |= status.signal() == Some(libc::SIGXCPU);
        exceeded.output |= status.signal() == Some(libc::SIGXFSZ);
        let ending = match stopped_for.or(exceeded.deciding_limit()) {
            // Where CPU time is not sampled, the wall clock may be what stops a busy program.
            Some(Limit::Wall) if usage.cpu > Some(limits.cpu) => Ending::Exceeded(Limit::Cpu),
            Some(limit) => Ending::Exceeded(limit),
            None => super::ending_of(status),
        };
        Ok(Run {
            ending,
            usage,
            output_size,
            reopened_output: output.was_reopened(output_size)?,
            stderr: output.stderr.tail()?,
            stderr_size,
            stderr_was_cut: output.stderr.was_cut(),
            read_input: has_read(processes.input.as_ref()),
            filled_stack: processes.filled_stack,
            lacks_output_file: false,
            #[cfg(target_os = "linux")]
            denials: processes.tracer.denials,
            #[cfg(not(target_os = "linux"))]
            denials: Vec::new(),
        })
    }

    /// Waits until the main process ends, or returns the limit that it must be stopped for.
    fn watch(
        &self,
        processes: &mut Processes,
        output: &mut OutputFiles,
        job: &Job,
        buffer: &mut [u8],
    ) -> Result<Option<Limit>> {
        let judge = io::stdin();
        let period = sample_period(job.kind);
        let mut next_sample = Instant::now() + period;
        loop {
            let timeout = next_sample.saturating_duration_since(Instant::now());
            let fds = [
                Some(judge.as_fd()),
                Some(self.child_ended.as_fd()),
                output.pipe(),
            ];
            let [judge_spoke, child_ended, _] = sys::poll(fds, timeout)?;
            // The judge has asked for a stop, or has ended.
            if judge_spoke {
                return Ok(Some(Limit::Wall));
            }
            interrupt::check()?;
            if child_ended {
                let _ = (&self.child_ended).read(buffer);
                processes.reap();
                if processes.status.is_some() {
                    return Ok(None);
                }
            }
            let has_grown = output.pump(buffer).context(CANNOT_STORE_OUTPUT)?;
            let is_due = Instant::now() >= next_sample;
            if (has_grown || is_due) && output.is_over_limit()? {
                return Ok(Some(Limit::Output));
            }
            if is_due {
                output.stderr.trim().context(CANNOT_STORE_OUTPUT)?;
                if let Some(limit) = processes.sample(&self.descendants(), &job.limits)? {
                    return Ok(Some(limit));
                }
                next_sample = Instant::now() + period;
            }
        }
    }

    /// Kills and reaps whatever is left, and returns the main process's status.
    fn end(&self, processes: &mut Processes) -> Result<ExitStatus> {
        let deadline = Instant::now() + KILL_TIMEOUT;
        sys::kill(-processes.leader);
        while Instant::now() < deadline {
            let has_children = processes.reap();
            if !has_children && let Some(status) = processes.status {
                return Ok(status);
            }
            self.descendants().into_iter().for_each(sys::kill);
            thread::sleep(Duration::from_micros(200));
        }
        bail!(CANNOT_KILL)
    }

    fn descendants(&self) -> Vec<Pid> {
        if self.sees_tree {
            tree::descendants(process::id() as Pid)
        } else {
            Vec::new()
        }
    }
}
