//! One case, from its input to its outcome.

use super::Outcome;
use super::check::Check;
use super::rules::Rules;
use crate::build::Program;
use crate::cases::{Case, reader};
use crate::compare::{Comparison, Mismatch, Mode};
use crate::model::{Crash, Ending, Limit, Limits, Note, Role, Usage, Verdict};
use crate::run::{Run, Runner, Transcript};
use crate::store::patiently;
use crate::text::Lf;
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Attempt {
    /// With an empty answer, if it had none.
    pub case: Case,
    pub outcome: Outcome,
    pub run: Run,
    pub notes: Vec<Note>,
    /// What the program printed, or the interactor left, until the runner is used again.
    pub output: PathBuf,
    /// The same for standard error, unless that is empty.
    pub stderr: Option<PathBuf>,
    pub transcript: Option<Transcript>,
    /// One that standard error reports although the verdict is not RE, as for a thread's.
    pub side_crash: Option<Crash>,
}

pub fn judge(
    rules: &Rules,
    runner: &mut Runner,
    program: &Program,
    case: &Case,
) -> Result<Attempt> {
    let case = &case.or_empty(runner.file(".empty"))?;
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
    let (output, launch) = (runner.file(".output"), rules.launch(program));
    let is_baekjoon = rules.site.facts().has_baekjoons_rules;
    let static_data = if is_baekjoon {
        program.binary.static_data
    } else {
        0
    };
    let allowed = Limits {
        cpu: limits.cpu * rules.overtime,
        ..limits
    };
    let (mut run, mut outcome, transcript) = if static_data > limits.memory {
        File::create(&output)?;
        let run = Run::new(
            Ending::Exceeded(Limit::Memory),
            Usage {
                cpu: Some(Duration::ZERO),
                memory: Some(static_data),
                ..Usage::default()
            },
        );
        (
            run,
            Some(Outcome::StaticData {
                size: static_data,
                limit: limits.memory,
            }),
            None,
        )
    } else if let Some(interactor) = &rules.interactor {
        let (dialogue, outcome) = interactor.talk(runner, &launch, allowed, case, &output)?;
        File::options().create(true).append(true).open(&output)?;
        (dialogue.solution, outcome, Some(dialogue.transcript))
    } else {
        let input = runner.file(".input");
        reader::copy_clean(&case.input, &input)?;
        let run = runner.run(&launch, &[], Some(&input), &output, allowed)?;
        let outcome =
            (run.ending != Ending::Exited(0)).then_some(Outcome::Stopped(run.ending, limits));
        (run, outcome, None)
    };
    if rules.overtime > 1 && run.usage.cpu > Some(limits.cpu) {
        outcome = Some(Outcome::Stopped(Ending::Exceeded(Limit::Cpu), limits));
    }
    run.usage.memory = run.usage.memory.map(|memory| memory.max(static_data));
    // A checker is about to use the runner.
    let stderr = (!run.stderr.is_empty()).then(|| runner.file(".said"));
    if let Some(file) = &stderr {
        patiently(|| fs::rename(runner.stderr(), file))?;
    }
    let outcome = outcome.map_or_else(|| check(rules, runner, case, &output, limits), Ok)?;
    let (outcome, side_crash) = read_stderr(outcome, &mut run, program, is_baekjoon);
    let mut notes = Vec::from_iter(run.reopened_output.then_some(Note::ReopenedOutput));
    let is_measured = run.usage.cpu.is_some() && run.usage.memory.is_some();
    notes.extend(
        (!is_measured && outcome.verdict() == Verdict::Accepted).then_some(Note::Unmeasured),
    );
    let is_wrong_output =
        outcome.verdict() == Verdict::WrongAnswer && case.has_answer && transcript.is_none();
    if is_baekjoon && is_wrong_output && is_over_twice(run.output_size, &case.expected)? {
        notes.push(Note::MayBeOutputLimit(case.name.clone()));
    }
    Ok(Attempt {
        case: case.clone(),
        outcome,
        run,
        notes,
        output,
        stderr,
        transcript,
        side_crash,
    })
}

fn check(
    rules: &Rules,
    runner: &mut Runner,
    case: &Case,
    output: &Path,
    limits: Limits,
) -> Result<Outcome> {
    match &rules.check {
        Check::Compare(comparisons) => {
            let is_unchecked = rules.interactor.is_some()
                && reader::size_hint(&case.expected) == 0
                && reader::size_hint(output) > 1;
            ensure!(
                !is_unchecked,
                "on case {}, the interactor left an output to be checked, but there is no \
                 checker and no expected output",
                case.name
            );
            Ok(Outcome::Compared(compare(
                comparisons.of(case),
                &case.expected,
                output,
            )?))
        }
        Check::Checker(checker) => {
            let (verdict, message) = checker.check(runner, case, output, limits.cpu)?;
            Ok(Outcome::Checked(Role::Checker, verdict, message))
        }
    }
}

/// Takes any report of a crash out of the run's standard error. It goes into the outcome of an RE, and else beside it.
fn read_stderr(
    mut outcome: Outcome,
    run: &mut Run,
    program: &Program,
    is_baekjoon: bool,
) -> (Outcome, Option<Crash>) {
    // In a thread of its own, the error leaves the exit status at 0.
    let may_have_crashed =
        matches!(run.ending, Ending::Exited(_)) && outcome.verdict() != Verdict::Accepted;
    let has_no_memory = program
        .language
        .is_some_and(|language| language.family.reports_no_memory(&run.stderr));
    if is_baekjoon && may_have_crashed && has_no_memory {
        outcome = Outcome::OutOfHeap;
    }
    let (verdict, mut side_crash) = (outcome.verdict(), None);
    let is_reported = program
        .language
        .is_some_and(|language| language.family.reports_crash(&run.stderr));
    let is_wanted = verdict == Verdict::RuntimeError || is_reported && verdict != Verdict::Accepted;
    if let Some((crash, before)) = is_wanted.then(|| program.crash(&run.stderr)).flatten() {
        match verdict {
            Verdict::RuntimeError => outcome = Outcome::Crashed(Box::new(crash)),
            _ => side_crash = Some(crash),
        }
        run.stderr = before.into();
    }
    run.stderr = program.translate(&run.stderr);
    (outcome, side_crash)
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
        let mut saved: Box<dyn Read> = Box::new(reader::Raw::open(expected)?);
        if cfg!(windows) {
            // As the output has been.
            saved = Box::new(Lf::new(saved));
        }
        let as_saved = comparison.run(&mut saved, File::open(actual)?)?;
        return Ok(as_saved.and(mismatch));
    }
    Ok(mismatch)
}
