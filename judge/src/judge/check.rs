//! What decides whether an output is right: flags first, then `problem.toml`, a package, and the site.

use super::Settings;
use super::checker::Checker;
use crate::build::Builder;
use crate::cases::Case;
use crate::compare::{Comparison, Leniency, Mode};
use crate::problem::{Helper, Problem};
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
        let named = settings
            .checker
            .clone()
            .map(|source| Helper::new(source, config.checker_protocol().unwrap_or_default()));
        if let Some(checker) = named.or(problem.checker().filter(|_| flagged.is_none())) {
            return Ok(Self::Checker(Checker::build(checker, builder)?.into()));
        }
        let over = |base| overridden(base, problem, settings, flagged);
        let packaged = problem
            .package
            .iter()
            .flat_map(|package| &package.leniencies);
        let mut others: BTreeMap<_, _> = packaged
            .map(|(case, &leniency)| {
                (
                    case.clone(),
                    over(Comparison {
                        mode: Mode::Tokens,
                        leniency,
                    }),
                )
            })
            .collect();
        // The last is a secret case's, and so the best for a case that the user adds.
        let usual = others
            .values()
            .next_back()
            .copied()
            .unwrap_or(over(site.comparison()));
        others.retain(|_, comparison| *comparison != usual);
        Ok(Self::Compare(Comparisons { usual, others }))
    }
}

/// A package's or a site's comparison, with what `problem.toml` and the flags change in it.
fn overridden(
    base: Comparison,
    problem: &Problem,
    settings: &Settings,
    flagged: Option<Mode>,
) -> Comparison {
    let (config, own) = (&problem.config, problem.config.leniency());
    let implied = if own.is_set() {
        Mode::Tokens
    } else {
        base.mode
    };
    let mode = flagged.or(config.compare).unwrap_or(implied);
    // To name a comparison is to start afresh.
    let is_named = settings.compare.or(config.compare).is_some();
    let base = if is_named {
        Leniency::default()
    } else {
        base.leniency
    };
    let leniency = match mode {
        Mode::Tokens => Leniency {
            tolerance: settings
                .leniency
                .tolerance
                .or(own.tolerance)
                .or(base.tolerance),
            ignore_case: settings.leniency.ignore_case
                || config.ignore_case().unwrap_or(base.ignore_case),
            exact_spaces: base.exact_spaces,
        },
        _ => Leniency::default(),
    };
    Comparison { mode, leniency }
}
