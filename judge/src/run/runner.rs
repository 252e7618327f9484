//! The judge's side of a supervisor: the files of a run, and waiting for its end.

use super::{Job, JobKind, Run, os};
use crate::build::Program;
use crate::cases::reader;
use crate::interrupt;
use crate::model::{Ending, Fault, Limits};
use crate::store::{Scratch, scratch};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::io::{self, BufWriter};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs};

const TOOL_TIME: Duration = Duration::from_secs(60);

/// Runs programs one after another, each in an empty folder and under limits.
#[derive(Debug)]
pub struct Runner {
    // Dropped first, so that nothing is running when the folder goes.
    supervisor: os::Supervisor,
    scratch: Scratch,
    pub(crate) cutoff: Option<Cutoff>,
}

/// A run is abandoned once `last`, the last task that anyone wants, is before its `task`.
#[derive(Debug)]
pub struct Cutoff {
    pub task: usize,
    pub last: Arc<AtomicUsize>,
}

impl Runner {
    /// Starts a supervisor.
    pub fn new() -> Result<Self> {
        let scratch = Scratch::new()?;
        Ok(Self {
            supervisor: os::Supervisor::start(scratch.path())?,
            scratch,
            cutoff: None,
        })
    }

    /// A path for a temporary file that goes when the runner does.
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs a trusted program, such as a reference or a generator, for up to a
    /// minute. It reads the case file `input` and writes to the file `output`.
    /// Any ending but status 0 is an error.
    pub fn capture(
        &mut self,
        program: &Program,
        args: &[OsString],
        input: Option<&Path>,
        output: &Path,
    ) -> Result<()> {
        let stdin = input.map(|input| self.stage(input, ".input")).transpose()?;
        let limits = Limits::for_tool(TOOL_TIME);
        let run = self.run(program, args, stdin.as_deref(), output, limits)?;
        let Run { ending, stderr, .. } = run;
        ensure!(
            ending == Ending::Exited(0),
            Fault::Tool {
                ending,
                limits,
                stderr
            }
        );
        Ok(())
    }

    /// Makes a private, clean copy of a case file, which a program may do anything to.
    pub(crate) fn stage(&self, case_file: &Path, name: &str) -> Result<PathBuf> {
        let copy = self.file(name);
        let file = scratch::overwrite(&copy).context("cannot copy a case file")?;
        let mut file = BufWriter::new(file);
        let size = io::copy(&mut reader::open(case_file)?, &mut file)?;
        scratch::cut(&file.into_inner()?, size)?;
        Ok(copy)
    }

    pub(crate) fn run(
        &mut self,
        program: &Program,
        args: &[OsString],
        stdin: Option<&Path>,
        stdout: &Path,
        limits: Limits,
    ) -> Result<Run> {
        let dir = self.working_folder(&program.mentions)?;
        let mut run = self.submit(&Job {
            command: [&program.command, args].concat(),
            kind: JobKind::Program,
            dir: dir.clone().into(),
            temp_dir: dir.into(),
            stdin: stdin.map(Into::into),
            stdout: stdout.into(),
            limits,
        })?;
        for (built, original) in &program.renames {
            run.stderr = run.stderr.replace(built, original);
        }
        Ok(run)
    }

    /// Runs a compiler in `dir`. Returns how it ended, and what it printed.
    pub(crate) fn compile(
        &mut self,
        command: Vec<OsString>,
        dir: &Path,
        limits: Limits,
    ) -> Result<(Ending, String)> {
        let log = self.file(".log");
        let run = self.submit(&Job {
            command,
            kind: JobKind::Compiler,
            dir: dir.into(),
            temp_dir: self.working_folder(&[])?.into(),
            stdin: None,
            stdout: log.clone().into(),
            limits,
        })?;
        let printed = String::from_utf8_lossy(&fs::read(log)?).into_owned();
        Ok((run.ending, printed))
    }

    fn submit(&mut self, job: &Job) -> Result<Run> {
        self.supervisor.run(job, &|| {
            interrupt::check()?;
            let unwanted = |cutoff: &Cutoff| cutoff.last.load(Relaxed) < cutoff.task;
            ensure!(!self.cutoff.as_ref().is_some_and(unwanted), "abandoned");
            Ok(())
        })
    }

    /// A folder that is empty but for links to `mentions`, which are paths from the current one.
    fn working_folder(&self, mentions: &[PathBuf]) -> Result<PathBuf> {
        let top = self.file(".work");
        let is_empty = fs::read_dir(&top).is_ok_and(|mut entries| entries.next().is_none());
        if is_empty && mentions.is_empty() && !fs::metadata(&top)?.permissions().readonly() {
            return Ok(top);
        }
        // Nested, so that `../name` stays inside.
        let ups = |path: &PathBuf| {
            path.components()
                .filter(|c| *c == Component::ParentDir)
                .count()
        };
        let depth = mentions.iter().map(ups).max().unwrap_or(0);
        let dir = (0..depth).fold(top.clone(), |dir, _| dir.join(".work"));
        let make = || {
            scratch::remove_tree(&top)?;
            fs::create_dir_all(&dir)?;
            let link = |path| os::symlink(env::current_dir()?.join(path), dir.join(path));
            mentions.iter().try_for_each(link)
        };
        make().context("cannot make a working folder")?;
        Ok(dir)
    }
}
