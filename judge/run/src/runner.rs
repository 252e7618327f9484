//! The judge's side of a supervisor: the files of a run, and waiting for its end.

use super::{CANNOT_STORE_OUTPUT, Files, Job, JobKind, Launch, OUTPUT_FOLDER, Run, Sink, os};
use crate::{Ending, Limit, Limits};
use anyhow::{Context, Result, ensure};
use stars_base::scratch::Scratch;
use stars_base::{interrupt, scratch, text};
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Runs programs one after another, each in an empty folder and under limits.
#[derive(Debug)]
pub struct Runner {
    // Dropped first, so that nothing is running when the folder goes.
    pub(super) supervisor: os::Supervisor,
    scratch: Scratch,
    pub cutoff: Option<Cutoff>,
    partner: Option<Box<Runner>>,
}

/// Tells a runner when to give up. With `--fail-fast`, a failure of case 3 sets
/// `last_wanted` to 3, and so the runner whose `task` is 5 stops its program.
#[derive(Debug)]
pub struct Cutoff {
    pub task: usize,
    pub last_wanted: Arc<AtomicUsize>,
}

impl Runner {
    /// Starts a supervisor.
    pub fn new() -> Result<Self> {
        let scratch = Scratch::new()?;
        fs::create_dir(scratch.path().join(OUTPUT_FOLDER))?;
        Ok(Self {
            supervisor: os::Supervisor::start(scratch.path())?,
            scratch,
            cutoff: None,
            partner: None,
        })
    }

    /// A path for a temporary file that goes when the runner does.
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// A file for a solution's output. It is new for each run, but alone in a folder that stays, so that containment need not
    /// be set up again.
    pub fn output(&self) -> PathBuf {
        self.file(OUTPUT_FOLDER).join("output")
    }

    /// The file with the standard error of the last run.
    pub fn stderr(&self) -> PathBuf {
        self.file(".stderr")
    }

    /// The working folder of the last run, with any files that the program left there.
    pub fn last_working_folder(&self) -> PathBuf {
        self.file(".work")
    }

    /// Runs a program in a folder that is empty but for links to what it mentions.
    pub fn run(
        &mut self,
        launch: &Launch,
        args: &[OsString],
        stdin: Option<&Path>,
        stdout: &Path,
        limits: Limits,
    ) -> Result<Run> {
        let mut job = self.job(launch, args, limits)?;
        job.stdin = stdin.map(Into::into);
        job.stdout = stdout.into();
        let mut run = if launch.files == Files::default() {
            self.run_on_streams(job, &launch.mentions)?
        } else {
            self.run_on_files(job, &launch.files)?
        };
        if cfg!(windows) {
            run.output_size = drop_carriage_returns(stdout).context(CANNOT_STORE_OUTPUT)?;
        }
        Ok(run)
    }

    /// Runs a job that uses standard input and output.
    ///
    /// A program that opens `/dev/stdout` empties its output if that is a file, but not if it is a pipe.
    /// Such a program is run again on a pipe. If it then prints more, that run counts and has `reopened_output`.
    fn run_on_streams(&mut self, mut job: Job, mentions: &[PathBuf]) -> Result<Run> {
        let stdout = job.stdout.clone();
        let on_file = self.submit(&job)?;
        if on_file.reopened_output && on_file.ending == Ending::Exited(0) {
            self.working_folder(mentions)?;
            job.sink = Sink::Pipe;
            job.stdout = self.file(".piped").into();
            let on_pipe = self.submit(&job)?;
            if on_pipe.output_size > on_file.output_size {
                fs::copy(&job.stdout, stdout)?;
                return Ok(Run {
                    reopened_output: true,
                    ..on_pipe
                });
            }
        }
        Ok(Run {
            reopened_output: false,
            ..on_file
        })
    }

    /// A job in a fresh working folder, with no input, and an output in the runner's own folder.
    pub(super) fn job(&self, launch: &Launch, args: &[OsString], limits: Limits) -> Result<Job> {
        let dir = self.working_folder(&launch.mentions)?;
        let mentions = launch
            .mentions
            .iter()
            .flat_map(path::absolute)
            .map(Into::into);
        let paths = args
            .iter()
            .filter(|arg| Path::new(arg).is_absolute())
            .cloned();
        Ok(Job {
            command: [&launch.command, args].concat(),
            variables: launch.variables.clone(),
            kind: JobKind::Program,
            dir: dir.clone().into(),
            temp_dir: dir.into(),
            stdin: None,
            stdout: self.file(".log").into(),
            sink: Sink::File,
            pipes: None,
            stderr: self.stderr().into(),
            limits,
            access: launch.access.clone(),
            named_paths: mentions.chain(paths).collect(),
        })
    }

