//! From a problem's rules, its cases and a program to verdicts.

mod artifacts;
mod case;
mod case_maker;
mod cases;
mod checker;
mod interactor;
mod protocol;
mod results;
mod rules;
mod sanity_checks;
mod second_look;

pub use case_maker::{CaseMaker, ensure_independent};
pub use results::{CaseResult, Judged, Outcome};

use crate::build::{Build, Builder, Program, source_and_language};
use crate::cases::{Case, Check, select};
use crate::diagnose::expects_picture;
use crate::model::{Activity, Fault, Limits, Note, Observer, SecondLook, Usage, Work};
use crate::options::Options;
use crate::pool;
use crate::problem::{Inventory, Problem, Spec, ensure_flags_apply};
use crate::run::Runner;
use crate::settings::Settings;
use crate::store::cache::Cache;
use anyhow::{Result, ensure};
use artifacts::Artifacts;
use cases::{CaseResults, Contestant};
use rules::Rules;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

/// A problem's limits and comparison, ready to be applied to any program.
#[derive(Debug)]
pub struct Judge<'a> {
    problem: &'a Problem,
    settings: Settings,
    rules: Rules,
    cache: Cache,
    /// What came of trying the checker on wrong outputs. That is done once for all solutions.
    checker_test: OnceLock<Option<Note>>,
}

/// The cases that every solution is judged on.
#[derive(Default)]
pub struct TestSet {
    cases: Vec<Case>,
    /// What the user should know about the folder that they came from.
    notes: Vec<Note>,
}

impl TestSet {
    /// No cases, as after a search that found no failure and has these `notes` on what it tried.
    pub fn empty(notes: Vec<Note>) -> Self {
        Self {
            cases: Vec::new(),
            notes,
        }
    }
}

impl<'a> Judge<'a> {
    /// Settles the rules, with `options` over `problem.toml`, and builds any checker.
    pub fn new(problem: &'a Problem, options: &'a Options, cache: &Cache) -> Result<Self> {
        Self::with(problem, options.settings(), &Builder::new(cache))
    }

    /// Settles the rules, with `settings` over `problem.toml`, and builds any checker.
    pub fn with(problem: &'a Problem, settings: Settings, builder: &Builder) -> Result<Self> {
        let spec = problem.spec_with(&settings.flags);
        ensure_flags_apply(&settings.flags, &problem.layers, &spec)?;
        Ok(Self {
            problem,
            rules: Rules::new(spec, &settings, builder)?,
            settings,
            cache: builder.cache.clone(),
            checker_test: OnceLock::new(),
        })
    }

    /// Builds a source file as the problem's own site would, or finds it built.
    pub fn build(&self, source: &Path) -> Result<Build> {
        Builder::new(&self.cache)
            .for_problem(self.spec())
            .build(source)
    }

    /// Judges `build` on those of `cases` that the settings pick. It is an error if they pick none.
    pub fn run(&self, build: &Build, cases: &[Case]) -> Result<Judged> {
        self.run_observed(build, cases, &|_| {})
    }

    /// Like `run`, and calls `observer` after each case.
    pub fn run_observed(
        &self,
        build: &Build,
        cases: &[Case],
        observer: Observer,
    ) -> Result<Judged> {
        let mut tests = TestSet::default();
        // A compile error needs no case.
        if build.is_ok() {
            ensure!(!cases.is_empty(), "there are no cases to judge");
            tests.cases = self.pick(cases)?;
        }
        self.judge(build, &tests, pool::jobs(self.settings.jobs), observer)
    }

    pub(crate) fn spec(&self) -> &Spec {
        &self.rules.spec
    }

    /// The cases in `inventory` that the settings pick.
    pub(crate) fn test_set(&self, inventory: &Inventory) -> Result<TestSet> {
        let needs_answers = self.spec().decider.needs_answers();
        let cases = inventory
            .cases
            .iter()
            .map(|files| files.case(needs_answers));
        Ok(TestSet {
            cases: self.pick(&Vec::from_iter(cases))?,
            notes: self.problem.notes(inventory, &self.settings.flags),
        })
    }

    fn pick(&self, cases: &[Case]) -> Result<Vec<Case>> {
        let patterns = &self.settings.patterns;
        let is_picked = select(&Vec::from_iter(cases.iter().map(Case::name)), patterns);
        ensure!(
            is_picked.contains(&true),
            Fault::NoCaseMatches(patterns.clone())
        );
        let picked = cases
            .iter()
            .zip(is_picked)
            .filter(|(_, is_picked)| *is_picked);
        Ok(picked.map(|(case, _)| case.clone()).collect())
    }

