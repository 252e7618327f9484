//! One solution on many cases.

use super::artifacts::Artifacts;
use super::case::judge_case;
use super::debug_run::{DebugBuilds, DebugRun};
use super::{Author, CaseResult, Context, Judged, Outcome, made, notes};
use super::{Purpose, doubts, extreme, refusals};
use super::{score, twins};
use crate::build::{Build, Flavour, Program, source_and_language};
use crate::cases::{Case, split_at_planned};
use crate::diagnose::Evidence;
use crate::model::{Conclusion, Doubt, Dropped, ExtremeSummary, Fault, NoExtremes, Verdict};
use crate::pool;
use crate::progress::Progress;
use anyhow::{Result, ensure};
use stars_base::text::{self};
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
    /// A source that is graded.
    HandedIn {
        source: PathBuf,
        /// What messages call it.
        name: PathBuf,
        /// All that its compiler may read of the class's files.
        own_files: PathBuf,
    },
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
            Self::Source(source) | Self::HandedIn { source, .. } => Some(source.clone()),
            Self::Command(_) => None,
            Self::Built(build) => source_and_language(build).map(|(source, _)| source),
        }
    }

    pub(crate) fn build(&self, context: &Context) -> Result<Build> {
        let id = context.problem.id();
        let source = self.source().unwrap_or_default();
        let own_files = match self {
            Self::HandedIn { own_files, .. } => own_files.clone(),
            _ if context.purpose == Purpose::Class => context.students_files(&source),
            _ => PathBuf::new(),
        };
        let mut builder = context.builder_for(match context.purpose {
            Purpose::Practice | Purpose::Search => Author::User,
            Purpose::Class => Author::Student {
                source: &source,
                own_files: &own_files,
            },
            Purpose::Verify => Author::Setter,
        })?;
        builder.problem = (context.purpose != Purpose::Verify).then_some(&id);
        let mut program = match self {
            Self::Source(source) => return builder.build(source),
            Self::HandedIn { source, name, .. } => {
                // In a folder, the program starts in the file with this name.
                builder.problem = name.file_stem().and_then(|stem| stem.to_str());
                return builder.shown_as(name).build(source);
            }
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
        let is_as_typed =
            matches!(self, Self::Command(_)) && !context.flags.rules.containment.contain;
        if let Some(containment) = builder.containment.as_ref().filter(|_| !is_as_typed) {
            program.contain(containment);
        }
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
    judge_build(context, &solution.build(context)?, cases, jobs, observer)
}

/// The results of one solution so far.
struct Judging<'a> {
    context: &'a Context,
    jobs: usize,
    artifacts: Artifacts,
    case_count: usize,
    results: Vec<CaseResult>,
    evidence: Option<Evidence>,
    /// Why each extreme case that failed does not count.
    dropped: Vec<Dropped>,
}

/// Judges what has been built. Every result is made here.
pub fn judge_build(
    context: &Context,
    build: &Build,
    cases: &[Case],
    jobs: usize,
    observer: Observer,
) -> Result<Judged> {
    judge_in_stages(context, build, cases, jobs, observer, &mut |_| Ok(()))
}

