//! Everything that the judge prints.

mod class;
mod csv;
mod detail;
mod evidence;
mod json;
mod junit;
pub mod listening;
mod next_steps;
mod panes;
mod progress;
mod rerun;
mod row;
mod table;
pub mod terminal;
pub mod verbs;
mod words;

use crate::grading::{Entry, Grade};
use crate::interrupt::Hold;
use crate::judge::{Judged, Unanswered};
use crate::model::Fault;
use crate::options::Options;
use anyhow::{Context, Result, anyhow};
use row::Row;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// How a command ended, from best to worst. The numbers are its exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All is well.
    Passed = 0,
    /// A verdict other than AC, or a changed snapshot.
    Failed = 1,
    /// The command could not do its job.
    Broken = 2,
}

/// A problem that could not be judged.
#[derive(Debug, serde::Serialize)]
struct Unjudged {
    id: String,
    /// The one solution of many that it is about.
    source: Option<String>,
    message: String,
}

/// A failure that is no verdict, such as a changed snapshot.
#[derive(Debug)]
struct FailedCheck {
    id: String,
    name: String,
    message: String,
}

/// Prints results as they come, then a summary, JSON or JUnit XML.
#[derive(Debug)]
pub struct Report<'a> {
    options: &'a Options,
    started: Instant,
    judged: Vec<Judged>,
    unjudged: Vec<Unjudged>,
    checks: Vec<FailedCheck>,
    status: Status,
    /// One for each solution, judged or not.
    rows: Vec<Row>,
    csv: Option<PathBuf>,
    /// Held for a table of many solutions, so that Ctrl-C waits until what is finished has been written.
    batch: Option<Hold>,
    /// Whether standard output is kept for something other than text for people.
    aside: bool,
}

impl<'a> Report<'a> {
    /// Starts a report, and applies `--color`.
    pub fn new(options: &'a Options) -> Self {
        match options.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        Self {
            options,
            started: Instant::now(),
            judged: Vec::new(),
            unjudged: Vec::new(),
            checks: Vec::new(),
            status: Status::Passed,
            rows: Vec::new(),
            csv: None,
            batch: None,
            aside: options.json,
        }
    }

    /// Sends the table to standard error, for a command whose output is something else.
    pub fn on_stderr(self) -> Self {
        Self {
            aside: true,
            ..self
        }
    }

    pub(crate) fn with_csv(self, csv: Option<PathBuf>) -> Self {
        Self { csv, ..self }
    }

    fn print(&self, text: &str) -> Result<()> {
        if self.aside {
            terminal::tell(text);
            return Ok(());
        }
        terminal::say(text)
    }

    /// Adds a problem's results. `invocation` is the command that judges that
    /// problem alone, from which the one that reruns a failing case is made.
    pub fn add(&mut self, judged: Judged, invocation: &[OsString]) -> Result<()> {
        self.add_explained(judged, invocation, |_| {})
    }

    /// The same, but once the verdicts are on the screen, `explain` may find out more about a failure.
    pub(crate) fn add_explained(
        &mut self,
        mut judged: Judged,
        invocation: &[OsString],
        explain: impl FnOnce(&mut Judged),
    ) -> Result<()> {
        if !self.options.json {
            self.print(&table::problem(&judged))?;
        }
        explain(&mut judged);
        if !self.options.json {
            self.print(
                &(detail::problem(&judged, invocation)
                    + &detail::unanswered(&judged.unanswered)
                    + "\n"),
            )?;
        }
        self.record(judged);
        Ok(())
    }

    fn record(&mut self, judged: Judged) {
        if let Some(Unanswered { input, wanted, .. }) = judged.unanswered.first() {
            let error = Fault::Unanswered {
                input: input.clone(),
                wanted: wanted.clone(),
            }
            .into();
            if self
                .unjudged
                .iter()
                .all(|said| said.message != format!("{error:#}"))
            {
                self.record_failure(&judged.id, &error);
            }
        }
        // With no case judged, its verdict would be an AC on nothing.
        if judged.cases.is_empty() && judged.compile_error.is_none() {
            let source = judged.solution.as_ref().map(|(source, _)| source.as_path());
            return self.rows.push(Row::unjudged(
                &judged.id,
                source,
                "no case has an expected output",
            ));
        }
        if !judged.is_as_hoped() {
            self.status = self.status.max(Status::Failed);
        }
        self.rows.push(Row::of(&judged));
        self.judged.push(judged);
    }

