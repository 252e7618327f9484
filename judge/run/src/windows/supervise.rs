//! One run at a time, watched from the judge's own thread. On Windows a child's peak memory does not start from its
//! parent's, so no second process is needed.

use super::InputPipe;
use super::processes::Processes;
use crate::log::Log;
use crate::wall_time::{Thread, WallLimit};
use crate::{CANNOT_STORE_OUTPUT, Exceeded, Job, JobKind, Run, State, environment, has_read};
use crate::{Ending, Limit, Limits};
use anyhow::{Context, Result};
use stars_base::scratch;
use stars_base::units::MB;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const STACK_OVERFLOW: u32 = 0xC000_00FD;

/// A program counts as running if its CPU time grew within this long. Windows only updates that time every 16 ms.
const RECENTLY: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct Supervisor(Option<Running>);

#[derive(Debug)]
struct Running {
    processes: Processes,
    limits: Limits,
    wall_limit: WallLimit,
    /// The file that is the program's standard input. The program shares our position in it.
    input: Option<File>,
    output: File,
    stderr: Log,
    is_stopping: bool,
}

impl Supervisor {
    pub fn start(_folder: &Path) -> Result<Self> {
        super::sys::forbid_dialogs();
        Ok(Self(None))
    }

    /// Starts `job`. Dropping `self` ends it.
    pub(crate) fn begin(&mut self, job: &Job) -> Result<()> {
        self.0 = None;
        let (program, args) = job.command.split_first().context("the command is empty")?;
        let input = job.stdin.as_ref().map(File::open).transpose()?;
        let output = scratch::recreate(job.stdout.as_ref()).context(CANNOT_STORE_OUTPUT)?;
        let stderr = Log::open(job.stderr.as_ref()).context(CANNOT_STORE_OUTPUT)?;
        let (stdin, stdout) = match &job.pipes {
            Some(pipes) => (Some(&pipes.input), &pipes.output),
            None => (input.as_ref(), &output),
        };
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(&job.dir)
            .env_clear()
            .envs(
                environment::variables(job.kind)
                    .into_iter()
                    .chain(job.variables.clone()),
            )
            .envs(["TEMP", "TMP", "TMPDIR"].map(|name| (name, &job.temp_dir)))
            .stdin(
                stdin
                    .map(File::try_clone)
                    .transpose()?
                    .map_or(Stdio::null(), Stdio::from),
            )
            .stdout(stdout.try_clone()?)
            .stderr(match job.kind {
                JobKind::Program => stderr.file.try_clone()?,
                JobKind::Compiler => stdout.try_clone()?,
            });
        if matches!(job.kind, JobKind::Compiler) {
            // Microsoft's linkers share a server unless each names its own, and the end of one build's job would kill it.
            command.env("_MSPDBSRV_ENDPOINT_", fastrand::u64(..).to_string());
        }
        let processes = Processes::start(&mut command)
            .with_context(|| format!("cannot run {}", program.display()))?;
        self.0 = Some(Running {
            processes,
            limits: job.limits,
            wall_limit: WallLimit::new(job.limits.wall),
            input,
            output,
            stderr,
            is_stopping: false,
        });
        Ok(())
    }

    /// The job's result, if it comes within `timeout`. Each call also measures the job and enforces its limits.
    pub(crate) fn poll(&mut self, timeout: Duration) -> Result<Option<Run>> {
        let running = self.0.as_mut().context("nothing is running")?;
        let has_ended = running.processes.wait(timeout);
        running.processes.sample();
        running.stderr.trim().context(CANNOT_STORE_OUTPUT)?;
        let limit = running.exceeded_limit(has_ended)?;
        let finished = self.0.take_if(|_| has_ended || limit.is_some());
        finished.map(|running| running.finish(limit)).transpose()
    }

    /// Asks for the job to end as if out of wall time.
    pub(crate) fn stop(&mut self) {
        if let Some(running) = &mut self.0 {
            running.is_stopping = true;
        }
    }

    pub(crate) fn state(&self, _input: &InputPipe) -> State {
        match &self.0 {
            Some(running) if running.processes.last_worked.elapsed() < RECENTLY => State::Running,
            _ => State::Unknown,
        }
    }

    /// The judge does not sample threads on Windows.
    pub(crate) fn threads(&self) -> Vec<Thread> {
        Vec::new()
    }
}

impl Running {
    fn exceeded_limit(&mut self, has_ended: bool) -> Result<Option<Limit>> {
        let usage = self.processes.usage;
        let output_size = self.output.metadata()?.len();
        let mut exceeded =
            Exceeded::measure(usage, output_size, self.stderr.written()?, &self.limits);
        exceeded.wall =
            !has_ended && (self.is_stopping || self.wall_limit.is_exceeded(usage.wall)?);
        Ok(exceeded.deciding_limit())
    }

    fn finish(mut self, limit: Option<Limit>) -> Result<Run> {
        let status = self.processes.end()?;
        let ending = limit.map_or(super::ending_of(status), Ending::Exceeded);
        let output_size = self.output.metadata()?.len();
        // A program may have ignored a write that failed on a full disk, so check that there is room for more.
        let room = self
            .output
            .seek(io::SeekFrom::End(0))
            .and_then(|_| self.output.write_all(&vec![0; MB as usize / 16]));
        room.and_then(|()| self.output.set_len(output_size.min(self.limits.output)))
            .context(CANNOT_STORE_OUTPUT)?;
        Ok(Run {
            output_size,
            stderr: self.stderr.tail()?,
            stderr_size: self.stderr.written()?,
            stderr_was_cut: self.stderr.was_cut(),
            read_input: has_read(self.input.as_ref()),
            filled_stack: ending == Ending::Faulted(STACK_OVERFLOW),
            ..Run::new(ending, self.processes.usage)
        })
    }
}
