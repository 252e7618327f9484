//! What every verb starts from: a problem, its rules, its cases and its programs.

use super::containment::{Author, Places};
use super::extreme::{self, Extremes};
use super::made::{self, MadeCases};
use super::time_limit::DerivedTime;
use super::tools::Deciders;
use crate::build::{Builder, Flavour, Program};
use crate::cases::{Case, Check, select, split_at_planned};
use crate::flags::Flags;
use crate::language::Language;
use crate::model::{Diagnostics, Doubt, Fault, Note, Refusal};
use crate::pool;
use crate::problem::FileKind;
use crate::problem::{
    Inventory, Layer, Problem, Scoring, Spec, Target, ensure_flags_apply, resolve,
};
use crate::store::cache::Cache;
use anyhow::{Result, anyhow, bail, ensure};
use stars_run::{Launch, Limits};
use std::sync::{Mutex, OnceLock};

/// One problem, opened for one verb.
pub struct Context {
    pub target: Target,
    pub flags: Flags,
    pub cache: Cache,
    pub problem: Problem,
    /// The problem's rules, with the flags laid over them.
    pub spec: Spec,
    pub diagnostics: Diagnostics,
    pub(crate) purpose: Purpose,
    flag_layer: Layer,
    language: Option<&'static Language>,
    /// A broken folder of cases is only an error for a verb that needs them.
    inventory: Result<Inventory>,
    doubts: OnceLock<Vec<Doubt>>,
    pub(super) deciders: OnceLock<Deciders>,
    pub(super) derived_time: DerivedTime,
    pub(super) made: Mutex<MadeCases>,
    pub(super) extremes: Extremes,
    pub(super) wants_containment: bool,
    pub(super) places: OnceLock<Places>,
}

/// Whose solutions are judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The user's own.
    Practice,
    /// The user's own, in `stress`, which says by itself how far its inputs went.
    Search,
    /// Other people's.
    Class,
    /// Those that come with the problem. They may run over the time limit to show by how much.
    Verify,
}

impl Context {
    /// Reads the problem. It builds and runs nothing: each program is built when a verb first needs it.
    pub fn open(target: &Target, flags: &Flags, cache: &Cache) -> Result<Self> {
        let diagnostics = Diagnostics::default();
        let flag_layer = flags.layer()?;
        let mut problem = match target.problem(cache) {
            // A verb that needs only the site can do without the problem, once the user has named that.
            Err(error) if error.is::<Refusal>() && flag_layer.site.is_some() => Problem::default(),
            problem => problem?,
        };
        problem.ignored_by_flags.clone_from(&flags.rules.ignore);
        let layers = Vec::from_iter([&flag_layer].into_iter().chain(problem.all_layers()));
        let spec = resolve(&layers, &diagnostics);
        // With `--language`, a solution may have a name that looks like data.
        let mut own_files = target.sources.clone();
        let reports = &flags.reports;
        own_files.extend(reports.junit.iter().chain(&reports.csv).cloned());
        let inventory = problem.inventory(&own_files);
        let left_over = inventory
            .as_ref()
            .map_or(Vec::new(), |inventory| inventory.files(FileKind::LeftOver));
        if !left_over.is_empty() {
            diagnostics.add(Note::UnusedFiles(left_over));
        }
        if let Some(included) = problem.included() {
            diagnostics.add(Note::Included(included.dir.clone()));
        }

        let language = flags.rules.build.language.as_deref();
        Ok(Self {
            language: language.map(Language::named).transpose()?,
            target: target.clone(),
            flags: flags.clone(),
            cache: cache.clone(),
            purpose: Purpose::Practice,
            doubts: OnceLock::new(),
            deciders: OnceLock::new(),
            derived_time: DerivedTime::default(),
            made: Mutex::default(),
            extremes: Extremes::default(),
            wants_containment: flags.rules.containment.is_wanted()?,
            places: OnceLock::new(),
            problem,
            spec,
            diagnostics,
            flag_layer,
            inventory,
        })
    }

    /// All that the problem's folder holds, which may be no case.
    pub fn inventory(&self) -> Result<&Inventory> {
        self.inventory
            .as_ref()
            .map_err(|error| anyhow!("{error:#}"))
    }

