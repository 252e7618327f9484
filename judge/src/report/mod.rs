//! Everything that the judge prints.

pub mod brief;
pub mod call_tree;
mod class;
mod csv;
mod detail;
mod diagnostic;
mod evidence;
pub mod files;
#[cfg(feature = "program")]
pub mod gradebook;
mod json;
mod junit;
pub mod listening;
mod panes;
mod profile;
mod rerun;
mod rows;
mod screen;
pub mod search;
mod table;
pub mod terminal;
mod validation;
pub mod verbs;
mod view;
mod words;
mod wrap;

use crate::flags::Flags;
use crate::judge::{Context, Grade, Judged};
use crate::model::{Declared, Doubt, Fault, Findings, Refusal, Score, Validation, Verdict};
use crate::store::cache::Cache;
use anyhow::{Result, anyhow};
use files::ReportFiles;
use stars_base::interrupt::{self, Hold};
use stars_base::text;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;
use view::ErrorView;
use view::{FailedCheck, SolutionView, View, solution_view};

/// How a command ended, from best to worst. The numbers are its exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    /// A failing verdict, or a changed snapshot.
    Failed = 1,
    /// The command could not do its job, or not all of it.
    Broken = 2,
}

/// Applies `--color`.
pub(crate) fn use_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
}

/// Prints results as they come, then a summary, JSON or JUnit XML.
pub struct Report<'a> {
    pub(crate) flags: &'a Flags,
    pub(crate) files: ReportFiles<'a>,
    started: Instant,
    view: View,
    status: Status,
    /// A last line for a report in which all is well.
    suggestion: Option<String>,
    /// With `--watch`, the first failure. It is printed last, so that it is on the screen beside the summary.
    held_back: Option<screen::Details>,
    /// How many cases of the next solution have been printed already, with its title.
    previewed: Option<usize>,
    /// While this is held, Ctrl-C waits until the report has been written.
    hold: Option<Hold>,
    /// Whether text for people goes to standard error, because standard output is for something else.
    pub(crate) uses_stderr: bool,
}

impl<'a> Report<'a> {
    /// Starts a report, and applies `--color`.
    pub(crate) fn new(flags: &'a Flags, cache: &'a Cache) -> Self {
        use_colour(flags.rules.color);
        Self {
            flags,
            files: ReportFiles::new(&flags.reports, cache),
            started: Instant::now(),
            view: View::default(),
            status: Status::Passed,
            suggestion: None,
            held_back: None,
            previewed: None,
            hold: None,
            uses_stderr: flags.reports.json,
        }
    }

    fn print(&self, text: &str) -> Result<()> {
        if self.uses_stderr {
            terminal::tell(text);
            return Ok(());
        }
        terminal::say(text)
    }

    /// Prints the start of the table of a solution that is still being judged.
    pub(crate) fn preview(&mut self, context: &Context, so_far: &Judged) -> Result<()> {
        let solution = solution_view(context, so_far, None, Findings::default(), &[]);
        if let Some(result) = solution
            .result
            .as_ref()
            .filter(|_| !self.flags.reports.json)
        {
            self.print(&table::cases(&solution, result, None))?;
            self.previewed = Some(result.cases.len());
        }
        Ok(())
    }

    /// Adds one solution's results. `command` judges it again, and the one that reruns a failing case is made from that.
    /// The table is printed at once, so that the user need not wait for what `look_again` finds.
    pub(crate) fn add(
        &mut self,
        context: &Context,
        judged: &Judged,
        command: &[OsString],
        look_again: impl FnOnce() -> Findings,
    ) -> Result<()> {
        let first = solution_view(context, judged, None, Findings::default(), command);
        let is_for_people = !self.flags.reports.json;
        if let Some(result) = first.result.as_ref().filter(|_| is_for_people) {
            let previewed = self.previewed.take();
            self.print(&(table::cases(&first, result, previewed) + &table::notes(result)))?;
        }
        let shown = first
            .result
            .as_ref()
            .map_or(Vec::new(), |result| result.diagnostics.clone());
        let solution = if judged.evidence.is_some() {
            solution_view(context, judged, None, look_again(), command)
        } else {
            first
        };
        if let Some(result) = solution.result.as_ref().filter(|_| is_for_people) {
            let later = result
                .diagnostics
                .iter()
                .filter(|each| !shown.contains(each));
            self.print(&String::from_iter(later.map(table::note)))?;
            let details = detail::details(result);
            if self.flags.watch && self.held_back.is_none() && !details.is_empty() {
                self.held_back = Some(details);
            } else {
                self.print(&details.text())?;
            }
        }
        self.record(solution);
        Ok(())
    }