    /// Call it before judging many solutions.
    pub(crate) fn start_batch(&mut self) {
        self.batch = Some(Hold::new());
    }

    /// Adds the grades of many solutions to the problem `id`, and prints their table.
    pub(crate) fn add_batch(
        &mut self,
        id: &str,
        entries: &[Entry],
        grades: Vec<Grade>,
    ) -> Result<()> {
        let (first_row, first_judged) = (self.rows.len(), self.judged.len());
        for (entry, grade) in entries.iter().zip(grades) {
            match grade {
                Grade::Judged(judged) => self.record(*judged),
                Grade::Failed(error) => {
                    terminal::error(&anyhow!("{}: {error:#}", entry.source.display()));
                    self.record_unjudged(id, entry, format!("{error:#}"));
                }
                Grade::Interrupted => self.record_unjudged(id, entry, "interrupted".into()),
            }
        }
        if self.options.json {
            return Ok(());
        }
        self.print(&class::table(
            &self.rows[first_row..],
            &self.judged[first_judged..],
        ))
    }

    fn record_unjudged(&mut self, id: &str, entry: &Entry, message: String) {
        self.status = Status::Broken;
        self.rows.push(Row {
            declared: entry.declared,
            ..Row::unjudged(id, Some(&entry.source), &message)
        });
        let source = Some(entry.source.to_string_lossy().into());
        self.unjudged.push(Unjudged {
            id: id.into(),
            source,
            message,
        });
    }

    /// Records that the problem `id` could not be judged.
    pub fn fail(&mut self, id: &str, error: &anyhow::Error) {
        // Another problem may have the case. If none has, `finish` says so.
        if let Some(Fault::NoCaseMatches(_)) = error.downcast_ref() {
            return;
        }
        self.rows
            .push(Row::unjudged(id, None, &format!("{error:#}")));
        self.record_failure(id, error);
    }

    fn record_failure(&mut self, id: &str, error: &anyhow::Error) {
        terminal::error(error);
        self.status = Status::Broken;
        self.unjudged.push(Unjudged {
            id: id.into(),
            source: None,
            message: format!("{error:#}"),
        });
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
        self.checks.push(FailedCheck {
            id: id.into(),
            name: name.into(),
            message: anstream::adapter::strip_str(message).to_string(),
        });
    }

    /// Whether `--fail-fast` says to judge no more problems.
    pub fn is_over(&self) -> bool {
        self.options.fail_fast && self.judged.iter().any(|judged| !judged.is_as_hoped())
    }

    /// Ends the report, and returns the worst status in it.
    pub fn finish(mut self) -> Result<Status> {
        if self.judged.is_empty() && self.unjudged.is_empty() {
            self.record_failure("", &Fault::NoCaseMatches(self.options.case.clone()).into());
        }
        if self.options.json {
            terminal::say(&json::document(&self.judged, &self.unjudged)?)?;
        } else if self.batch.is_some() && self.rows.iter().any(|row| !row.source.is_empty()) {
            self.print(&class::summary(&self.rows, self.started.elapsed()))?;
        } else if !self.judged.is_empty() {
            let elapsed = self.started.elapsed();
            self.print(&table::summary(
                &self.judged,
                self.unjudged
                    .iter()
                    .filter(|error| self.judged.iter().all(|judged| judged.id != error.id))
                    .count(),
                self.status,
                elapsed,
            ))?;
        }
        if let Some(path) = &self.options.junit {
            write(
                path,
                &junit::document(
                    &self.judged,
                    &self.unjudged,
                    &self.checks,
                    self.batch.is_some(),
                )?,
            )?;
        }
        // A mistyped folder must not cost the last marks.
        let has_marks = self
            .rows
            .iter()
            .any(|row| row.verdict.is_some() || !row.source.is_empty());
        if let Some(path) = self.csv.as_ref().filter(|_| has_marks) {
            write(path, &csv::document(&self.rows)?)?;
        }
        Ok(self.status)
    }
}

fn write(path: &Path, document: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(path, document));
    written.with_context(|| format!("cannot write {}", path.display()))
}
