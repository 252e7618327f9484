//! One case, from its input to its outcome.

use super::time_limit;
use super::tools::Deciders;
use super::{Context, Outcome, Purpose};
use crate::build::Program;
use crate::build::SYSTEM_CALLED;
use crate::cases::{Case, reader};
use crate::compare::{Comparison, Mismatch, Mode};
use crate::diagnose::{Evidence, FailedRun, numbers_agree};
use crate::model::{Crash, Declared, Refusal, Role, Verdict};
use crate::problem::Decider;
use anyhow::bail;
use anyhow::{Context as _, Result, ensure};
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
    /// What the program printed, or what the interactor left to be checked.
    pub output: PathBuf,
    /// The program's standard error, unless that is empty.
    pub stderr: Option<PathBuf>,
    pub transcript: Option<Transcript>,
    /// A crash that standard error reports although the verdict is not RE, as in a thread.
    pub side_crash: Option<Crash>,
}

/// One program on one case, under certain limits.
struct CaseRun<'a> {
    context: &'a Context,
    deciders: &'a Deciders,
    program: &'a Program,
    case: &'a Case,
    limits: Limits,
    output: PathBuf,
}

/// Runs `program` on `case`, and checks its output. It gets `time` in place of the problem's limit, if that is given.
pub fn judge_case(
    context: &Context,
    runner: &mut Runner,
    program: &Program,
    case: &Case,
    time: Option<Duration>,
) -> Result<Attempt> {
    let had_least_time = context.has_least_time();
    let mut attempt = judge_under_limits(context, runner, program, case, time)?;
    let is_out_of_time = |attempt: &Attempt| {
        time.is_none()
            && matches!(
                attempt.outcome,
                Outcome::Stopped(Ending::Exceeded(Limit::Cpu | Limit::Wall), _)
            )
    };
    if had_least_time && is_out_of_time(&attempt) {
        context.derive_time(&context.whole_cases()?)?;
        if context.time_limit() > time_limit::LEAST {
            attempt = judge_under_limits(context, runner, program, case, time)?;
        }
    }
    if context.lacks_time() && is_out_of_time(&attempt) {
        attempt.outcome = Outcome::GivenUp;
    }
    Ok(attempt)
}

fn judge_under_limits(
    context: &Context,
    runner: &mut Runner,
    program: &Program,
    case: &Case,
    time: Option<Duration>,
) -> Result<Attempt> {
    let limits = |expected_size| {
        let limits = context.limits(program, expected_size);
        time.map_or(limits, |time| limits.with_cpu(time))
    };
    let case = &case.or_empty(runner.file(".empty"))?;
    let first = CaseRun {
        context,
        deciders: context.deciders()?,
        program,
        case,
        limits: limits(reader::size_hint(&case.expected)),
        output: runner.output(),
    };
    let attempt = first.attempt(runner)?;
    if attempt.run.ending == Ending::Exited(0) {
        return Ok(attempt);
    }
    // Nothing has read the expected file yet, and a broken one is the judge's failure.
    let limits = limits(reader::measure(&case.expected)?);
    // A gzip file of several members understates its size, and so the output limit was too low.
    if attempt.run.ending == Ending::Exceeded(Limit::Output) && limits.output > first.limits.output
    {
        return CaseRun { limits, ..first }.attempt(runner);
    }
    Ok(attempt)
}

