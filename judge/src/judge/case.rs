//! One case, from its input to its outcome.

use super::Outcome;
use super::rules::{Check, Rules};
use crate::build::Program;
use crate::cases::{Case, reader};
use crate::compare::{Comparison, Mismatch, Mode};
use crate::model::{Ending, Limit, Limits, Note, Usage, Verdict};
use crate::run::{Run, Runner};
use anyhow::Result;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub struct Attempt {
    pub outcome: Outcome,
    pub run: Run,
    pub notes: Vec<Note>,
    /// What the program printed, until the runner is used again.
    pub output: PathBuf,
    /// The same for standard error, unless that is empty.
    pub stderr: Option<PathBuf>,
}

pub fn judge(
    rules: &Rules,
    runner: &mut Runner,
    program: &Program,
    case: &Case,
) -> Result<Attempt> {
    let limits = rules.limits(Some(program), reader::size_hint(&case.expected));
    let attempt = judge_within(limits, rules, runner, program, case)?;
    if attempt.run.ending == Ending::Exited(0) {
        return Ok(attempt);
    }
    // Nothing has read the expected file yet, and a broken one is the judge's failure.
    let due = rules.limits(Some(program), reader::measure(&case.expected)?);
    // The hint is too small for a gzip file of several members.
    let was_stopped_too_soon =
        attempt.run.ending == Ending::Exceeded(Limit::Output) && due.output > limits.output;
    if was_stopped_too_soon {
        return judge_within(due, rules, runner, program, case);
    }
    Ok(attempt)
}

fn judge_within(
    limits: Limits,
    rules: &Rules,
    runner: &mut Runner,
    program: &Program,
    case: &Case,
) -> Result<Attempt> {
    let (input, output) = (runner.file(".input"), runner.file(".output"));
    reader::copy_clean(&case.input, &input)?;
    let is_baekjoon = rules.site.facts().has_baekjoons_rules;
    let static_data = if is_baekjoon {
        program.binary.static_data
    } else {
        0
    };
    if static_data > limits.memory {
        return refuse_static_data(static_data, limits.memory, output);
    }
    let mut run = program.run(runner, &[], Some(&input), &output, limits)?;
    run.usage.memory = run.usage.memory.max(static_data);
    // A checker is about to use the runner.
    let stderr = (!run.stderr.is_empty()).then(|| runner.file(".said"));
    if let Some(file) = &stderr {
        fs::rename(runner.stderr(), file)?;
    }
    let mut outcome = match &rules.check {
        _ if run.ending != Ending::Exited(0) => Outcome::Stopped(run.ending, limits),
        Check::Compare(comparison) => {
            Outcome::Compared(compare(*comparison, &case.expected, &output)?)
        }
        Check::Checker(checker) => {
            let (verdict, message) = checker.check(runner, case, &output, limits.cpu)?;
            Outcome::Checked(verdict, message)
        }
    };
    // In a thread of its own, the error leaves the exit status at 0.
    let may_have_crashed =
        matches!(run.ending, Ending::Exited(_)) && outcome.verdict() != Verdict::Accepted;
    if is_baekjoon
        && may_have_crashed
        && program
            .language
            .is_some_and(|language| language.family.reports_no_memory(&run.stderr))
    {
        outcome = Outcome::OutOfHeap;
    }
    if outcome.verdict() == Verdict::RuntimeError
        && let Some((crash, before)) = program.crash(&run.stderr)
    {
        outcome = Outcome::Crashed(Box::new(crash));
        run.stderr = before.into();
    }
    run.stderr = program.translate(&run.stderr);
    let mut notes = Vec::from_iter(run.reopened_output.then_some(Note::ReopenedOutput));
    if is_baekjoon
        && outcome.verdict() == Verdict::WrongAnswer
        && is_over_twice(run.output_size, &case.expected)?
    {
        notes.push(Note::MayBeOutputLimit(case.name.clone()));
    }
    Ok(Attempt {
        outcome,
        run,
        notes,
        output,
        stderr,
    })
}

fn refuse_static_data(size: u64, limit: u64, output: PathBuf) -> Result<Attempt> {
    File::create(&output)?;
    Ok(Attempt {
        outcome: Outcome::StaticData { size, limit },
        run: Run::new(
            Ending::Exceeded(Limit::Memory),
            Usage {
                memory: size,
                ..Usage::default()
            },
        ),
        stderr: None,
        notes: Vec::new(),
        output,
    })
}

/// The online judge's output limit is near twice the expected size.
fn is_over_twice(size: u64, expected: &Path) -> io::Result<bool> {
    Ok(size > 2 * reader::size_hint(expected) && size > 2 * reader::measure(expected)?)
}

fn compare(comparison: Comparison, expected: &Path, actual: &Path) -> io::Result<Option<Mismatch>> {
    let mut clean = reader::open(expected)?;
    let mismatch = comparison.run(&mut clean, File::open(actual)?)?;
    // A damaged gzip file only shows at its end.
    io::copy(&mut clean, &mut io::sink())?;
    // An output that is the file byte for byte is right, however the file was saved.
    if mismatch.is_some() && comparison.mode == Mode::Exact {
        let as_saved = comparison.run(&mut reader::Raw::open(expected)?, File::open(actual)?)?;
        return Ok(as_saved.and(mismatch));
    }
    Ok(mismatch)
}