/// Like [`judge_build`]. If the extreme cases are to follow, `early` is first shown the results on the others.
pub fn judge_in_stages(
    context: &Context,
    build: &Build,
    cases: &[Case],
    jobs: usize,
    observer: Observer,
    early: &mut dyn FnMut(&Judged) -> Result<()>,
) -> Result<Judged> {
    let (extremes, cases): (Vec<_>, Vec<_>) = cases.iter().cloned().partition(Case::is_extreme);
    let id = context.diagnostics.new_solution();
    let mut judging = Judging {
        context,
        jobs,
        artifacts: Artifacts::new(context, build),
        case_count: cases.len(),
        results: Vec::new(),
        evidence: None,
        dropped: Vec::new(),
    };
    let conclusion = match build {
        Ok(program) => {
            judging.judge_all(program, &cases, observer)?;
            if judging.evidence.is_none() && !extremes.is_empty() {
                let so_far = Judged {
                    id,
                    build: build.clone(),
                    case_count: judging.case_count,
                    cases: std::mem::take(&mut judging.results),
                    evidence: None,
                    artifacts: judging.artifacts.clone(),
                    conclusion: Conclusion::new(&[], Vec::new()),
                    score: None,
                };
                early(&so_far)?;
                judging.results = so_far.cases;
                let summary = judging.judge_extremes(program, &extremes)?;
                notes::on_extremes(context, id, summary, &judging.results);
            } else if judging.evidence.is_none() && context.lacks_extremes() {
                notes::on_extremes(
                    context,
                    id,
                    ExtremeSummary::lacking(NoExtremes::NoValidator),
                    &judging.results,
                );
            }
            judging.conclusion(program, !extremes.is_empty())?
        }
        Err(error) => {
            judging.artifacts.keep_message(&error.message)?;
            Conclusion::new(&[Verdict::CompileError], Vec::new())
        }
    };
    let judged = Judged {
        id,
        score: score::score(
            context,
            &cases,
            &judging.results,
            judging.case_count,
            &conclusion,
        )?,
        build: build.clone(),
        case_count: judging.case_count,
        cases: judging.results,
        evidence: judging.evidence.map(Into::into),
        artifacts: judging.artifacts,
        conclusion,
    };
    match build {
        Ok(program) => notes::on_results(context, program, &judged)?,
        Err(error) => error
            .notes
            .iter()
            .for_each(|note| context.diagnostics.add_on(judged.id, note.clone())),
    }
    Ok(judged)
}

