//! Running the first TLE or MLE again with a sampler, to find the lines that took the time or the memory.

use super::{CaseResult, Context, Judged, Outcome, judge_case};
use crate::build::{Flavour, Program, RECORD};
use crate::cases::{Case, reader};
use crate::diagnose::samples;
use crate::language::Language;
use crate::model::{Profile, Resource, Sampled};
use crate::progress::Progress;
use anyhow::Result;
use stars_base::{text, units::MB};
use stars_run::{Ending, Limit, Limits, Runner};
use std::time::Duration;
use std::{fs, thread};

const TIME: Duration = Duration::from_secs(2);

/// Reading no more bytes than this cannot be what takes a program's time.
const TINY_INPUT: u64 = 100;

/// `None` if no case ran out of CPU time or memory, or if the judge did not build the program for a verdict.
pub fn profile(context: &Context, judged: &Judged) -> Option<Profile> {
    let program = judged
        .build
        .as_ref()
        .ok()
        .filter(|program| program.flavour == Flavour::Judge)?;
    let (result, resource) = judged
        .cases
        .iter()
        .find_map(|result| Some((result, exhausted(result)?)))?;
    let case = &result.case;
    let is_out_of_cpu = resource == Resource::Time;
    let _sampling = Progress::start(&format!("sampling {}", case.name), 0);
    let (sampled, faster) = thread::scope(|scope| {
        let faster = is_out_of_cpu.then(|| scope.spawn(|| try_faster(context, program, case)));
        let sampled = sample(context, program, case, resource);
        (sampled, faster.and_then(|thread| thread.join().ok()?))
    });
    let size = reader::size_hint(&case.input);
    Some(Profile {
        case: case.name.clone(),
        resource,
        sampled: sampled.map_err(|error| format!("{error:#}")),
        is_from_cpython: program
            .language
            .is_some_and(|language| language.name == "PyPy"),
        tiny_input: (is_out_of_cpu && size <= TINY_INPUT && !context.problem.is_interactive())
            .then_some(size),
        faster,
    })
}

fn exhausted(result: &CaseResult) -> Option<Resource> {
    match result.outcome {
        Outcome::Stopped(Ending::Exceeded(Limit::Cpu), _) => Some(Resource::Time),
        Outcome::Stopped(Ending::Exceeded(Limit::Memory), _) | Outcome::OutOfHeap => {
            Some(Resource::Memory)
        }
        _ => None,
    }
}

fn sample(
    context: &Context,
    program: &Program,
    case: &Case,
    resource: Resource,
) -> Result<Sampled> {
    let Some(sampling) = context.builder().with_sampler(program)? else {
        return Ok(Sampled::default());
    };
    let mut runner = Runner::new()?;
    let attempt = judge_case(
        context,
        &mut runner,
        &sampling,
        &context.unchecked(case),
        Some(TIME),
    )?;
    let mut record = text::head(&runner.last_working_folder().join(RECORD), 64 * MB);
    if record.contains("\nat ") {
        let [list, table] = [".addresses", ".table"].map(|name| runner.file(name));
        fs::write(&list, samples::addresses(&record))?;
        let launch = sampling.given_to("addr2line", &["-afiC".into(), "-e".into()])?;
        runner.run(
            &launch,
            &[],
            Some(&list),
            &table,
            Limits::for_tool(10 * TIME),
        )?;
        record = samples::with_names(&record, &text::head(&table, 64 * MB));
    }
    let peak = attempt.run.usage.memory.unwrap_or(0);
    Ok(samples::read(&record, resource, peak, |frame| {
        sampling.locate(frame)
    }))
}

/// The faster language that the table names for that of `program`, with its time, if it is installed and passes `case`.
fn try_faster(
    context: &Context,
    program: &Program,
    case: &Case,
) -> Option<(&'static str, Duration)> {
    let language = Language::named(program.language?.faster.as_ref()?).ok()?;
    let other = context.builder().build_as(program, language).ok()?.ok()?;
    let attempt = judge_case(context, &mut Runner::new().ok()?, &other, case, None).ok()?;
    (!attempt.outcome.verdict().is_failure()).then(|| (language.name.as_str(), attempt.time()))
}
