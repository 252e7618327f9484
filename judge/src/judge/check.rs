//! What decides whether an output is right: flags first, then `problem.toml`, then the site.

use super::Settings;
use super::checker::{Arguments, Checker};
use crate::build::Builder;
use crate::cases::Case;
use crate::compare::{Comparison, Leniency, Mode};
use crate::problem::Problem;
use crate::site::Site;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;

#[derive(Debug)]
pub enum Check {
    Compare(Comparisons),
    Checker(Box<Checker>),
}

#[derive(Debug)]
pub struct Comparisons {
    pub usual: Comparison,
    /// The cases that a package has other flags for, by name.
    pub others: BTreeMap<String, Comparison>,
}

impl Comparisons {
    pub fn of(&self, case: &Case) -> Comparison {
        *self.others.get(&case.name).unwrap_or(&self.usual)
    }
}

impl Check {
    pub fn settle(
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
                Checker::build(source, protocol, Arguments::new(), builder)?.into(),
            ));
        }
        let (own, usual) = (config.leniency(), site.comparison());
        let implied = if own.is_set() {
            Mode::Tokens
        } else {
            usual.mode
        };
        let mode = flagged.or(config.compare).unwrap_or(implied);
        let is_named = settings.compare.or(config.compare).is_some();
        let ignores_case = config
            .ignore_case()
            .unwrap_or(usual.leniency.ignore_case && !is_named);
        let leniency = match mode {
            Mode::Tokens => Leniency {
                tolerance: settings.leniency.tolerance.or(own.tolerance),
                ignore_case: settings.leniency.ignore_case || ignores_case,
            },
            _ => Leniency::default(),
        };
        Ok(Self::Compare(Comparisons {
            usual: Comparison { mode, leniency },
            others: BTreeMap::new(),
        }))
    }
}