    /// Judges one solution, `jobs` cases at a time. Every result is made here.
    pub(crate) fn judge(
        &self,
        build: &Build,
        tests: &TestSet,
        jobs: usize,
        observer: Observer,
    ) -> Result<Judged> {
        let id = self.problem.id();
        let (source, language) = source_and_language(build).unzip();
        let is_generated = build.as_ref().is_ok_and(Program::is_generated);
        let users_file = source.as_deref().filter(|_| !is_generated);
        let artifacts = Artifacts::new(&self.cache, self.problem, users_file);
        let mut results = CaseResults::default();
        let mut notes = match build {
            Ok(program) => {
                let steps = tests.cases.len() as u64;
                let judging = Activity::start(observer, Work::Judging(&id), steps);
                let contestant = Contestant {
                    rules: &self.rules,
                    program,
                    artifacts: &artifacts,
                    fail_fast: self.settings.fail_fast,
                    observer,
                };
                results = contestant.judge(&tests.cases, jobs)?;
                drop(judging);
                sanity_checks::ensure_runtime_works(&self.cache, program, &results.all)?;
                self.notes(program, tests, &results)?
            }
            Err(error) => {
                artifacts.keep_message(&error.message)?;
                error.notes.clone()
            }
        };
        notes.extend_from_slice(&self.spec().notes);
        notes.extend_from_slice(&tests.notes);
        let program = build.as_ref().ok();
        Ok(Judged {
            id,
            source: source.map(|source| self.problem.shown(&source)),
            language,
            spec: self.rules.spec.clone(),
            settings: self.settings.clone(),
            limits: match program {
                Some(program) => self.rules.limits(program, 0),
                None => self.spec().limits(None, 0),
            },
            build: build.clone(),
            case_count: tests.cases.len(),
            first_crash: results.first_crash(&tests.cases),
            missing_answer: results.first_without_answer(&tests.cases),
            cases: results.all,
            unanswered: results.unanswered,
            evidence: results.evidence,
            notes,
            artifacts,
        })
    }

    /// What the user should know about `program` and its `results`.
    fn notes(
        &self,
        program: &Program,
        tests: &TestSet,
        results: &CaseResults,
    ) -> Result<Vec<Note>> {
        let mut notes = program.notes.clone();
        if results.evidence.is_some() {
            notes.extend(program.notes_on_failure());
        }
        notes.extend(self.rules.machine_notes(&self.rules.limits(program, 0)));
        notes.extend(results.notes());
        notes.extend(pool::fewer_jobs(self.settings.jobs));
        if results.all.len() + results.unanswered.len() < tests.cases.len() {
            notes.push(Note::StoppedEarly);
        }
        if !results.unanswered.is_empty() {
            notes.push(Note::Unanswered(results.unanswered.len()));
        }
        let without_answer = tests
            .cases
            .iter()
            .filter(|case| case.check == Check::EmptyAnswer)
            .count();
        if without_answer > 0 && self.rules.interactor.is_none() {
            notes.push(Note::EmptyAnswers(without_answer));
        }
        let accepted = results.accepted(&tests.cases);
        if self.spec().skips_padding && results.evidence.is_none() {
            for case in &accepted {
                if expects_picture(case)? {
                    notes.push(Note::PaddingUnchecked);
                    break;
                }
            }
        }
        notes.extend(self.test_checker(&accepted)?);
        Ok(notes)
    }

    /// Tries the checker, if any, on wrong outputs for cases where it has `accepted` the solution's.
    pub(crate) fn test_checker(&self, accepted: &[&Case]) -> Result<Option<Note>> {
        if let Some(note) = self.checker_test.get() {
            return Ok(note.clone());
        }
        match &self.rules.checker {
            // After an interactor, a checker may well accept anything.
            Some(checker) if self.rules.interactor.is_none() && !accepted.is_empty() => {
                let note = checker.test(accepted)?;
                Ok(self.checker_test.get_or_init(|| note).clone())
            }
            _ => Ok(None),
        }
    }

    /// Runs the first RE of `judged` again in a debug build, if that may find the line of the crash.
    pub(crate) fn second_look(&self, judged: &Judged, observer: Observer) -> Option<SecondLook> {
        let builder = Builder::new(&self.cache).observed_by(observer);
        second_look::take(&self.rules, &builder, judged)
    }

    /// The limits of `program`, with its language's allowance.
    pub(crate) fn limits(&self, program: &Program) -> Limits {
        self.rules.limits(program, 0)
    }

    /// Judges one case with `time` in place of the limit on CPU time, and gathers no evidence.
    pub(crate) fn try_case(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
        time: Duration,
    ) -> Result<(Outcome, Usage)> {
        let attempt = case::judge_with(&self.rules, runner, program, case, |limits| {
            limits.with_cpu(time)
        })?;
        Ok((attempt.outcome, attempt.run.usage))
    }
}
