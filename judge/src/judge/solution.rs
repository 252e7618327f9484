//! One solution on many cases.

use super::artifacts::Artifacts;
use super::case::judge_case;
use super::{CaseResult, Context, Judged, Outcome, made, notes};
use crate::build::{Build, Flavour, Program, source_and_language};
use crate::cases::{Case, split_at_planned};
use crate::diagnose::Evidence;
use crate::model::Verdict;
use crate::pool;
use crate::progress::Progress;
use anyhow::{Result, ensure};
use stars_base::text::{self, count};
use std::collections::HashSet;
use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// How much of each case's standard error `--debug` has to show.
const STDERR_KEPT: usize = 2048;

/// A report shows this many bytes of the output, on this many of the cases whose answers are missing.
const BYTES_SHOWN: u64 = 4096;
const CASES_SHOWN: usize = 5;

/// The program under test.
pub enum Solution {
    /// A source file, for the judge to build.
    Source(PathBuf),
    /// Any command.
    Command(Vec<OsString>),
    /// What has been built already, as by cargo.
    Built(Box<Build>),
}

/// Is told the name and the verdict of each checked case, and the file with what the program printed. That file is gone
/// once it returns.
pub type Observer<'a> = Option<&'a (dyn Fn(&str, Verdict, &Path) + Sync)>;

impl Solution {
    pub(crate) fn source(&self) -> Option<PathBuf> {
        match self {
            Self::Source(source) => Some(source.clone()),
            Self::Command(_) => None,
            Self::Built(build) => source_and_language(build).map(|(source, _)| source),
        }
    }

    pub(crate) fn build(&self, context: &Context) -> Result<Build> {
        let builder = context.builder();
        let program = match self {
            Self::Source(source) => return builder.build(source),
            Self::Built(build) => match &**build {
                Ok(program) => program.clone().flavoured(builder.flavour),
                refused => return Ok(refused.clone()),
            },
            Self::Command(words) => {
                ensure!(
                    !context.flags.debug,
                    "--debug needs a source file for the judge to build"
                );
                Program::command(words)?
            }
        };
        ensure!(
            builder.language.is_none() || program.source().is_some(),
            "--language needs a source file for the judge to build"
        );
        Ok(Ok(program))
    }
}

/// Builds `solution`, and judges it on `jobs` of the cases at a time.
pub fn judge_solution(
    context: &Context,
    solution: &Solution,
    cases: &[Case],
    jobs: usize,
    observer: Observer,
) -> Result<Judged> {
    let judged = judge_build(context, &solution.build(context)?, cases, jobs, observer)?;
    // A package without a reference may have no answer at all. Any program that ends in time would then pass.
    let only_ran = |result: &CaseResult| matches!(result.outcome, Outcome::Unchecked);
    ensure!(
        !context.spec.lacks_reference
            || judged.cases.is_empty()
            || !judged.cases.iter().all(only_ran),
        "the program kept within the limits on {}, but none of its outputs could be checked, since the package has no \
         reference: add a sample with its answer, or name a solution that you trust with `reference` in problem.toml",
        count(judged.cases.len() as u64, "input")
    );
    Ok(judged)
}

/// Like [`judge_solution`], but it is no error if no output could be checked. Every result is made here.
pub fn judge_build(
    context: &Context,
    build: &Build,
    cases: &[Case],
    jobs: usize,
    observer: Observer,
) -> Result<Judged> {
    let mut judged = Judged {
        id: context.diagnostics.new_solution(),
        build: build.clone(),
        case_count: cases.len(),
        cases: Vec::new(),
        unanswered: Vec::new(),
        missing_answer: None,
        evidence: None,
        artifacts: Artifacts::new(context, build),
    };
    match build {
        Ok(program) => {
            let (existing, planned) = split_at_planned(cases);
            judge_cases(context, program, existing, jobs, observer, &mut judged)?;
            // With `--fail-fast`, a case is only made once all those before it have passed.
            let fail_fast = context.flags.rules.fail_fast;
            for batch in planned.chunks(if fail_fast { 1 } else { usize::MAX }) {
                if fail_fast && judged.evidence.is_some() {
                    break;
                }
                let made = made::cases(context, batch)?;
                judged.case_count -= batch.len() - made.len();
                // An observer may keep what was printed, and a made case lives only in the cache.
                judge_cases(context, program, &made, jobs, None, &mut judged)?;
            }
            ensure_runtime_works(context, program, &judged.cases)?;
            notes::on_results(context, program, &judged)?;
        }
        Err(error) => {
            judged.artifacts.keep_message(&error.message)?;
            for note in &error.notes {
                context.diagnostics.add_on(judged.id, note.clone());
            }
        }
    }
    let has_verdict: HashSet<_> = judged
        .cases
        .iter()
        .map(|result| &result.case.name)
        .collect();
    let is_left_open = |case: &&Case| case.lacks_answer() && !has_verdict.contains(&case.name);
    judged.missing_answer = cases.iter().find(is_left_open).cloned();
    Ok(judged)
}

