//! The rules of a run, settled once.

use super::Settings;
use super::checker::Checker;
use crate::build::{Builder, Flavour, Program};
use crate::compare::{Comparison, Leniency, Mode};
use crate::language::Language;
use crate::model::{Limits, Note};
use crate::problem::{Allowance, Problem};
use crate::run::stack_ceiling;
use crate::site::Site;
use crate::units::{MB, Size, Time};
use anyhow::{Result, bail, ensure};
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
}

/// What decides whether an output is right.
#[derive(Debug)]
pub enum Check {
    Compare(Comparison),
    Checker(Box<Checker>),
}

impl Rules {
    /// Takes each rule from `settings`, or else from `problem`, and builds any checker.
    pub fn settle(problem: &Problem, settings: &Settings, builder: &Builder) -> Result<Self> {
        let config = &problem.config;
        let (time, memory) = (
            settings.time.or(config.time),
            settings.memory.or(config.memory),
        );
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
            output: config.output.map(Size::get),
            allowance: Allowance {
                time: allowed.time && !time.is_some_and(Time::is_final),
                memory: allowed.memory && !memory.is_some_and(Size::is_final),
            },
            check: Check::settle(problem, settings, site, builder)?,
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

    /// What is doubtful about the rules themselves, or this machine's keeping of `limits`.
    pub fn notes(&self, limits: &Limits) -> Vec<Note> {
        let tolerance = self.comparison().and_then(|how| how.leniency.tolerance);
        let mut notes = Vec::from_iter(
            tolerance
                .filter(|error| error.get() >= 1.0)
                .map(Note::LargeTolerance),
        );
        if stack_ceiling() < limits.memory {
            notes.push(Note::SmallStack(stack_ceiling()));
        }
        notes
    }

    pub fn comparison(&self) -> Option<Comparison> {
        match self.check {
            Check::Compare(comparison) => Some(comparison),
            Check::Checker(_) => None,
        }
    }
}

impl Check {
    fn settle(
        problem: &Problem,
        settings: &Settings,
        site: Site,
        builder: &Builder,
    ) -> Result<Self> {
        let config = &problem.config;
        if let (Some(complaint), None) = (&config.unused_protocol, &settings.checker) {
            bail!("{complaint}");
        }
        let flagged = settings
            .compare
            .or(settings.leniency.is_set().then_some(Mode::Tokens));
        ensure!(
            !settings.leniency.is_set() || flagged == Some(Mode::Tokens),
            "--tolerance and --ignore-case need --compare tokens, or no --compare"
        );
        let own_checker = problem.checker().filter(|_| flagged.is_none());
        if let Some(source) = settings.checker.clone().or(own_checker) {
            let protocol = config.checker_protocol().unwrap_or_default();
            return Ok(Self::Checker(
                Checker::build(source, protocol, builder)?.into(),
            ));
        }
        let (own, usual) = (config.leniency(), site.comparison());
        let implied = if own.is_set() {
            Mode::Tokens
        } else {
            usual.mode
        };
        let named = settings.compare.or(config.compare);
        let mode = flagged.or(config.compare).unwrap_or(implied);
        let ignores_case = config
            .ignore_case()
            .unwrap_or(usual.leniency.ignore_case && named.is_none());
        let leniency = match mode {
            Mode::Tokens => Leniency {
                tolerance: settings.leniency.tolerance.or(own.tolerance),
                ignore_case: settings.leniency.ignore_case || ignores_case,
            },
            _ => Leniency::default(),
        };
        Ok(Self::Compare(Comparison { mode, leniency }))
    }
}

/// The limits of a program in `language` where no problem sets any.
pub fn default_limits(language: Option<&Language>) -> Limits {
    let memory = language.map_or(DEFAULT_MEMORY, |language| {
        language.allow_memory(DEFAULT_MEMORY)
    });
    Limits::for_solution(DEFAULT_TIME, memory, LEAST_DEFAULT_OUTPUT)
}
