//! From cases and a program to verdicts.

mod artifacts;
mod case;
mod cases;
mod checker;
mod decoy;
mod interactor;
mod protocol;
mod results;
mod rules;
mod sanity_checks;
mod second_look;
mod unanswered;

pub(crate) use crate::pool;
pub use crate::settings::{Contain, Settings};
pub use artifacts::Kept;
pub use results::{CaseResult, Judged, Outcome};
pub use second_look::SecondLook;
pub use unanswered::Unanswered;

use crate::build::{Build, Builder, Flavour, Program, identity};
use crate::cases::{Answer, Case};
use crate::model::{Fault, Note, Observer, Verdict};
use crate::problem::{Inventory, Problem, Spec, ensure_flags_apply};
use crate::run::Runner;
use crate::store::cache::Cache;
use anyhow::{Result, ensure};
use rules::Rules;
use std::path::Path;
use std::sync::OnceLock;

/// A problem's limits and comparison, ready to be applied to any program.
#[derive(Debug)]
pub struct Judge<'a> {
    problem: &'a Problem,
    settings: Settings,
    rules: Rules,
    cache: Cache,
    /// The result of trying the checker on wrong outputs, which one solution's cases show for all.
    audited: OnceLock<Option<Note>>,
}

impl<'a> Judge<'a> {
    /// Settles the rules, with `settings` over `problem.toml`, and builds any checker.
    pub fn with(problem: &'a Problem, settings: Settings, builder: &Builder) -> Result<Self> {
        let spec = problem.spec_with(&settings.flags);
        ensure_flags_apply(&settings.flags, &problem.layers, &spec)?;
        Ok(Self {
            problem,
            rules: Rules::new(spec, &settings, builder)?,
            settings,
            cache: builder.cache.clone(),
            audited: OnceLock::new(),
        })
    }

    /// Judges `build` on those of `cases` that the settings pick. It is an error if they pick none.
    pub fn run(&self, build: &Build, cases: &[Case]) -> Result<Judged> {
        self.run_observed(build, cases, &|_| {})
    }

    /// The same, and `observer` is told of each case as it is judged.
    pub fn run_observed(
        &self,
        build: &Build,
        cases: &[Case],
        observer: Observer,
    ) -> Result<Judged> {
        ensure!(
            build.is_err() || !cases.is_empty(),
            "there are no cases to judge"
        );
        let picked = self.pick(build.is_ok(), cases, Case::name)?;
        self.run_picked(build, &picked, observer)
    }

    /// Judges the cases in `inventory`, runs its inputs that have no expected output, and notes what it leaves out.
    pub(crate) fn run_folder(
        &self,
        build: &Build,
        inventory: &Inventory,
        observer: Observer,
    ) -> Result<Judged> {
        let (mut cases, mut unanswered) = (Vec::new(), Vec::new());
        for files in self.pick(build.is_ok(), &inventory.cases, |files| &files.name)? {
            match &files.answer {
                Answer::Missing(wanted) if self.rules.spec.decider.needs_answers() => unanswered
                    .push(Unanswered {
                        name: files.name.clone(),
                        input: files.input.clone(),
                        wanted: wanted.clone(),
                        printed: None,
                    }),
                _ => cases.push(files.clone().complete(false)?),
            }
        }
        let mut judged = self.run_picked(build, &Vec::from_iter(&cases), observer)?;
        if let Ok(program) = build {
            unanswered::run_first(&mut unanswered, &self.rules, program)?;
        }
        judged.notes.extend(self.problem.notes(inventory));
        judged
            .notes
            .extend((!unanswered.is_empty()).then_some(Note::Unanswered(unanswered.len())));
        Ok(Judged {
            unanswered,
            ..judged
        })
    }

    fn run_picked(&self, build: &Build, cases: &[&Case], observer: Observer) -> Result<Judged> {
        let program = build.as_ref().ok();
        let solution = identity(build);
        let own = solution.as_ref().map(|(source, _)| source.as_path());
        let kept = Kept::new(&self.cache, self.problem, own);
        let mut judged = Judged {
            solution,
            declared: None,
            picked: cases.len(),
            id: self.problem.id(),
            spec: self.rules.spec.clone(),
            language: program.and_then(|program| program.language),
            is_debug: program.is_some_and(|program| program.flavour == Flavour::Debug),
            first_crash: None,
            limits: match program {
                Some(program) => self.rules.limits(program, 0),
                None => self.rules.spec.limits(None, 0),
            },
            settings: self.settings.clone(),
            notes: Vec::new(),
            compile_error: build.as_ref().err().cloned(),
            cases: Vec::new(),
            unanswered: Vec::new(),
            kept,
        };

        match build {
            Ok(program) => {
                judged.cases = self.judge_all(&judged.kept, program, cases, observer)?;
                self.ensure_runtime(program, &judged.cases)?;
                let crash = judged
                    .cases
                    .iter()
                    .position(|case| case.verdict() == Verdict::RuntimeError);
                judged.first_crash = crash.map(|number| (number, cases[number].clone()));
                judged.notes = [
                    program.notes.clone(),
                    self.rules.machine_notes(&judged.limits),
                ]
                .concat();
                judged.notes.extend(results::first_notes(&judged.cases));
                judged.notes.extend(pool::fewer_jobs(self.settings.jobs));
                let is_cut_short = judged.cases.len() < cases.len();
                judged
                    .notes
                    .extend(is_cut_short.then_some(Note::StoppedEarly));
                let lacking = cases.iter().filter(|case| !case.has_answer).count();
                judged.notes.extend(
                    (lacking > 0 && self.rules.interactor.is_none())
                        .then_some(Note::EmptyAnswers(lacking)),
                );
                judged
                    .notes
                    .extend(self.audit(&results::accepted(cases, &judged.cases))?);
            }
            Err(error) => {
                judged.kept.message(&error.message)?;
                judged.notes.clone_from(&error.notes);
            }
        }
        judged.notes.extend(self.rules.spec.notes.clone());
        Ok(judged)
    }

    /// The bare verdict on one case.
    pub(crate) fn verdict(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Result<Verdict> {
        Ok(case::judge(&self.rules, runner, program, case)?
            .outcome
            .verdict())
    }

    /// Builds a source file as the problem's own site would, or finds it built.
    pub fn build(&self, source: &Path) -> Result<Build> {
        Builder::new(&self.cache)
            .for_problem(self.spec())
            .build(source)
    }

    pub(crate) fn spec(&self) -> &Spec {
        &self.rules.spec
    }

    /// Fails if the settings pick none of the cases.
    pub(crate) fn ensure_picks(&self, inventory: &Inventory) -> Result<()> {
        self.pick(true, &inventory.cases, |files| &files.name)
            .map(drop)
    }

    /// Those of `cases` that the settings pick. A CE needs none.
    fn pick<'c, T>(
        &self,
        needs_any: bool,
        cases: &'c [T],
        name: fn(&T) -> &str,
    ) -> Result<Vec<&'c T>> {
        let patterns = &self.settings.patterns;
        let is_picked = crate::cases::select(&Vec::from_iter(cases.iter().map(name)), patterns);
        ensure!(
            !needs_any || is_picked.contains(&true),
            Fault::NoCaseMatches(patterns.clone())
        );
        let pairs = cases.iter().zip(is_picked);
        Ok(pairs
            .filter_map(|(case, is_picked)| is_picked.then_some(case))
            .collect())
    }
}
