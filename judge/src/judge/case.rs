//! One case, from its input to its outcome.

use super::Outcome;
use super::interactor::Interactor;
use super::rules::Rules;
use crate::build::Program;
use crate::cases::{Case, reader};
use crate::compare::{Comparison, Mismatch, Mode};
use crate::diagnose::numbers_agree;
use crate::model::{Crash, Note, Role, Verdict};
use anyhow::{Context, Result, ensure};
use stars_base::scratch::retry_while_in_use;
use stars_base::text::Lf;
use stars_run::{Ending, Limit, Limits, Run, Runner, Transcript, Usage};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A program's run on one case, and what the judge made of it. Its files last until the runner is used again.
pub struct Attempt {
    /// The case, with an empty answer if it had none.
    pub case: Case,
    pub outcome: Outcome,
    pub run: Run,
    pub notes: Vec<Note>,
    /// What the program printed, or what the interactor left to be checked.
    pub output: PathBuf,
    /// The program's standard error, unless that is empty.
    pub stderr: Option<PathBuf>,
    pub transcript: Option<Transcript>,
    /// A crash that standard error reports although the verdict is not RE, as in a thread.
    pub side_crash: Option<Crash>,
}

/// A run whose output has not been looked at yet.
struct Execution {
    run: Run,
    /// The outcome, if the way that the run ended decides it.
    outcome: Option<Outcome>,
    transcript: Option<Transcript>,
}

/// One program on one case, under certain limits.
struct Trial<'a> {
    rules: &'a Rules,
    program: &'a Program,
    case: &'a Case,
    limits: Limits,
    output: PathBuf,
}

pub fn judge(
    rules: &Rules,
    runner: &mut Runner,
    program: &Program,
    case: &Case,
) -> Result<Attempt> {
    judge_with(rules, runner, program, case, |limits| limits)
}

/// Like `judge`, under the limits that `change` makes of the problem's.
pub fn judge_with(
    rules: &Rules,
    runner: &mut Runner,
    program: &Program,
    case: &Case,
    change: impl Fn(Limits) -> Limits,
) -> Result<Attempt> {
    let case = &case.or_empty(runner.file(".empty"))?;
    let trial = Trial {
        rules,
        program,
        case,
        limits: change(rules.limits(program, reader::size_hint(&case.expected))),
        output: runner.file(".output"),
    };
    let attempt = trial.judge(runner)?;
    if attempt.run.ending == Ending::Exited(0) {
        return Ok(attempt);
    }
    // Nothing has read the expected file yet, and a broken one is the judge's failure.
    let limits = change(rules.limits(program, reader::measure(&case.expected)?));
    // A gzip file of several members understates its size, and so the output limit was too low.
    if attempt.run.ending == Ending::Exceeded(Limit::Output) && limits.output > trial.limits.output
    {
        return Trial { limits, ..trial }.judge(runner);
    }
    Ok(attempt)
}

