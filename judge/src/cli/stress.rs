//! `stars-judge stress`

use super::generate::ShapeArgs;
use super::{JudgeArgs, Solution, Subject, folder, invocation, present};
use crate::build::{Build, Builder, Flavour, Program};
use crate::judge::{Judge, TestSet};
use crate::model::{Note, Verdict};
use crate::pool;
use crate::problem::{Problem, Spec, cph};
use crate::report::{Report, Status, search, terminal};
use crate::settings::{Contain, Settings};
use crate::shape::{Shape, USUAL_RUNS};
use crate::store::cache::Cache;
use crate::tasks::stress::growth::Growth;
use crate::tasks::stress::shrink::Smallest;
use crate::tasks::stress::{
    self, Call, Found, Request, Saved, Search, Source, Swept, Tester, growth,
};
use crate::tasks::{CaseMaker, ensure_independent};
use anyhow::{Result, ensure};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Tiny inputs are what a reference is best at, and they are cheap, so with one a shape gives this many inputs.
const RUNS_WITH_REFERENCE: usize = 200;
const GENERATOR_RUNS: usize = 300;
const GENERATOR_SIZE: usize = 100;
/// Each input leaves a small record, which must fit in memory.
const MOST_RUNS: usize = 10_000_000;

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
        // Without DIR, judging leaves the new case out if CPH has several problems in this folder.
        let dir = self
            .dir
            .as_deref()
            .or(cph::file_of(&self.file).and(Some(&found)));
        let problem = Problem::open(&found)?;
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
    /// How many inputs to try [default: 60 from a shape, or 200 with a reference; 300 from a generator]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// The largest size to try [default: the shape's greatest; 100 for a generator]
    #[arg(long, value_name = "N")]
    max_size: Option<NonZeroUsize>,
    #[command(flatten)]
    judging: JudgeArgs,
}