    /// Suggests `command` at the end, if the report has only this one solution and it is accepted.
    pub(crate) fn suggest_stress(&mut self, command: &[OsString]) {
        self.suggestion = Some(search::suggestion(command));
    }

    /// Makes Ctrl-C wait for `finish`, so that the grades that are ready are not lost.
    pub(crate) fn outlast_interrupt(&mut self) {
        self.hold = Some(Hold::new());
    }

    /// Adds the grades of a class, and prints their table.
    pub(crate) fn add_class(&mut self, context: &Context, grades: Vec<Grade>) -> Result<()> {
        let id = &context.problem.id();
        let first = self.view.solutions.len();
        let mut all_judged = grades.iter().flat_map(|grade| &grade.result);
        let has_checkers_points =
            context.groups()?.is_empty() && all_judged.any(|judged| judged.score.is_some());
        let reference = grades
            .iter()
            .find(|grade| grade.declared.as_ref().is_some_and(Declared::is_accepted));
        let reference = reference.and_then(|grade| grade.result.as_ref().ok()?.source());
        for grade in grades {
            let source = grade.source.as_deref().map(text::decoded_path);
            self.record(match grade.result {
                Ok(judged) => {
                    let mut view =
                        solution_view(context, &judged, grade.declared, Findings::default(), &[]);
                    if let Some(result) = &mut view.result {
                        // Where a checker gave anyone points, every row has them.
                        result.score = result
                            .score
                            .take()
                            .or(Score::usual(judged.verdict()).filter(|_| has_checkers_points));
                        let has_slipped_through = view.declared.is_some()
                            && !result.is_as_hoped
                            && judged.verdict() == Verdict::Accepted;
                        result.search = has_slipped_through
                            .then(|| view::search_against(context, &judged, reference.as_deref()))
                            .flatten();
                    }
                    view
                }
                Err(error) => SolutionView {
                    declared: grade.declared,
                    ..SolutionView::unjudged(id, source, &error)
                },
            });
        }
        if self.flags.reports.json {
            return Ok(());
        }
        self.print(&class::table(&self.view.solutions[first..]))
    }

    /// Adds and prints what came of checking the inputs of a problem.
    pub(crate) fn add_validation(&mut self, validation: Validation) -> Result<()> {
        for illegal in &validation.illegal {
            let message = format!("{}\n{}", illegal.objection(), illegal.reason);
            self.fail_check(
                &validation.problem,
                &format!("input of {}", illegal.case),
                &message,
            );
        }
        for input in &validation.unrejected {
            self.fail_check(
                &validation.problem,
                &text::decoded_path(input),
                validation::UNREJECTED,
            );
        }
        if !self.flags.reports.json || !validation.unrejected.is_empty() {
            self.print(&validation::text(&validation))?;
        }
        self.view.validations.push(validation);
        Ok(())
    }

    /// Records that the problem `id` could not be judged.
    pub fn fail(&mut self, id: &str, error: &anyhow::Error) {
        // Another problem may have the case. If none has, `finish` says so.
        if !matches!(error.downcast_ref(), Some(Fault::NoCaseMatches(_))) {
            self.record(SolutionView::unjudged(id, None, error));
        }
    }

    /// Like [`Self::fail`], but after a refusal each of `sources` gets a row in the CSV, so that no earlier AC stays there.
    pub(crate) fn fail_solutions(&mut self, id: &str, sources: &[PathBuf], error: &anyhow::Error) {
        if sources.is_empty() || self.files.csv.is_none() || !error.is::<Refusal>() {
            return self.fail(id, error);
        }
        for source in sources {
            self.record(SolutionView {
                source: Some(text::decoded_path(source)),
                ..SolutionView::unjudged(id, None, error)
            });
        }
    }

    /// Records what `verify` left open about the problem `id`. A failure that it has found stands.
    pub(crate) fn add_doubts(&mut self, id: &str, doubts: &[Doubt]) {
        for doubt in doubts {
            let error = ErrorView::of_doubt(id, doubt);
            self.tell_if_new(&error);
            self.view.doubts.push(error);
            if self.status == Status::Passed {
                self.status = Status::Broken;
            }
        }
    }

