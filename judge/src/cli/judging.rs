//! The flags of judging, and the rounds that they ask for.

use super::build::BuildArgs;
use super::watch::watch;
use super::{Solution, Subject, Watched, present};
use crate::build::{Builder, precompile_wanted};
use crate::cases::are_samples;
use crate::grading::{Entry, Grader, validate, verify};
use crate::judge::Observer;
use crate::model::Note;
use crate::options::Options;
use crate::problem::{Inventory, Tool};
use crate::report::{Report, Status, files, verbs};
use crate::settings::{Contain, Settings};
use crate::store::cache::Cache;
use anyhow::{Result, ensure};
use stars_base::units::Tolerance;
use std::path::PathBuf;

/// The flags of judging.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct JudgeArgs {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    build: BuildArgs,
    /// Compare words, and numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "E", allow_negative_numbers = true)]
    tolerance: Option<Tolerance>,
    /// Compare words in any letter case
    #[arg(long)]
    ignore_case: bool,
    /// The source of a program that decides whether an output is right [protocol: problem.toml's, or testlib]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    checker: Option<PathBuf>,
    /// Also write a CSV file with a row for each solution
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Let a solution write only in its working folder, and open no TCP connection [default: with several files]
    #[arg(long)]
    contain: bool,
    /// Run solutions, and a package's own programs, without containment
    #[arg(long, conflicts_with = "contain")]
    no_contain: bool,
}

impl JudgeArgs {
    /// Lets `round` fill a report, and finishes it. With `--watch`, does so again
    /// whenever something changes that `sources` has named, until Ctrl-C.
    pub fn rounds(
        &self,
        cache: &Cache,
        sources: impl Fn(&mut Watched),
        round: impl Fn(&mut Report),
    ) -> Result<Status> {
        files::ensure_only_reports_are_replaced(
            self.csv.as_deref(),
            self.options.junit.as_deref(),
        )?;
        let judge = || {
            cache.release();
            let mut report = self.report();
            round(&mut report);
            let has_compile_error = report.has_compile_error();
            let status = report.finish();
            // The user is about to mend the source, and should not wait for anything.
            if has_compile_error {
                cache.take_wanted_headers();
            }
            status
        };
        if !self.options.watch {
            let status = judge();
            precompile_wanted(cache);
            return status;
        }
        let look = || {
            let mut watched = Watched::new(&self.reports());
            sources(&mut watched);
            self.checker.iter().for_each(|file| watched.source(file));
            watched.snapshot()
        };
        watch(cache, look, judge)
    }