    /// Puts the job's input into its working folder, and takes its output from there.
    fn run_on_files(&mut self, mut job: Job, files: &Files) -> Result<Run> {
        let dir = PathBuf::from(&job.dir);
        if let Some(name) = &files.input
            && let Some(input) = job.stdin.take()
        {
            fs::copy(input, dir.join(name)).with_context(|| format!("cannot make {name}"))?;
        }
        let mut run = self.submit(&job)?;
        run.reopened_output = false;
        let Some(name) = &files.output else {
            return Ok(run);
        };
        let written = dir.join(name);
        let mut output = scratch::recreate(job.stdout.as_ref())?;
        match written.symlink_metadata() {
            Ok(metadata) if metadata.is_file() => {
                run.output_size = metadata.len();
                io::copy(
                    &mut File::open(written)?.take(job.limits.output),
                    &mut output,
                )?;
            }
            _ => {
                run.output_size = 0;
                run.lacks_output_file = true;
            }
        }
        if job
            .limits
            .is_too_much_output(run.output_size, run.stderr_size)
        {
            run.ending = Ending::Exceeded(Limit::Output);
        }
        Ok(run)
    }

    /// Runs a compiler in `dir`. Returns how it ended, and what it printed.
    pub fn compile(
        &mut self,
        launch: &Launch,
        dir: &Path,
        limits: Limits,
    ) -> Result<(Ending, String)> {
        let job = Job {
            kind: JobKind::Compiler,
            dir: dir.into(),
            sink: Sink::Pipe,
            ..self.job(launch, &[], limits)?
        };
        let ending = self.submit(&job)?.ending;
        Ok((ending, text::of_output(&fs::read(job.stdout)?)))
    }

    /// Gives `job` to the supervisor, and waits for its result.
    fn submit(&mut self, job: &Job) -> Result<Run> {
        self.ensure_wanted()?;
        self.supervisor.begin(job)?;
        loop {
            match self.supervisor.poll(Duration::from_millis(20))? {
                Some(run) => return Ok(run),
                None => self.ensure_wanted()?,
            }
        }
    }

    /// Fails after Ctrl-C, or once the cutoff has passed. A job that is running goes on until the runner is dropped.
    pub(super) fn ensure_wanted(&self) -> Result<()> {
        interrupt::check()?;
        let unwanted = |cutoff: &Cutoff| cutoff.last_wanted.load(Relaxed) < cutoff.task;
        ensure!(!self.cutoff.as_ref().is_some_and(unwanted), "abandoned");
        Ok(())
    }

    /// Lends `work` this runner and a second one, which has its own supervisor and files.
    pub fn with_partner<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut partner = match self.partner.take() {
            Some(partner) => partner,
            None => Box::new(Self::new()?),
        };
        let result = work(self, &mut partner)?;
        self.partner = Some(partner);
        Ok(result)
    }

    /// A folder that is empty but for links to `mentions`, which are paths from the current one.
    fn working_folder(&self, mentions: &[PathBuf]) -> Result<PathBuf> {
        let top = self.last_working_folder();
        let is_empty = fs::read_dir(&top).is_ok_and(|mut entries| entries.next().is_none());
        if is_empty && mentions.is_empty() && !fs::metadata(&top)?.permissions().readonly() {
            return Ok(top);
        }
        // The folder is nested deeply enough that a link at `../name` stays inside `top`.
        let steps_up = |path: &PathBuf| {
            path.components()
                .filter(|c| *c == Component::ParentDir)
                .count()
        };
        let relative = mentions.iter().filter(|path| path.is_relative());
        let depth = relative.map(steps_up).max().unwrap_or(0);
        let dir = (0..depth).fold(top.clone(), |dir, _| dir.join(".work"));
        let make = || {
            scratch::remove_tree(&top)?;
            fs::create_dir_all(&dir)?;
            let link = |path: &PathBuf| match path.file_name() {
                Some(name) if path.is_absolute() => os::symlink(path.clone(), dir.join(name)),
                _ => os::symlink(env::current_dir()?.join(path), dir.join(path)),
            };
            mentions.iter().try_for_each(link)
        };
        make().context("cannot make a working folder")?;
        Ok(dir)
    }
}

/// Turns CRLF into LF in the file `output`, and returns its new size. On Windows most programs
/// end their lines with CRLF, where they would print LF on the online judge.
fn drop_carriage_returns(output: &Path) -> io::Result<u64> {
    // The text only shrinks, so writing never overtakes reading.
    let mut file = BufWriter::new(File::options().write(true).open(output)?);
    let size = io::copy(&mut text::Lf::new(File::open(output)?), &mut file)?;
    scratch::cut(&file.into_inner()?, size)?;
    Ok(size)
}
