//! `stars-judge stress`

mod failure;
mod programs;

use super::generate::ShapeArgs;
use super::{JudgeArgs, Solution, Subject, folder, invocation, present};
use crate::build::Build;
use crate::judge::{CaseMaker, Judge, TestSet, Validators};
use crate::pool;
use crate::problem::{Problem, SEEDS, cph, is_shared_in_cph, with_cph};
use crate::report::{Report, Status};
use crate::settings::{Contain, Settings};
use crate::store::cache::Cache;
use crate::tasks::stress::{self, Call, Request, Search, Swept, Tester};
use anyhow::{Result, ensure};
use stars_shape::{Shape, USUAL_RUNS};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Tiny inputs are what a reference is best at, and they are cheap, so with one a shape gives this many inputs.
const RUNS_WITH_REFERENCE: usize = 200;
const GENERATOR_RUNS: usize = 300;
const GENERATOR_SIZE: usize = 100;
/// Each input leaves a small record, which must fit in memory.
const MOST_RUNS: usize = 1_000_000;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Command {
    /// The problem's folder [default: the folder with FILE's name beside it, or else FILE's own]
    dir: Option<PathBuf>,
    /// The solution to test
    file: PathBuf,
    #[command(flatten)]
    args: StressArgs,
}

impl Command {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let found = folder(self.dir.as_deref(), Some(&self.file))?;
        let mut problem = Problem::open(&found)?;
        let mut dir = self.dir.as_deref();
        if let Some(file) = cph::file_of(&self.file).filter(|_| dir.is_none()) {
            problem = with_cph(problem, &file, cache)?;
            // In a shared folder, judging without DIR would leave the new case out.
            if is_shared_in_cph(&found, &self.file)? {
                dir = Some(&found);
            }
        }
        let subject = Subject::new(problem, cache, invocation(dir, &[(&self.file).into()]));
        self.args.run(&subject, Solution::Source(self.file))
    }
}

/// The flags of a search for a failing input.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct StressArgs {
    #[command(flatten)]
    inputs: ShapeArgs,
    /// A program that prints one input when called with SEED SIZE [default: problem.toml's, or gen.*]
    #[arg(long, value_name = "FILE", conflicts_with = "shape")]
    generator: Option<PathBuf>,
    /// A solution whose answers are trusted. Without one, only limits and crashes are judged [default: problem.toml's, or brute.*]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// How many inputs to try [default: 60 from a shape, or 200 with a reference; 300 from each generator]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// The largest size to try [default: the shape's greatest; 100 for a generator]
    #[arg(long, value_name = "N")]
    max_size: Option<NonZeroUsize>,
    #[command(flatten)]
    judging: JudgeArgs,
}

/// What makes the inputs. A problem that has several is searched with each, unless a flag names one.
struct InputSources<'a> {
    shape: Option<&'a Shape>,
    generator: Option<CaseMaker>,
    seeded_generators: Vec<CaseMaker>,
}

impl StressArgs {
    /// Searches for an input on which `solution` fails, saves it as a case, and reports on it.
    pub fn run(&self, subject: &Subject, solution: Solution) -> Result<Status> {
        self.run_with_debug_build(subject, solution, None)
    }

    /// Like `run`. If another tool has built the solution, `debug_build` is its build with overflow checks.
    pub fn run_with_debug_build(
        &self,
        subject: &Subject,
        solution: Solution,
        debug_build: Option<Build>,
    ) -> Result<Status> {
        self.judging.ensure_fit_for_search()?;
        ensure!(
            self.runs_or(0) <= MOST_RUNS,
            "--runs may be {MOST_RUNS} at most"
        );
        let search = |report: &mut Report| {
            if let Err(error) = self.search(subject, &solution, debug_build.as_ref(), report) {
                report.fail(&subject.problem.id(), &error);
            }
        };
        self.judging.rounds(subject.cache, |_| {}, search)
    }

    /// Whether `--debug` was given. A [`Solution::Built`] should then have been built with checks.
    pub fn is_debug(&self) -> bool {
        self.judging.is_debug()
    }

    fn runs_or(&self, usual: usize) -> usize {
        self.runs.map_or(usual, NonZeroUsize::get)
    }

    fn shape_size(&self) -> i128 {
        self.max_size.map_or(i128::MAX, |size| size.get() as i128)
    }

    fn generator_size(&self) -> usize {
        self.max_size.map_or(GENERATOR_SIZE, NonZeroUsize::get)
    }

    fn settings(&self) -> Result<Settings> {
        let mut settings = self.judging.settings(Contain::No);
        settings.flags.reference.clone_from(&self.reference);
        settings.flags.generator.clone_from(&self.generator);
        settings.flags.shape = self.inputs.shape()?;
        Ok(settings)
    }