impl CaseRun<'_> {
    fn attempt(&self, runner: &mut Runner) -> Result<Attempt> {
        let attempt = self.execute(runner);
        self.program.ensure_present()?;
        let mut attempt = attempt?;
        let usage = &mut attempt.run.usage;
        usage.memory = usage.memory.map(|memory| memory.max(self.static_data()));
        // Standard error is moved aside, because a checker is about to use the runner.
        if !attempt.run.stderr.is_empty() {
            let file = attempt.stderr.insert(runner.file(".said"));
            retry_while_in_use(|| fs::rename(runner.stderr(), &*file))?;
        }
        if self.context.purpose == Purpose::Verify && attempt.run.usage.cpu > Some(self.limits.cpu)
        {
            attempt.outcome = Outcome::Stopped(Ending::Exceeded(Limit::Cpu), self.limits);
        } else if matches!(attempt.outcome, Outcome::Unchecked) && self.case.is_checked() {
            attempt.outcome = self.check_output(runner)?;
        }
        attempt.ensure_checkers_order(self.context, runner)?;
        attempt.read_stderr(self.program);
        Ok(attempt)
    }

    /// The bytes of global arrays, which Baekjoon counts as memory whether or not they are touched.
    fn static_data(&self) -> u64 {
        if is_baekjoon(self.context) {
            self.program.binary.static_data
        } else {
            0
        }
    }

    /// Runs the program. The outcome is `Unchecked`, unless the way that the run ended decides it.
    fn execute(&self, runner: &mut Runner) -> Result<Attempt> {
        let Self { case, output, .. } = self;
        let launch = self.context.launch(self.program);
        let mut enforced = self.limits;
        if self.context.purpose == Purpose::Verify {
            enforced.cpu *= Declared::OVERTIME;
        }
        let (size, limit) = (self.static_data(), self.limits.memory);
        let mut transcript = None;
        let (run, outcome) = if size > limit {
            File::create(output)?;
            let usage = Usage {
                cpu: Some(Duration::ZERO),
                memory: Some(size),
                ..Usage::default()
            };
            let run = Run::new(Ending::Exceeded(Limit::Memory), usage);
            (run, Outcome::StaticData { size, limit })
        } else if let Some(interactor) = &self.deciders.interactor {
            let (dialogue, outcome) = interactor.talk(runner, &launch, enforced, case, output)?;
            transcript = Some(dialogue.transcript);
            (dialogue.solution, outcome)
        } else {
            let input = runner.file(".input");
            reader::copy_clean(&case.input, &input)?;
            let run = runner.run(&launch, &[], Some(&input), output, enforced)?;
            match run.ending {
                Ending::Exited(0) => (run, Outcome::Unchecked),
                ending => (run, Outcome::Stopped(ending, self.limits)),
            }
        };
        Ok(Attempt {
            case: self.case.clone(),
            outcome,
            run,
            output: output.clone(),
            stderr: None,
            transcript,
            side_crash: None,
        })
    }

    fn check_output(&self, runner: &mut Runner) -> Result<Outcome> {
        let Self { case, output, .. } = self;
        if let Some(checker) = &self.deciders.checker {
            return checker.check(runner, case, output, self.limits.cpu);
        }
        let unchecked = || {
            format!(
                "on case {}, the interactor left an output to be checked, but there is no \
                 checker and no expected output",
                case.name
            )
        };
        let comparisons = self
            .context
            .spec
            .decider
            .comparisons()
            .with_context(unchecked)?;
        ensure!(
            self.deciders.interactor.is_none()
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
}

impl Attempt {
    /// Its CPU time, or else its time by the clock.
    pub fn time(&self) -> Duration {
        self.run.usage.cpu.unwrap_or(self.run.usage.wall)
    }

    /// Takes any report of a crash out of the run's standard error. The crash becomes the
    /// outcome of an RE, and is kept beside any other outcome.
    fn read_stderr(&mut self, program: &Program) {
        let run = &mut self.run;
        if let Some(before) = run
            .stderr
            .strip_suffix(SYSTEM_CALLED)
            .filter(|_| run.ending == Ending::Exited(1))
        {
            run.stderr = program.translate(before);
            self.outcome = Outcome::CalledSystem;
            return;
        }
        let family = program.language.map(|language| language.family);
        let has_failed = self.outcome.verdict().is_failure();
        // Any exit status will do, since an error in another thread leaves it at 0.
        if has_failed
            && matches!(run.ending, Ending::Exited(_))
            && family.is_some_and(|family| family.reports_no_memory(&run.stderr))
        {
            self.outcome = Outcome::OutOfHeap;
        }
        let is_runtime_error = self.outcome.verdict() == Verdict::RuntimeError;
        let is_reported = family.is_some_and(|family| family.reports_crash(&run.stderr));
        if (is_runtime_error || (has_failed && is_reported))
            && let Some((crash, before)) = program.crash(&run.stderr)
        {
            run.stderr = before.into();
            if is_runtime_error {
                self.outcome = Outcome::Crashed(crash.into());
            } else {
                self.side_crash = Some(crash);
            }
        }
        run.stderr = program.translate(&run.stderr);
    }

    /// Fails if the checker accepted the output, but would not with its files in Baekjoon's order.
    fn ensure_checkers_order(&self, context: &Context, runner: &mut Runner) -> Result<()> {
        if let (Decider::Checker(tool), Some(checker)) =
            (&context.spec.decider, &context.deciders()?.checker)
            && self.outcome.verdict() == Verdict::Accepted
            && checker.minds_order(runner, &self.case, &self.output)?
        {
            bail!(Refusal::CheckerOrder {
                checker: tool.value.source.clone(),
                case: self.case.name.clone()
            });
        }
        Ok(())
    }

    /// Whether it is a wrong output so long that Baekjoon may say OLE.
    pub fn may_be_output_limit(&self, context: &Context) -> Result<bool> {
        Ok(self.outcome.verdict() == Verdict::WrongAnswer
            && is_baekjoon(context)
            && self.transcript.is_none()
            && self.case.has_answer()
            && is_over_twice(self.run.output_size, &self.case.expected)?
            // The site has accepted outputs that were this long because they had more decimal places.
            && !numbers_agree(&self.case, &self.output)?)
    }

    /// What a report shows about this failure of `program`.
    pub fn evidence(&self, context: &Context, program: &Program) -> Result<Evidence> {
        let evidence = Evidence::gather(&FailedRun {
            spec: &context.spec,
            program,
            case: &self.case,
            run: &self.run,
            output: &self.output,
            crash: self.outcome.crash().or(self.side_crash.as_ref()),
            mismatch: self.outcome.mismatch(),
            is_refused_by_checker: matches!(
                self.outcome,
                Outcome::Checked(Role::Checker, ..) | Outcome::Partial(Role::Checker, ..)
            ),
            transcript: self.transcript.as_ref(),
        })?;
        Ok(Evidence {
            side_crash: self.side_crash.clone(),
            ..evidence
        })
    }
}

fn is_baekjoon(context: &Context) -> bool {
    context.spec.site.value.facts().has_baekjoons_rules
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