    /// The problem's cases, with those that are yet to be made last. There may be none. The extreme ones are left out.
    pub(crate) fn all_cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.with_extreme_cases()?;
        cases.retain(|case| !case.is_extreme());
        Ok(cases)
    }

    fn with_extreme_cases(&self) -> Result<Vec<Case>> {
        let cases = self.inventory()?.cases.iter().cloned();
        Ok(cases
            .map(|case| case.needing_answer(self.spec.decider.needs_answers()))
            .collect())
    }

    /// Whether the whole of a community's problem is judged, although it has no validator to make its greatest inputs.
    pub(super) fn lacks_extremes(&self) -> bool {
        let is_whole = self.flags.case.is_empty()
            && matches!(self.purpose, Purpose::Practice | Purpose::Class);
        is_whole
            && self.spec.validators.is_empty()
            && self
                .problem
                .all_layers()
                .any(|layer| layer.is_from_community)
    }

    /// Whether a case must run in a debug build too.
    pub fn needs_debug_build(&self) -> bool {
        self.inventory
            .iter()
            .flat_map(|inventory| &inventory.cases)
            .any(|case| case.debug_run.is_some())
    }

    /// The cases whose files are all there.
    pub(crate) fn whole_cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.all_cases()?;
        cases.retain(|case| case.plan.is_none() && !case.lacks_answer());
        Ok(cases)
    }

    /// The cases that `--case` picks. It is an error if there are none, or if no solution could be judged on them.
    pub(crate) fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.with_extreme_cases()?;
        if cases.is_empty() {
            bail!(
                "{}{}",
                self.problem.why_no_cases(self.inventory()?),
                self.target.not_found_suffix()
            );
        }
        let names = Vec::from_iter(cases.iter().map(|case| case.name.as_str()));
        let mut picks = select(&names, &self.flags.case).into_iter();
        cases.retain(|_| picks.next() == Some(true));
        ensure!(
            !cases.is_empty(),
            Fault::NoCaseMatches(self.flags.case.clone())
        );
        self.groups()?;
        self.deciders()?;
        Ok(cases)
    }

    /// `cases` with all their files, of which some may have to be made first. One that repeats another is left out.
    pub(crate) fn made(&self, cases: &[Case]) -> Result<Vec<Case>> {
        let (existing, planned) = split_at_planned(cases);
        let (extremes, planned): (Vec<_>, Vec<_>) =
            planned.iter().cloned().partition(Case::is_extreme);
        let mut all = [existing, &made::cases(self, &planned)?].concat();
        if !extremes.is_empty() {
            all.extend(extreme::made_cases(self, &extremes)?.0);
        }
        Ok(all)
    }

    /// The one case that `--case` picks, with its input made.
    pub(crate) fn only_case(&self) -> Result<Case> {
        ensure!(
            !self.problem.is_interactive(),
            "the problem is interactive, so a case's input is for its interactor: judge it with --case, which shows the dialogue"
        );
        let cases = self.cases()?;
        if let [first, second, ..] = &cases[..] {
            bail!(
                "--case picks {} cases, such as {} and {}: name one",
                cases.len(),
                first.name,
                second.name
            );
        }
        self.made(&cases)?
            .pop()
            .ok_or_else(|| anyhow!("the case {} could not be made", cases[0].name))
    }

    /// Why passing every case would not be AC. A user who picks cases with `--case` asks about those alone.
    pub(crate) fn doubts(&self) -> &[Doubt] {
        self.doubts.get_or_init(|| match &self.inventory {
            Ok(inventory) if self.flags.case.is_empty() => {
                let mut doubts = self.problem.doubts(inventory);
                if let Some(Scoring::Unfit(why)) = &self.spec.scoring {
                    doubts.push(Doubt::Unscored(why.clone()));
                }
                doubts
            }
            _ => Vec::new(),
        })
    }

    /// Fails if a flag cannot apply to this problem or this machine, or if the rules are in doubt.
    pub(super) fn ensure_rules_hold(&self) -> Result<()> {
        let layers = Vec::from_iter(self.problem.all_layers());
        ensure_flags_apply(&self.flag_layer, &layers, &self.spec)?;
        let layers = [&[&self.flag_layer], &layers[..]].concat();
        let refusal =
            self.problem
                .refusal(self.inventory()?, &layers, &self.spec, &self.target.sources);
        refusal.map_or(Ok(()), |refusal| bail!(refusal))
    }

    /// What builds the user's solution, as the flags ask.
    pub fn builder(&self) -> Builder<'_> {
        let flavour = if self.flags.debug {
            Flavour::Debug
        } else {
            Flavour::Judge
        };
        Builder::new(
            &self.cache,
            &self.spec,
            self.language,
            flavour,
            self.containment(Author::User),
        )
    }

    /// How many programs run at once.
    pub(crate) fn jobs(&self) -> usize {
        pool::jobs(self.flags.rules.jobs)
    }

    /// The limits for the solution `program`, on a case whose expected output has this many bytes.
    pub(crate) fn limits(&self, program: &Program, expected_size: u64) -> Limits {
        let limits = self
            .spec
            .limits_with(self.time_limit(), program.language, expected_size);
        match program.flavour {
            Flavour::Judge => limits,
            // A debug build has larger stack frames. Even so, an endless recursion
            // should overflow the stack before it meets the memory limit.
            Flavour::Debug => Limits {
                stack: 2 * limits.stack,
                ..limits.relaxed()
            },
            Flavour::Trace | Flavour::Search => Limits {
                stack: limits.stack,
                ..limits.relaxed()
            },
        }
    }

    /// `case`, for a run whose output is not to be checked. An interactor has to take part all the same.
    pub(super) fn unchecked(&self, case: &Case) -> Case {
        let mut unchecked = case.clone();
        if !self.problem.is_interactive() {
            unchecked.check = Check::Limits;
        }
        unchecked
    }

    /// How the solution `program` is started.
    pub(super) fn launch(&self, program: &Program) -> Launch {
        Launch {
            files: self.spec.files(),
            ..program.launch.clone()
        }
    }
}