    pub(super) fn report(&self) -> Report<'_> {
        Report::new(&self.options).with_csv(self.csv.clone())
    }

    /// Whether `--debug` was given. A [`Solution::Built`] should then have been built with checks.
    pub fn is_debug(&self) -> bool {
        self.build.debug
    }

    fn reports(&self) -> Vec<PathBuf> {
        self.options
            .junit
            .iter()
            .chain(&self.csv)
            .cloned()
            .collect()
    }

    /// Fails for a flag that means nothing in a search for a failing input.
    pub(super) fn ensure_fit_for_search(&self) -> Result<()> {
        ensure!(
            self.options.case.is_empty(),
            "--case cannot apply: stress makes its own inputs"
        );
        ensure!(
            !self.options.watch,
            "--watch cannot apply to stress: once it has saved a failure, judge with --watch"
        );
        Ok(())
    }

    /// Fails for a flag that would make a bundle's proof mean less, or that is about another kind of report.
    pub(super) fn ensure_fit_for_bundle(&self) -> Result<()> {
        for (flag, is_given) in [
            ("--case", !self.options.case.is_empty()),
            ("--debug", self.build.debug),
            ("--watch", self.options.watch),
            ("--json", self.options.json),
            ("--junit or --csv", !self.reports().is_empty()),
        ] {
            ensure!(
                !is_given,
                "{flag} cannot apply to bundle, which judges the file once, on every case, as the site would"
            );
        }
        Ok(())
    }

    /// What builds a solution as the flags ask.
    pub(super) fn builder<'a>(&self, subject: &'a Subject) -> Result<Builder<'a>> {
        self.build.apply(subject.builder())
    }

    pub(super) fn settings(&self, usually: Contain) -> Settings {
        let mut settings = Settings {
            contain: match (self.contain, self.no_contain) {
                (true, _) => Contain::Yes,
                (_, true) => Contain::No,
                _ => usually,
            },
            contains_packages: !self.no_contain,
            language: self.build.language.clone(),
            is_debug: self.build.debug,
            ..self.options.settings()
        };
        settings.flags.site = self.build.site;
        settings.flags.tolerance = self.tolerance;
        settings.flags.ignore_case = self.ignore_case.then_some(true);
        settings.flags.checker = self.checker.clone().map(|source| Tool::new(source, None));
        settings
    }

    /// Judges `solution` into `report`. Returns the names of all the problem's cases, picked or not,
    /// but for those that a package's programs make.
    pub fn judge(
        &self,
        subject: &Subject,
        solution: Solution,
        observer: Observer,
        report: &mut Report,
    ) -> Result<Vec<String>> {
        let entries = entries(vec![solution]);
        let inventory = self.inventory(subject, &entries)?;
        let grader = self.grader(subject, &inventory, Contain::No)?;
        for grade in grader.grade(&entries, observer)? {
            present(subject, &grader.judge, &grade.result?, report)?;
        }
        if self.options.case.is_empty()
            && inventory.planned.is_empty()
            && are_samples(&inventory.cases)
            && let Some(command) = subject.stress_command()
        {
            report.suggest_stress(&command);
        }
        Ok(inventory
            .cases
            .iter()
            .map(|case| case.name.clone())
            .collect())
    }

    /// Judges each of `solutions` into `report`, a row each.
    pub fn judge_all(
        &self,
        subject: &Subject,
        solutions: Vec<Solution>,
        report: &mut Report,
    ) -> Result<()> {
        let entries = entries(solutions);
        let inventory = self.inventory(subject, &entries)?;
        let grader = self.grader(subject, &inventory, Contain::IfPossible)?;
        report.outlast_interrupt();
        let grades = grader.grade(&entries, &|_, _, _| {})?;
        report.add_class(&subject.problem.id(), grades)
    }

    /// Validates the problem's inputs, and judges the solutions that come with it on the legal ones. `report` fails
    /// unless every input is legal and each solution gets its declared verdict.
    pub fn verify(&self, subject: &Subject, report: &mut Report) -> Result<()> {
        let problem = &subject.problem;
        let mut inventory = self.inventory(subject, &[])?;
        let mut settings = self.settings(Contain::IfPossible);
        let builder = self.builder(subject)?;
        let validation = validate(problem, &inventory, &settings, &builder)?;
        let has_solutions = !problem.submissions()?.is_empty();
        if validation.input_count() > 0 {
            report.add_validation(&problem.id(), &validation)?;
            inventory.keep_only(&validation.legal);
        }
        // With nothing to judge, there is no table to carry the notes.
        if !has_solutions || inventory.is_empty() {
            verbs::notes(&validation.notes);
            if validation.input_count() > 0 {
                verbs::notes((!has_solutions).then_some(Note::NoneAccepted).as_slice());
                return Ok(());
            }
        }
        settings.flags.notes.extend(validation.notes);
        report.outlast_interrupt();
        let grades = verify::verify(problem, &inventory, settings, builder)?;
        report.add_class(&subject.problem.id(), grades)
    }

    /// The problem's files. With `--language`, a solution may have a name that looks like data.
    fn inventory(&self, subject: &Subject, entries: &[Entry]) -> Result<Inventory> {
        let mut own_files = self.reports();
        own_files.extend(entries.iter().filter_map(|entry| entry.solution.source()));
        subject.problem.inventory(&own_files)
    }

    fn grader<'a>(
        &self,
        subject: &'a Subject,
        inventory: &'a Inventory,
        usually: Contain,
    ) -> Result<Grader<'a>> {
        let builder = self.builder(subject)?;
        Grader::new(&subject.problem, inventory, self.settings(usually), builder)
    }
}

fn entries(solutions: Vec<Solution>) -> Vec<Entry> {
    let entry = |solution| Entry {
        solution,
        declared: None,
    };
    solutions.into_iter().map(entry).collect()
}