impl Trial<'_> {
    fn judge(&self, runner: &mut Runner) -> Result<Attempt> {
        let execution = self.execute(runner);
        self.program.ensure_present()?;
        let Execution {
            mut run,
            outcome,
            transcript,
        } = execution?;
        run.usage.memory = run
            .usage
            .memory
            .map(|memory| memory.max(self.static_data()));
        // Standard error is moved aside, because a checker is about to use the runner.
        let stderr = (!run.stderr.is_empty()).then(|| runner.file(".said"));
        if let Some(file) = &stderr {
            retry_while_in_use(|| fs::rename(runner.stderr(), file))?;
        }
        let is_overtime = self.rules.overtime > 1 && run.usage.cpu > Some(self.limits.cpu);
        let outcome = match outcome {
            _ if is_overtime => Outcome::Stopped(Ending::Exceeded(Limit::Cpu), self.limits),
            Some(outcome) => outcome,
            None if !self.case.is_checked() => Outcome::Unchecked,
            None => self.check_output(runner)?,
        };
        let (outcome, side_crash) = self.read_stderr(outcome, &mut run);
        Ok(Attempt {
            case: self.case.clone(),
            notes: self.notes(runner, &run, outcome.verdict())?,
            outcome,
            run,
            output: self.output.clone(),
            stderr,
            transcript,
            side_crash,
        })
    }

    /// The bytes of global arrays, which Baekjoon counts as memory whether or not they are touched.
    fn static_data(&self) -> u64 {
        if self.rules.is_baekjoon() {
            self.program.binary.static_data
        } else {
            0
        }
    }

    /// The limits at which the program is really stopped.
    fn enforced_limits(&self) -> Limits {
        Limits {
            cpu: self.limits.cpu * self.rules.overtime,
            ..self.limits
        }
    }

    fn execute(&self, runner: &mut Runner) -> Result<Execution> {
        match &self.rules.interactor {
            _ if self.static_data() > self.limits.memory => self.refuse_to_load(),
            Some(interactor) => self.run_with_interactor(runner, interactor),
            None => self.run_on_input(runner),
        }
    }

    fn refuse_to_load(&self) -> Result<Execution> {
        File::create(&self.output)?;
        let usage = Usage {
            cpu: Some(Duration::ZERO),
            memory: Some(self.static_data()),
            ..Usage::default()
        };
        Ok(Execution {
            run: Run::new(Ending::Exceeded(Limit::Memory), usage),
            outcome: Some(Outcome::StaticData {
                size: self.static_data(),
                limit: self.limits.memory,
            }),
            transcript: None,
        })
    }

    fn run_with_interactor(
        &self,
        runner: &mut Runner,
        interactor: &Interactor,
    ) -> Result<Execution> {
        let launch = self.rules.launch(self.program);
        let limits = self.enforced_limits();
        let (dialogue, outcome) =
            interactor.talk(runner, &launch, limits, self.case, &self.output)?;
        // An interactor that leaves no output gets an empty one, for reports to keep.
        File::options()
            .create(true)
            .append(true)
            .open(&self.output)?;
        Ok(Execution {
            run: dialogue.solution,
            outcome,
            transcript: Some(dialogue.transcript),
        })
    }

    fn run_on_input(&self, runner: &mut Runner) -> Result<Execution> {
        let input = runner.file(".input");
        reader::copy_clean(&self.case.input, &input)?;
        let launch = self.rules.launch(self.program);
        let run = runner.run(
            &launch,
            &[],
            Some(&input),
            &self.output,
            self.enforced_limits(),
        )?;
        let has_failed = run.ending != Ending::Exited(0);
        Ok(Execution {
            outcome: has_failed.then_some(Outcome::Stopped(run.ending, self.limits)),
            run,
            transcript: None,
        })
    }

    fn check_output(&self, runner: &mut Runner) -> Result<Outcome> {
        let Self { case, output, .. } = self;
        if let Some(checker) = &self.rules.checker {
            let (verdict, message) = checker.check(runner, case, output, self.limits.cpu)?;
            return Ok(Outcome::Checked(Role::Checker, verdict, message));
        }
        let unchecked = || {
            format!(
                "on case {}, the interactor left an output to be checked, but there is no \
                 checker and no expected output",
                case.name
            )
        };
        let comparisons = self
            .rules
            .spec
            .decider
            .comparisons()
            .with_context(unchecked)?;
        ensure!(
            self.rules.interactor.is_none()
                || reader::size_hint(&case.expected) > 0
                || reader::size_hint(output) <= 1,
            unchecked()
        );
        let comparison = comparisons.value.of(&case.name);
        Ok(Outcome::Compared(compare(
            comparison,
            &case.expected,
            output,
        )?))
    }

    /// Takes any report of a crash out of the run's standard error. The crash becomes the
    /// outcome of an RE, and is returned beside any other outcome.
    fn read_stderr(&self, outcome: Outcome, run: &mut Run) -> (Outcome, Option<Crash>) {
        let program = self.program;
        let family = program.language.map(|language| language.family);
        let has_failed = outcome.verdict() != Verdict::Accepted;
        // Any exit status will do, since an error in another thread leaves it at 0.
        let is_out_of_heap = has_failed
            && matches!(run.ending, Ending::Exited(_))
            && family.is_some_and(|family| family.reports_no_memory(&run.stderr));
        let outcome = if is_out_of_heap {
            Outcome::OutOfHeap
        } else {
            outcome
        };

        let is_runtime_error = outcome.verdict() == Verdict::RuntimeError;
        let is_reported = family.is_some_and(|family| family.reports_crash(&run.stderr));
        let mut crash = None;
        if (is_runtime_error || (has_failed && is_reported))
            && let Some((found, before)) = program.crash(&run.stderr)
        {
            crash = Some(found);
            run.stderr = before.into();
        }
        run.stderr = program.translate(&run.stderr);
        match crash {
            Some(crash) if is_runtime_error => (Outcome::Crashed(crash.into()), None),
            crash => (outcome, crash),
        }
    }

    fn notes(&self, runner: &mut Runner, run: &Run, verdict: Verdict) -> Result<Vec<Note>> {
        let mut notes = Vec::new();
        if let Some(checker) = &self.rules.checker
            && self.rules.interactor.is_none()
            && verdict == Verdict::Accepted
        {
            notes.extend(checker.doubt_order(runner, self.case, &self.output)?);
        }
        if run.reopened_output {
            notes.push(Note::ReopenedOutput);
        }
        let is_measured = run.usage.cpu.is_some() && run.usage.memory.is_some();
        if verdict == Verdict::Accepted && !is_measured {
            notes.push(Note::Unmeasured);
        }
        if verdict == Verdict::WrongAnswer
            && self.rules.is_baekjoon()
            && self.rules.interactor.is_none()
            && self.case.has_answer()
            && is_over_twice(run.output_size, &self.case.expected)?
            // The site has accepted outputs that were this long because they had more decimal places.
            && !numbers_agree(&self.case.expected, &self.output)?
        {
            notes.push(Note::MayBeOutputLimit(self.case.name.clone()));
        }
        Ok(notes)
    }
}

/// Whether an output is over Baekjoon's limit, which is near twice the expected size.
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
            // On Windows the output has lost its CRs, so the expected file must too.
            saved = Box::new(Lf::new(saved));
        }
        let as_saved = comparison.run(&mut saved, File::open(actual)?)?;
        return Ok(as_saved.and(mismatch));
    }
    Ok(mismatch)
}