/// What makes the inputs. A problem that has both is searched with both, unless a flag names one.
struct Inputs<'a> {
    shape: Option<&'a Shape>,
    generator: Option<CaseMaker>,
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
        let runs = self.runs.map_or(0, NonZeroUsize::get);
        ensure!(runs <= MOST_RUNS, "--runs may be {MOST_RUNS} at most");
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
        let cases = problem.case_files()?;
        let judge = Judge::with(problem, settings.clone(), &subject.builder())?;
        let spec = judge.spec();
        let shape = spec.shape.as_deref().filter(|_| self.generator.is_none());
        if let Some(shape) = shape {
            shape.greatest_size()?;
            stress::ensure_inputs_fit(shape, &cases)?;
        }
        let reference = reference(subject, spec, solution)?;
        let mut inputs = Inputs {
            shape,
            generator: None,
        };
        if settings.flags.shape.is_none() {
            inputs.generator = generator(subject, spec)?;
        }
        ensure!(
            shape.is_some() || inputs.generator.is_some(),
            "there is no generator and no shape: describe the input, as in --shape 'n=1..1e5; a[n]=1..1e9', \
             or put a generator such as gen.py beside the cases. To check answers too, add a reference such as brute.py"
        );
        let builder = self.judging.builder(subject)?.for_problem(spec);
        let build = solution.build(&builder)?;
        let Ok(program) = &build else {
            return present(subject, &judge, &judge.run(&build, &[])?, report);
        };
        let mut notes = Vec::new();
        let debug_build = build_with_checks(program, debug_build, &builder, &mut notes)?;
        let tester = Tester {
            judge: &judge,
            solution: program,
            debug_build: debug_build.as_ref(),
            reference: reference.as_ref(),
        };
        let search = Search::new(problem, tester, jobs, &terminal::progress)?;
        let swept = match search.try_own_inputs(&cases)? {
            Some(found) => Swept::Failed(found),
            None => self.sweep(&search, &inputs, report)?,
        };
        match swept {
            Swept::Failed(found) => self.explain(subject, &search, found, inputs.shape, report),
            Swept::Passed(more) => {
                notes.extend(more);
                let judged = judge.judge(&build, &TestSet::empty(notes), jobs, &|_| {})?;
                report.add(judged, &subject.invocation)
            }
        }
    }

    fn sweep<'a>(
        &self,
        search: &Search<'a>,
        inputs: &'a Inputs,
        report: &mut Report,
    ) -> Result<Swept<'a>> {
        let has_reference = search.tester.reference.is_some();
        let runs_or = |usual| self.runs.map_or(usual, NonZeroUsize::get);
        let mut notes = Vec::new();
        if let Some(shape) = inputs.shape {
            let runs = runs_or(if has_reference {
                RUNS_WITH_REFERENCE
            } else {
                USUAL_RUNS
            });
            let most = self.max_size.map(|size| size.get() as i128);
            let styles = shape.plan(runs, self.inputs.seed, most)?;
            match stress::sweep(search, runs, |number| Request::Shape(shape, styles[number]))? {
                Swept::Passed(more) => notes.extend(more),
                failed => return Ok(failed),
            }
        }
        if let Some(generator) = &inputs.generator {
            let runs = runs_or(GENERATOR_RUNS);
            let last = Call {
                generator,
                seed: self.inputs.seed,
                size: self.max_size.map_or(GENERATOR_SIZE, NonZeroUsize::get),
            };
            let call = last.series(runs);
            match stress::sweep(search, runs, |number| Request::Generator(call(number)))? {
                Swept::Passed(more) => notes.extend(more),
                failed => return Ok(failed),
            }
            if notes.iter().all(Note::leaves_no_answer_unchecked)
                && has_reference
                && inputs.shape.is_none()
            {
                report.notice(&search::no_difference(runs), Status::Passed)?;
                // Scripts expect that line alone on standard output.
                report.move_to_stderr();
            }
        }
        Ok(Swept::Passed(notes))
    }

    /// Saves a failure, makes it smaller or measures its growth, and shows it as judging would.
    fn explain(
        &self,
        subject: &Subject,
        search: &Search,
        found: Found,
        shape: Option<&Shape>,
        report: &mut Report,
    ) -> Result<()> {
        let failure = found.failure;
        let mut smallest = Smallest::new(search, found)?;
        let studied = self.study(search, &mut smallest, shape);
        let (growth, is_fully_shrunk) =
            studied.inspect_err(|_| search::cut_short(&smallest.saved))?;
        let Smallest { found, saved, .. } = &smallest;
        report.notice(
            &search::found(&found.source, saved, is_fully_shrunk),
            Status::Failed,
        )?;

        let mut settings = self.settings()?;
        let mut program = search.tester.solution.clone();
        if let Some(debug_build) = search.tester.debug_build.filter(|_| failure.needs_debug) {
            settings.is_debug = true;
            program = debug_build.clone().flavoured(Flavour::Debug);
        }
        let judge = Judge::with(&subject.problem, settings, &subject.builder())?;
        let judged = judge.run(&Ok(program), std::slice::from_ref(saved.case()))?;
        present(subject, &judge, &judged, report)?;
        if judged.verdict() == Verdict::Accepted {
            return report.notice(search::passed_after_all(saved), Status::Failed);
        }
        if let Some(growth) = &growth {
            report.notice(&search::growth(growth), Status::Failed)?;
        }
        let is_generators = matches!(found.source, Source::Made(Request::Generator(_), _));
        if matches!(saved, Saved::New(_)) && !is_generators {
            report.notice(search::MAY_BREAK_A_PROMISE, Status::Failed)?;
        }
        Ok(())
    }

    /// Returns the growth of a slow algorithm, which has no small failing input. Shrinks any other failure, and returns
    /// false if the time for that ran out.
    fn study(
        &self,
        search: &Search,
        smallest: &mut Smallest,
        shape: Option<&Shape>,
    ) -> Result<(Option<Growth>, bool)> {
        if let Source::Made(request, Some(size)) = &smallest.found.source
            && smallest.found.failure.verdict == Verdict::TimeLimitExceeded
        {
            let greatest = match request {
                Request::Shape(shape, _) => shape.greatest_size()?.map_or(0, |size| size.value),
                Request::Generator(_) => {
                    self.max_size.map_or(GENERATOR_SIZE, NonZeroUsize::get) as i128
                }
            };
            if let Some(growth) = growth::measure(search, *request, size, greatest)? {
                return Ok((Some(growth), true));
            }
        }
        Ok((None, smallest.shrink(shape)?))
    }
}

fn reference(subject: &Subject, spec: &Spec, solution: &Solution) -> Result<Option<CaseMaker>> {
    // An interactor needs no reference, so one that merely lies in the folder is left alone.
    if subject.problem.is_interactive() && spec.reference.is_none() {
        return Ok(None);
    }
    let Some(source) = subject.find_tool(&spec.reference, "brute")? else {
        return Ok(None);
    };
    if let Solution::Source(solution) = solution {
        ensure_independent(&source, solution)?;
    }
    subject.build_reference(&source).map(Some)
}

fn generator(subject: &Subject, spec: &Spec) -> Result<Option<CaseMaker>> {
    let source = subject.find_tool(&spec.generator, "gen")?;
    let build = |source: PathBuf| CaseMaker::build("generator", &source, &subject.builder());
    source.map(build).transpose()
}

/// The build of `program` with checks for overflows and bad indexes: the `given` one, or else the judge's own.
/// It keeps the site's macros, so that it runs the same code.
fn build_with_checks(
    program: &Program,
    given: Option<&Build>,
    builder: &Builder,
    notes: &mut Vec<Note>,
) -> Result<Option<Program>> {
    let has_checks = program
        .source()
        .is_some_and(|source| !source.language.debug.is_empty());
    let build = match given {
        _ if program.flavour != Flavour::Judge => return Ok(None),
        Some(build) => build
            .clone()
            .map(|program| program.flavoured(Flavour::Search)),
        None if has_checks => builder.build_again(program, Flavour::Search)?,
        None => return Ok(None),
    };
    match &build {
        Ok(checked) if checked.notes.contains(&Note::NoSanitizers) => {
            notes.push(Note::NoSanitizers)
        }
        Ok(_) => {}
        Err(_) => notes.push(Note::NoDebugBuild),
    }
    Ok(build.ok())
}
