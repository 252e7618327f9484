//! From a problem's rules, its cases and a program to verdicts.

mod artifacts;
mod case;
mod case_maker;
mod cases;
mod checker;
mod interactor;
mod made;
mod protocol;
mod results;
mod rules;
mod sanity_checks;
mod second_look;
mod test_set;
mod validators;

pub use case_maker::{CaseMaker, ensure_independent};
pub use cases::Observer;
pub use results::{CaseResult, Judged, Outcome};
pub use sanity_checks::ensure_an_output_was_checked;
pub use test_set::TestSet;
pub use validators::{Validators, check_shape, is_too_large_for_shape};

use crate::build::{Build, Builder, Program, source_and_language};
use crate::cases::{Case, Check};
use crate::compare::Mode;
use crate::diagnose::expects_picture;
use crate::model::{Note, SecondLook};
use crate::pool;
use crate::problem::{Inventory, Problem, Spec, ensure_flags_apply};
use crate::settings::Settings;
use crate::store::cache::Cache;
use anyhow::{Result, ensure};
use artifacts::Artifacts;
use cases::{CaseResults, Contestant};
use made::Workshop;
use rules::Rules;
use stars_run::{Limits, Runner, Usage};
use std::borrow::Cow;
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

impl<'a> Judge<'a> {
    /// Settles the rules, with `settings` over `problem.toml`, and builds any checker.
    pub fn with(problem: &'a Problem, settings: Settings, builder: &Builder) -> Result<Self> {
        let spec = problem.spec_with(&settings.flags);
        ensure_flags_apply(
            &settings.flags,
            &Vec::from_iter(problem.all_layers()),
            &spec,
        )?;
        Ok(Self {
            problem,
            rules: Rules::new(spec, &settings, builder)?,
            settings,
            cache: builder.cache.clone(),
            checker_test: OnceLock::new(),
        })
    }

    /// Judges `build` on those of `cases` that the settings pick. It is an error if they pick none.
    pub fn run(&self, build: &Build, cases: &[Case]) -> Result<Judged> {
        let judged = self.look_for_failure(build, cases)?;
        ensure_an_output_was_checked(&judged)?;
        Ok(judged)
    }

    /// Like `run`, but it is no error if no case has an answer. So an AC here must not be shown.
    pub(crate) fn look_for_failure(&self, build: &Build, cases: &[Case]) -> Result<Judged> {
        let mut tests = TestSet::default();
        // A compile error needs no case.
        if build.is_ok() {
            ensure!(!cases.is_empty(), "there are no cases to judge");
            tests = TestSet::pick(cases, &self.settings, Vec::new())?;
        }
        self.judge(build, &tests, pool::jobs(self.settings.jobs), &|_, _, _| {})
    }

    pub(crate) fn spec(&self) -> &Spec {
        &self.rules.spec
    }

    /// The cases in `inventory` that the settings pick.
    pub(crate) fn test_set(&self, inventory: &Inventory) -> Result<TestSet> {
        let cases = inventory.all_cases(self.spec().decider.needs_answers());
        let notes = self.problem.notes(inventory, &self.settings.flags);
        TestSet::pick(&cases, &self.settings, notes)
    }

    /// Makes now the planned cases that every solution will need.
    pub(crate) fn make_cases(&self, tests: &TestSet) -> Result<()> {
        if !self.settings.fail_fast {
            for number in 0..tests.made.batch_count() {
                tests.made.batch(number, &self.workshop())?;
            }
        }
        Ok(())
    }

    /// Every case in `tests`, but the made ones have only their inputs.
    pub(crate) fn inputs(&self, tests: &TestSet) -> Result<Vec<Case>> {
        let made = tests.made.inputs(&self.workshop())?;
        Ok([tests.existing.clone(), made].concat())
    }

    fn workshop(&self) -> Workshop<'_> {
        Workshop {
            rules: &self.rules,
            cache: &self.cache,
            is_contained: self.settings.contains_packages,
            jobs: pool::jobs(self.settings.jobs),
        }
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
        let mut cases = Cow::from(&tests.existing);
        let mut batches_made = 0;
        let mut notes = match build {
            Ok(program) => {
                let contestant = Contestant {
                    problem: &id,
                    rules: &self.rules,
                    program,
                    artifacts: &artifacts,
                    fail_fast: self.settings.fail_fast,
                    observer,
                };
                contestant.judge(&cases, jobs, &mut results)?;
                while batches_made < tests.made.batch_count() && !contestant.is_out(&results) {
                    let batch = tests.made.batch(batches_made, &self.workshop())?;
                    contestant.judge(&batch, jobs, &mut results)?;
                    cases.to_mut().extend(batch);
                    batches_made += 1;
                }
                sanity_checks::ensure_runtime_works(&self.cache, program, &results.all)?;
                self.notes(program, &cases, &results)?
            }
            Err(error) => {
                artifacts.keep_message(&error.message)?;
                error.notes.clone()
            }
        };
        let case_count = cases.len() + tests.made.count_from(batches_made);
        if build.is_ok() && results.all.len() + results.unanswered.len() < case_count {
            notes.push(Note::StoppedEarly);
        }
        notes.extend(tests.made.notes());
        if users_file.is_some_and(|file| tests.made.are_answered_by(file)) {
            notes.push(Note::OwnAnswers);
        }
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
            case_count,
            first_crash: results.first_crash(&cases),
            missing_answer: results.first_without_answer(&cases),
            cases: results.all,
            unanswered: results.unanswered,
            evidence: results.evidence,
            notes,
            artifacts,
        })
    }

    /// What the user should know about `program` and its `results`.
    fn notes(&self, program: &Program, cases: &[Case], results: &CaseResults) -> Result<Vec<Note>> {
        let mut notes = program.notes.clone();
        if results.evidence.is_some() {
            let crash = results.all.iter().find_map(|result| result.outcome.crash());
            notes.extend(program.notes_on_failure(crash));
        }
        let may_lack_stack = results
            .all
            .iter()
            .any(|result| result.outcome.may_lack_stack());
        notes.extend(self.rules.machine_notes(program, may_lack_stack));
        notes.extend(results.notes());
        notes.extend(pool::fewer_jobs(self.settings.jobs));
        if !results.unanswered.is_empty() {
            notes.push(Note::Unanswered(results.unanswered.len()));
        }
        let without_answer = cases
            .iter()
            .filter(|case| case.check == Check::EmptyAnswer)
            .count();
        if without_answer > 0 && self.rules.interactor.is_none() {
            notes.push(Note::EmptyAnswers(without_answer));
        }
        let accepted = results.accepted(cases);
        if self.spec().skips_padding && results.evidence.is_none() {
            let comparisons = self.spec().decider.comparisons();
            for case in &accepted {
                let mode = comparisons.map(|all| all.value.of(&case.name).mode);
                if mode == Some(Mode::Lines) && expects_picture(case)? {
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
    pub(crate) fn second_look(&self, judged: &Judged) -> Option<SecondLook> {
        let builder = Builder::new(&self.cache);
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