/// Adds the results on `cases` to `judged`, with the evidence about the first failure.
fn judge_cases(
    context: &Context,
    program: &Program,
    cases: &[Case],
    jobs: usize,
    observer: Observer,
    judged: &mut Judged,
) -> Result<()> {
    let progress = Progress::start(&context.problem.id(), cases.len());
    // The earliest failing case so far: its number, and the evidence about it.
    let first_failure: Mutex<Option<(usize, Evidence)>> = Mutex::default();
    let lacking = cases.iter().filter(|case| case.lacks_answer());
    let shown: Vec<_> = lacking.take(CASES_SHOWN).map(|case| &case.name).collect();
    let results = pool::on_runners(jobs, cases.len(), |runner, number| {
        let case = &cases[number];
        let mut attempt = judge_case(context, runner, program, case, None)?;
        let verdict = attempt.outcome.verdict();
        if let Some(observe) = observer.filter(|_| case.is_checked()) {
            observe(&case.name, verdict, &attempt.output);
        }
        let printed = shown
            .contains(&&case.name)
            .then(|| text::head(&attempt.output, BYTES_SHOWN));
        let doubt = attempt.doubt(context, runner)?;
        let has_failed = verdict != Verdict::Accepted;
        let mut first = first_failure.lock().unwrap_or_else(PoisonError::into_inner);
        let is_first =
            judged.evidence.is_none() && first.as_ref().is_none_or(|(other, _)| number < *other);
        if has_failed && is_first {
            *first = Some((number, attempt.evidence(context, program)?));
            judged.artifacts.keep_attempt(&attempt, program)?;
        } else {
            attempt.outcome.abridge();
        }
        drop(first);
        progress.advance();
        let is_debug = program.flavour == Flavour::Debug;
        let result = CaseResult {
            case: case.clone(),
            outcome: attempt.outcome,
            usage: attempt.run.usage,
            reopened_output: attempt.run.reopened_output,
            stderr: is_debug.then(|| text::tail(&attempt.run.stderr, STDERR_KEPT).into()),
            printed,
            doubt,
        };
        Ok(if has_failed && context.flags.rules.fail_fast {
            Break(result)
        } else {
            Continue(result)
        })
    })?;
    for result in results {
        if result.case.lacks_answer() && result.verdict() == Verdict::Accepted {
            judged.unanswered.push(result);
        } else {
            judged.cases.push(result);
        }
    }
    if let Some((_, evidence)) = first_failure.into_inner().unwrap_or_default() {
        judged.evidence = Some(evidence.into());
    }
    Ok(())
}

/// A runtime that cannot start makes every case an RE. That is an error, and no verdict.
fn ensure_runtime_works(
    context: &Context,
    program: &Program,
    results: &[CaseResult],
) -> Result<()> {
    // A program that crashed on one of its own lines did start.
    let may_not_have_started =
        |case: &CaseResult| case.verdict() == Verdict::RuntimeError && !case.outcome.has_line();
    match &program.source_map {
        Some(origin) if !results.is_empty() && results.iter().all(may_not_have_started) => {
            context.builder().ensure_runs(origin)
        }
        _ => Ok(()),
    }
}