    /// Adds a solution to the view, and prints its errors.
    fn record(&mut self, solution: SolutionView) {
        solution
            .errors
            .iter()
            .for_each(|error| self.tell_if_new(error));
        if !solution.errors.is_empty() {
            self.status = Status::Broken;
        } else if !solution.is_as_hoped() {
            self.status = self.status.max(Status::Failed);
        }
        self.view.solutions.push(solution);
    }

    fn tell_if_new(&self, error: &ErrorView) {
        match &error.source {
            _ if self.view.errors().contains(&error) || interrupt::check().is_err() => {}
            Some(source) => terminal::error(&anyhow!("{source}: {}", error.message)),
            None => terminal::error(&anyhow!("{}", error.message)),
        }
    }

    /// Prints `text`, which must already be escaped, and lowers the status to
    /// `status`. With `--json` the text goes to standard error.
    pub fn notice(&mut self, text: &str, status: Status) -> Result<()> {
        self.status = self.status.max(status);
        self.print(text)
    }

    /// Records that a check of the caller's own, called `name`, failed on the problem `id`.
    /// JUnit gets a failing test for it, and nothing is printed.
    pub fn fail_check(&mut self, id: &str, name: &str, message: &str) {
        self.status = self.status.max(Status::Failed);
        self.view.failed_checks.push(FailedCheck {
            problem: id.into(),
            name: name.into(),
            message: anstream::adapter::strip_str(message).to_string(),
        });
    }

    /// Whether it has verdicts, and all are CE.
    pub(crate) fn has_compile_error(&self) -> bool {
        let mut results = self.view.results().peekable();
        results.peek().is_some() && results.all(|(_, result)| !result.has_run())
    }

    /// Whether `--fail-fast` says to judge no more problems.
    pub fn is_over(&self) -> bool {
        self.flags.rules.fail_fast
            && self
                .view
                .results()
                .any(|(_, result)| result.conclusion.verdict().is_failure())
    }

    /// Ends the report, and returns the worst status in it.
    pub(crate) fn finish(mut self) -> Result<Status> {
        if self.view.solutions.is_empty()
            && self.view.validations.is_empty()
            && self.view.doubts.is_empty()
        {
            let error = Fault::NoCaseMatches(self.flags.case.clone());
            self.record(SolutionView::unjudged("", None, &error.into()));
        }
        let view = &self.view;
        let elapsed = self.started.elapsed();
        let has_results = view.results().next().is_some();
        if self.flags.reports.json {
            terminal::say(&json::document(view)?)?;
        } else if view::is_class(&view.solutions) {
            self.print(&class::summary(view, self.status, elapsed))?;
        } else if let Some(failure) = &self.held_back {
            let summary = if has_results {
                table::summary(view, self.status, elapsed)
            } else {
                String::new()
            };
            // The summary is followed by the line about watching, a blank one, and the cursor's.
            let other_rows = wrap::height(&summary) + 3;
            let failure = failure.fitted(terminal::rows().saturating_sub(other_rows));
            self.print(&(failure + &summary))?;
        } else {
            if has_results {
                self.print(&table::summary(view, self.status, elapsed))?;
            }
            if let Some(suggestion) = &self.suggestion
                && view.solutions.len() == 1
                && self.status == Status::Passed
            {
                self.print(suggestion)?;
            }
        }
        if let Some(file) = &self.files.junit {
            terminal::deliver(file, &junit::document(view)?)?;
        }
        // If the problem itself could not be opened, as after a typo, the last marks are left alone.
        let has_marks = has_results || view.solutions.iter().any(|row| row.source.is_some());
        if let Some(file) = self.files.csv.as_ref().filter(|_| has_marks) {
            let rows = view
                .solutions
                .iter()
                .filter_map(|row| Some((row.problem.clone(), row.source.as_ref()?.into())));
            file.ensure_replaceable()?;
            self.files.ensure_no_row_is_lost(&Vec::from_iter(rows))?;
            // The marks are written even if an output cannot be copied.
            let copied = files::keep_outputs_beside(file, &mut self.view);
            terminal::deliver(file, &csv::document(&self.view)?)?;
            copied?;
        }
        Ok(self.status)
    }
}