    fn search(
        &self,
        subject: &Subject,
        solution: &Solution,
        debug_build: Option<&Build>,
        report: &mut Report,
    ) -> Result<()> {
        let problem = &subject.problem;
        let settings = self.settings()?;
        let jobs = pool::jobs(settings.jobs);
        // If the folder is broken, the new case could not be saved. Find that out before the search.
        problem.ensure_room_for_cases()?;
        let inventory = problem.contents(&[])?;
        let cases = &inventory.cases;
        let judge = Judge::with(problem, settings.clone(), &subject.builder())?;
        let spec = judge.spec();
        let shape = spec.shape.as_deref().filter(|_| self.generator.is_none());
        let mut notes = Vec::new();
        if let Some(shape) = shape {
            shape.greatest_size(self.shape_size())?;
            notes.extend(stress::ensure_inputs_fit(shape, cases)?);
        }
        let reference = programs::reference(subject, spec, solution, settings.contains_packages)?;
        let mut inputs = InputSources {
            shape,
            generator: None,
            seeded_generators: Vec::new(),
        };
        if settings.flags.shape.is_none() {
            inputs.generator = programs::generator(subject, spec)?;
        }
        if settings.flags.shape.is_none() && self.generator.is_none() {
            inputs.seeded_generators =
                programs::seeded_generators(subject, spec, settings.contains_packages)?;
        }
        let mut validators = Validators::default();
        if shape.is_some() || inputs.generator.is_some() {
            validators = Validators::build(spec, &subject.builder(), settings.contains_packages)?;
            notes.extend_from_slice(&validators.notes);
        }
        ensure!(
            shape.is_some() || inputs.generator.is_some() || !inputs.seeded_generators.is_empty(),
            "there is no generator and no shape: describe the input, as in --shape 'n=1..1e5; a[n]=1..1e9', \
             or put a generator such as gen.py beside the cases. To check answers too, add a reference such as brute.py"
        );
        let builder = self.judging.builder(subject)?.for_problem(spec);
        let build = solution.build(&builder)?;
        let Ok(program) = &build else {
            return present(subject, &judge, &judge.run(&build, &[])?, report);
        };
        let debug_build = programs::build_with_checks(program, debug_build, &builder, &mut notes)?;
        let tester = Tester {
            judge: &judge,
            solution: program,
            debug_build: debug_build.as_ref(),
            reference: reference.as_ref(),
            validators: &validators,
        };
        let search = Search::new(problem, tester, jobs)?;
        let swept = match search.try_own_inputs(cases)? {
            Some(found) => Swept::Failed(Box::new(found)),
            None => self.sweep(&search, &inputs)?,
        };
        match swept {
            Swept::Failed(found) => {
                return failure::explain(self, subject, &search, *found, shape, report);
            }
            Swept::Passed(more) => notes.extend(more),
        }
        if failure::show_in_own_cases(subject, &judge, &build, &inventory, report)? {
            return Ok(());
        }
        let judged = judge.judge(&build, &TestSet::empty(notes), jobs, &|_, _, _| {})?;
        report.add(judged, &subject.invocation)
    }

    fn sweep<'a>(&self, search: &Search<'a>, inputs: &'a InputSources) -> Result<Swept<'a>> {
        let has_reference = search.tester.reference.is_some();
        let mut notes = Vec::new();
        if let Some(shape) = inputs.shape {
            let runs = self.runs_or(if has_reference {
                RUNS_WITH_REFERENCE
            } else {
                USUAL_RUNS
            });
            let styles = shape.plan(runs, self.inputs.seed_or(1), self.shape_size())?;
            match stress::sweep(search, runs, |number| Request::Shape(shape, styles[number]))? {
                Swept::Passed(more) => notes.extend(more),
                failed => return Ok(failed),
            }
        }
        let own = inputs.generator.iter().map(|generator| Call {
            generator,
            seed: self.inputs.seed_or(1),
            size: Some(self.generator_size()),
        });
        // A package's first seeds are among its cases, which are judged after the search.
        let packages = inputs.seeded_generators.iter().map(|generator| Call {
            generator,
            seed: self.inputs.seed_or(SEEDS + 1),
            size: None,
        });
        for last in own.chain(packages) {
            let runs = self.runs_or(GENERATOR_RUNS);
            let call = last.series(runs);
            match stress::sweep(search, runs, |number| Request::Generator(call(number)))? {
                Swept::Passed(more) => notes.extend(more),
                failed => return Ok(failed),
            }
        }
        Ok(Swept::Passed(notes))
    }
}