impl Judging<'_> {
    /// Judges the cases that exist, and then makes and judges the planned ones.
    fn judge_all(&mut self, program: &Program, cases: &[Case], observer: Observer) -> Result<()> {
        let context = self.context;
        let (existing, planned) = split_at_planned(cases);
        // An observer is shown the output of every case.
        let originals = if observer.is_some() {
            Vec::from_iter(0..existing.len())
        } else {
            twins::originals(context, existing)
        };
        self.judge_cases(program, &twins::distinct(existing, &originals), observer)?;
        self.results = twins::spread(
            std::mem::take(&mut self.results),
            existing,
            &originals,
            context.flags.rules.fail_fast,
        );
        // With `--fail-fast`, a case is only made once all those before it have passed.
        let fail_fast = context.flags.rules.fail_fast;
        for batch in planned.chunks(if fail_fast { 1 } else { usize::MAX }) {
            if fail_fast && self.evidence.is_some() {
                break;
            }
            let made = made::cases(context, batch)?;
            self.case_count -= batch.len() - made.len();
            // An observer may keep what was printed, and a made case lives only in the cache.
            self.judge_cases(program, &made, None)?;
        }
        Ok(())
    }

    /// Judges the extreme cases up to the first failure, since the rest would mostly repeat a TLE.
    fn judge_extremes(&mut self, program: &Program, planned: &[Case]) -> Result<ExtremeSummary> {
        let (cases, mut summary) = extreme::made_cases(self.context, planned)?;
        let before = self.results.len();
        self.judge_cases(program, &cases, None)?;
        self.case_count += self.results.len() - before;
        summary.dropped.append(&mut self.dropped);
        Ok(summary)
    }

    fn conclusion(&self, program: &Program, has_extremes: bool) -> Result<Conclusion> {
        let context = self.context;
        refusals::ensure_verdicts_hold(context, program, &self.results)?;
        let verdicts = Vec::from_iter(self.results.iter().map(CaseResult::verdict));
        let mut doubts = doubts::of_results(context, &self.results, context.limits(program, 0));
        // Extreme cases need no answer, but nobody asked for the limits alone.
        if has_extremes
            && doubts.is_empty()
            && verdicts.iter().all(|&verdict| verdict == Verdict::Ran)
        {
            doubts.push(Doubt::NoReference(verdicts.len()));
        }
        Ok(Conclusion::new(&verdicts, doubts))
    }

    /// Adds the results on `cases`, with the evidence about the first failure.
    fn judge_cases(&mut self, program: &Program, cases: &[Case], observer: Observer) -> Result<()> {
        let context = self.context;
        let debug_builds = DebugBuilds::for_cases(context, program, cases)?;
        let progress = Progress::start(&context.problem.id(), cases.len());
        // The earliest failing case so far: its number, and the evidence about it.
        let first_failure: Mutex<Option<(usize, Evidence)>> = Mutex::default();
        let lacking = cases.iter().filter(|case| case.lacks_answer());
        let shown: Vec<_> = lacking.take(CASES_SHOWN).map(|case| &case.name).collect();
        let results = pool::on_runners(self.jobs, cases.len(), |runner, number| {
            let case = &cases[number];
            let judged = match debug_builds.run(context, runner, case)? {
                DebugRun::Failed(attempt) => Ok((*attempt, None)),
                DebugRun::Passed => {
                    judge_case(context, runner, program, case, None).map(|attempt| (attempt, None))
                }
                DebugRun::Stopped(why) => judge_case(context, runner, program, case, None)
                    .map(|attempt| (attempt, Some(why))),
            };
            let unfair = match &judged {
                _ if !case.is_extreme() => None,
                Ok((attempt, _)) if attempt.outcome.verdict().is_failure() => {
                    extreme::why_unfair(context, case)?
                }
                Err(error) if matches!(error.downcast_ref(), Some(Fault::Checker { .. })) => {
                    Some(Dropped::CheckerFailed)
                }
                _ => None,
            };
            if let Some(why) = unfair {
                return Ok(Continue(Err(why)));
            }
            let (mut attempt, lacks_checks) = judged?;
            let verdict = attempt.outcome.verdict();
            if let Some(observe) = observer.filter(|_| case.is_checked()) {
                observe(&case.name, verdict, &attempt.output);
            }
            let is_shown = verdict == Verdict::Ran && shown.contains(&&case.name);
            let printed = is_shown.then(|| {
                let mark = if attempt.run.output_size > BYTES_SHOWN {
                    "..."
                } else {
                    ""
                };
                text::head(&attempt.output, BYTES_SHOWN) + mark
            });
            let may_be_output_limit = attempt.may_be_output_limit(context)?;

            let mut first = first_failure.lock().unwrap_or_else(PoisonError::into_inner);
            let is_first =
                self.evidence.is_none() && first.as_ref().is_none_or(|(other, _)| number < *other);
            if verdict.is_failure() && is_first {
                let evidence = attempt.evidence(context, program)?;
                // Wrong spaces may only stop the comparison on a later line.
                if let (Outcome::Compared(Some(mismatch)), Some([expected, _])) =
                    (&mut attempt.outcome, &evidence.windows)
                {
                    mismatch.expected = expected.centre;
                }
                *first = Some((number, evidence));
                self.artifacts.keep_attempt(&attempt, program)?;
            } else {
                attempt.outcome.abridge();
            }
            drop(first);
            progress.advance();

            let is_debug = program.flavour == Flavour::Debug;
            let result = CaseResult {
                stderr: is_debug.then(|| text::tail(&attempt.run.stderr, STDERR_KEPT).into()),
                printed,
                may_be_output_limit,
                lacks_checks,
                ..CaseResult::of(case, attempt)
            };
            Ok(
                if verdict.is_failure() && (context.flags.rules.fail_fast || case.is_extreme()) {
                    Break(Ok(result))
                } else {
                    Continue(Ok(result))
                },
            )
        })?;
        for result in results {
            match result {
                Ok(result) => self.results.push(result),
                Err(why) => self.dropped.push(why),
            }
        }
        if let Some((_, evidence)) = first_failure.into_inner().unwrap_or_default() {
            self.evidence = Some(evidence);
        }
        Ok(())
    }
}
