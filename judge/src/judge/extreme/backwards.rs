//! A problem's testlib validator, built to run backwards.

use crate::build::Program;
use crate::judge::{Author, Context};
use crate::model::{NoExtremes, Refusal};
use crate::progress::Progress;
use crate::store::made::MadeFiles;
use anyhow::Result;
use stars_base::{interrupt, text};
use stars_extreme::{Backwards, Extreme, InputPlan, PrintedInput, Study};
use stars_run::{Limits, Runner};
use stars_shape::InputSize;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

/// How long one run of the validator may take, and how long the runs for one study or one input go on.
const RUN_TIME: Duration = Duration::from_secs(3);
const SEARCH_TIME: Duration = Duration::from_secs(8);

pub struct InputMaker {
    program: Program,
    study: Study,
    /// Changes whenever its inputs may.
    pub fingerprint: String,
}

/// Some runs of the validator, which print to `output`.
struct Runs<'a> {
    program: &'a Program,
    runner: &'a mut Runner,
    output: &'a Path,
    started: Instant,
}

impl Backwards for Runs<'_> {
    fn run(&mut self, plan: &str) -> Result<String> {
        let file = self.runner.file(".plan");
        let mut draft = stars_base::scratch::overwrite(&file)?;
        std::io::Write::write_all(&mut draft, plan.as_bytes())?;
        stars_base::scratch::cut(&draft, plan.len() as u64)?;
        drop(draft);
        Ok(self
            .program
            .run(
                self.runner,
                &[],
                Some(&file),
                self.output,
                Limits::for_tool(RUN_TIME),
            )?
            .stderr)
    }

    fn is_out_of_time(&self) -> bool {
        self.started.elapsed() > SEARCH_TIME
    }
}

impl<'a> Runs<'a> {
    fn new(program: &'a Program, runner: &'a mut Runner, output: &'a Path) -> Self {
        Self {
            program,
            runner,
            output,
            started: Instant::now(),
        }
    }
}

impl InputMaker {
    /// Builds and studies the problem's validator, or finds that done. A validator that is of no use is no error.
    pub fn of(context: &Context) -> Result<Result<Self, NoExtremes>> {
        let Some(tool) = context.testlib_validator() else {
            return Ok(Err(NoExtremes::NoValidator));
        };
        let source = &tool.value.source;
        let program = match context
            .builder_for(Author::of(tool))?
            .build_backwards(source)
        {
            Ok(program) => program,
            Err(error) if error.is::<Refusal>() || interrupt::check().is_err() => {
                return Err(error);
            }
            Err(_) => return Ok(Err(NoExtremes::NotBuilt)),
        };
        let fingerprint = program.fingerprint()? + stars_extreme::VERSION;
        let store = MadeFiles::of(&context.cache, source, &fingerprint);
        let study = store.remembered("study", || {
            let _studying = Progress::start("studying the validator", 0);
            let mut runner = Runner::new()?;
            let output = runner.output();
            Study::of(
                &mut Runs::new(&program, &mut runner, &output),
                &text::read(source)?,
            )
        })?;
        Ok(study
            .map(|study| Self {
                program,
                study,
                fingerprint,
            })
            .ok_or(NoExtremes::NoLegalInput))
    }

    pub fn has_greatest_sizes(&self) -> bool {
        self.study.has_greatest_sizes
    }

    pub fn greatest_size(&self) -> Option<InputSize> {
        self.study.greatest_size.clone()
    }

    /// Makes `extreme` in `file`, with no size above `cap`. `None` if the validator allows no such input.
    pub fn make(
        &self,
        runner: &mut Runner,
        file: &Path,
        extreme: &Extreme,
        cap: i64,
    ) -> Result<Option<PrintedInput>> {
        self.printing(runner, file, |runs| self.study.make(runs, extreme, cap))
    }

    /// Makes in `file` the input of `seed`, with no size above `cap` if the validator allows that.
    pub fn make_random(
        &self,
        runner: &mut Runner,
        file: &Path,
        seed: u64,
        cap: i64,
    ) -> Result<Option<PrintedInput>> {
        self.printing(runner, file, |runs| self.study.make_random(runs, seed, cap))
    }

    /// Like `make_random`, with values in no special style.
    pub fn make_plain(
        &self,
        runner: &mut Runner,
        file: &Path,
        seed: u64,
        cap: i64,
    ) -> Result<Option<PrintedInput>> {
        self.printing(runner, file, |runs| self.study.make_plain(runs, seed, cap))
    }

    /// Makes in `file` the legal input that is nearest to `input`, and returns whether there is one.
    pub fn replay(&self, runner: &mut Runner, file: &Path, input: &str) -> Result<bool> {
        self.printing(runner, file, |runs| InputPlan::replay(runs, input))
    }

    fn printing<T>(
        &self,
        runner: &mut Runner,
        file: &Path,
        work: impl FnOnce(&mut Runs) -> Result<T>,
    ) -> Result<T> {
        let output = runner.output();
        let result = work(&mut Runs::new(&self.program, runner, &output))?;
        if output.exists() {
            fs::rename(output, file)?;
        }
        Ok(result)
    }
}
