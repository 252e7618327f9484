//! The rules of a run, settled once.

use super::check::{Check, Comparisons};
use super::interactor::Interactor;
use super::{Contain, Settings};
use crate::build::{Builder, Flavour, Program};
use crate::language::Language;
use crate::model::{Limits, Note, Rule, Taken};
use crate::problem::{Allowance, Package, Problem};
use crate::run::{self, Containment, Files, Launch, stack_ceiling};
use crate::site::Site;
use crate::units::{MB, Size, Time};
use anyhow::{Result, ensure};
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 256 * MB;
const LEAST_DEFAULT_OUTPUT: u64 = 64 * MB;

#[derive(Debug)]
pub struct Rules {
    pub site: Site,
    time: Duration,
    memory: u64,
    /// Without one, the limit follows the size of each case's expected output.
    output: Option<u64>,
    allowance: Allowance,
    pub check: Check,
    pub interactor: Option<Interactor>,
    pub files: Files,
    /// `None` unless it was asked for.
    containment: Option<Containment>,
    pub overtime: u32,
    /// Whether a package's time limit had to be the default.
    lacks_time: bool,
    pub taken: Option<Taken>,
}

impl Rules {
    /// Takes each rule from `settings`, or else from `problem`, and builds any checker.
    pub fn settle(problem: &Problem, settings: &Settings, builder: &Builder) -> Result<Self> {
        let config = &problem.config;
        let containment = (settings.contain != Contain::No).then(run::containment);
        ensure!(
            settings.contain != Contain::Yes || containment != Some(Containment::None),
            "--contain needs Linux 5.13 or later with Landlock turned on, which this machine lacks"
        );
        let package = problem.package.as_deref();
        let time = settings.time.or(config.time).or_else(|| package?.time);
        let memory = settings
            .memory
            .or(config.memory)
            .or_else(|| package?.memory);
        let site = settings.site.unwrap_or(problem.site());
        let usual = site.facts().has_allowances;
        let allowed = config.allowance.unwrap_or(Allowance {
            time: usual,
            memory: usual,
        });
        Ok(Self {
            site,
            time: time.map_or(DEFAULT_TIME, Time::get),
            memory: memory.map_or(DEFAULT_MEMORY, Size::get),
            output: config.output.or_else(|| package?.output).map(Size::get),
            lacks_time: package.is_some() && time.is_none(),
            taken: package.map(|package| taken(package, problem, settings)),
            allowance: Allowance {
                time: allowed.time && !time.is_some_and(Time::is_final),
                memory: allowed.memory && !memory.is_some_and(Size::is_final),
            },
            check: Check::settle(problem, settings, site, builder)?,
            interactor: problem
                .interactor()
                .map(|helper| Interactor::build(helper, builder))
                .transpose()?,
            files: problem.files(),
            containment,
            overtime: settings.overtime.unwrap_or(1),
        })
    }

    /// The limits for `program`, on a case whose expected output has this many bytes.
    pub fn limits(&self, program: Option<&Program>, expected_size: u64) -> Limits {
        let language = program.and_then(|program| program.language);
        let [for_time, for_memory] = [self.allowance.time, self.allowance.memory]
            .map(|is_allowed| language.filter(|_| is_allowed));
        let limits = Limits::for_solution(
            for_time.map_or(self.time, |language| language.allow_time(self.time)),
            for_memory.map_or(self.memory, |language| language.allow_memory(self.memory)),
            self.output
                .unwrap_or(LEAST_DEFAULT_OUTPUT.max(2 * expected_size)),
        );
        match program.map(|program| program.flavour) {
            None | Some(Flavour::Judge) => limits,
            // Frames are larger there, and yet an endless recursion should overflow before it meets the memory limit.
            Some(Flavour::Debug) => Limits {
                stack: 2 * limits.stack,
                ..limits.relaxed()
            },
            Some(Flavour::Trace) => Limits {
                stack: limits.stack,
                ..limits.relaxed()
            },
        }
    }

    /// How `program` is started as a solution.
    pub fn launch(&self, program: &Program) -> Launch {
        Launch {
            files: self.files.clone(),
            is_contained: self
                .containment
                .is_some_and(|able| able != Containment::None),
            ..program.launch.clone()
        }
    }

    /// Whether a case needs an expected output.
    pub fn needs_answers(&self) -> bool {
        self.interactor.is_none() && matches!(self.check, Check::Compare(_))
    }

    /// What is doubtful about the rules themselves, or this machine's keeping of `limits`.
    pub fn notes(&self, limits: &Limits) -> Vec<Note> {
        let tolerance = self
            .comparisons()
            .and_then(|how| how.usual.leniency.tolerance);
        let mut notes = Vec::from_iter(
            tolerance
                .filter(|error| error.relative >= 1.0)
                .map(Note::LargeTolerance),
        );
        notes.extend(self.lacks_time.then_some(Note::NoTimeLimit(self.time)));
        match self.containment {
            Some(Containment::None) => notes.push(Note::Uncontained),
            Some(Containment::Files) => notes.push(Note::NetworkOpen),
            Some(Containment::FilesAndTcp) | None => {}
        }
        if stack_ceiling() < limits.memory {
            notes.push(Note::SmallStack(stack_ceiling()));
        }
        notes
    }

    /// `None` where a program of the problem's decides.
    pub fn comparisons(&self) -> Option<&Comparisons> {
        match &self.check {
            Check::Compare(comparisons)
                if self
                    .interactor
                    .as_ref()
                    .is_none_or(Interactor::may_leave_output) =>
            {
                Some(comparisons)
            }
            _ => None,
        }
    }
}

/// What `package` has, and neither a flag nor `problem.toml` overrides.
fn taken(package: &Package, problem: &Problem, settings: &Settings) -> Taken {
    let config = &problem.config;
    let is_replaced = settings.compare.or(config.compare).is_some()
        || settings.checker.is_some()
        || config.checker.is_some();
    let is_changed = settings.leniency.is_set() || config.leniency().is_set();
    let rules = [
        (true, Rule::Cases),
        (
            package.time.is_some() && settings.time.or(config.time).is_none(),
            Rule::Time,
        ),
        (
            package.memory.is_some() && settings.memory.or(config.memory).is_none(),
            Rule::Memory,
        ),
        (
            package.output.is_some() && config.output.is_none(),
            Rule::Output,
        ),
        (
            !package.leniencies.is_empty() && !is_replaced,
            Rule::Comparison,
        ),
        (
            package.checker.is_some() && !is_replaced && !is_changed,
            Rule::Checker,
        ),
        (
            package.interactor.is_some() && config.interactor.is_none(),
            Rule::Interactor,
        ),
        (
            package.files != Files::default() && config.files() == Files::default(),
            Rule::Files,
        ),
    ];
    Taken {
        file: package.file.clone(),
        format: package.format,
        rules: rules
            .into_iter()
            .filter_map(|(is_taken, rule)| is_taken.then_some(rule))
            .collect(),
    }
}

/// The limits of a program in `language` where no problem sets any.
pub fn default_limits(language: Option<&Language>) -> Limits {
    let memory = language.map_or(DEFAULT_MEMORY, |language| {
        language.allow_memory(DEFAULT_MEMORY)
    });
    Limits::for_solution(DEFAULT_TIME, memory, LEAST_DEFAULT_OUTPUT)
}
