//! The rules of a run, settled once.

use super::Settings;
use super::checker::Checker;
use crate::build::Builder;
use crate::compare::{Comparison, Mode};
use crate::language::Language;
use crate::model::Limits;
use crate::problem::{Allowance, Problem};
use crate::units::{MB, Size, Time};
use anyhow::Result;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 256 * MB;
const LEAST_DEFAULT_OUTPUT: u64 = 64 * MB;

#[derive(Debug)]
pub struct Rules {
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
    Checker(Checker),
}

impl Rules {
    /// Takes each rule from `settings`, or else from `problem`, and builds any checker.
    pub fn settle(problem: &Problem, settings: &Settings, builder: &Builder) -> Result<Self> {
        let config = &problem.config;
        let (time, memory) = (
            settings.time.or(config.time),
            settings.memory.or(config.memory),
        );
        let allowed = config.allowance.unwrap_or(Allowance {
            time: true,
            memory: true,
        });
        Ok(Self {
            time: time.map_or(DEFAULT_TIME, Time::get),
            memory: memory.map_or(DEFAULT_MEMORY, Size::get),
            output: config.output.map(Size::get),
            allowance: Allowance {
                time: allowed.time && !time.is_some_and(Time::is_final),
                memory: allowed.memory && !memory.is_some_and(Size::is_final),
            },
            check: Check::settle(problem, settings, builder)?,
        })
    }

    /// The limits for a program in `language`, on a case whose expected output has this many bytes.
    pub fn limits(&self, language: Option<&Language>, expected_size: u64) -> Limits {
        let [for_time, for_memory] = [self.allowance.time, self.allowance.memory]
            .map(|is_allowed| language.filter(|_| is_allowed));
        Limits::for_solution(
            for_time.map_or(self.time, |language| language.allow_time(self.time)),
            for_memory.map_or(self.memory, |language| language.allow_memory(self.memory)),
            self.output
                .unwrap_or(LEAST_DEFAULT_OUTPUT.max(2 * expected_size)),
        )
    }

    pub fn comparison(&self) -> Option<Comparison> {
        match self.check {
            Check::Compare(comparison) => Some(comparison),
            Check::Checker(_) => None,
        }
    }
}

impl Check {
    fn settle(problem: &Problem, settings: &Settings, builder: &Builder) -> Result<Self> {
        let config = &problem.config;
        if let (Some(source), None) = (problem.checker(), settings.compare) {
            let protocol = config.checker_protocol().unwrap_or_default();
            return Ok(Self::Checker(Checker::build(source, protocol, builder)?));
        }
        let implied = config.tolerance().map_or(Mode::Boj, |_| Mode::Tokens);
        let mode = settings.compare.or(config.compare).unwrap_or(implied);
        let tolerance = config.tolerance().filter(|_| mode == Mode::Tokens);
        Ok(Self::Compare(Comparison { mode, tolerance }))
    }
}

/// The limits of a program in `language` where no problem sets any.
pub fn default_limits(language: Option<&Language>) -> Limits {
    let memory = language.map_or(DEFAULT_MEMORY, |language| {
        language.allow_memory(DEFAULT_MEMORY)
    });
    Limits::for_solution(DEFAULT_TIME, memory, LEAST_DEFAULT_OUTPUT)
}
