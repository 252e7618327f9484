//! Everything that the judge prints.

mod detail;
mod json;
mod junit;
pub mod listening;
mod panes;
mod progress;
mod rerun;
mod table;
pub mod terminal;
pub mod verbs;
mod words;

use crate::judge::{Judged, Unanswered};
use crate::model::{Fault, Verdict};
use crate::options::Options;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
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
        self.show_verdicts(&judged)?;
        self.add_shown(judged, invocation)
    }

    /// The first half of [`Self::add`], for a caller that has more to find out about a failure.
    pub(crate) fn show_verdicts(&self, judged: &Judged) -> Result<()> {
        if self.options.json {
            return Ok(());
        }
        self.print(&table::problem(judged))
    }

    pub(crate) fn add_shown(&mut self, judged: Judged, invocation: &[OsString]) -> Result<()> {
        if judged.verdict() != Verdict::Accepted {
            self.status = self.status.max(Status::Failed);
        }
        if !self.options.json {
            self.print(
                &(detail::problem(&judged, invocation)
                    + &detail::unanswered(&judged.unanswered)
                    + "\n"),
            )?;
        }
        if let Some(Unanswered { input, wanted, .. }) = judged.unanswered.first() {
            let (input, wanted) = (input.clone(), wanted.clone());
            self.record_failure(&judged.id, &Fault::Unanswered { input, wanted }.into());
        }
        // With no case judged, its verdict would be an AC on nothing.
        if !judged.cases.is_empty() || judged.compile_error.is_some() {
            self.judged.push(judged);
        }
        Ok(())
    }

    /// Records that the problem `id` could not be judged.
    pub fn fail(&mut self, id: &str, error: &anyhow::Error) {
        // Another problem may have the case. If none has, `finish` says so.
        if let Some(Fault::NoCaseMatches(_)) = error.downcast_ref() {
            return;
        }
        self.record_failure(id, error);
    }

    fn record_failure(&mut self, id: &str, error: &anyhow::Error) {
        terminal::error(error);
        self.status = Status::Broken;
        self.unjudged.push(Unjudged {
            id: id.into(),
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
        self.options.fail_fast && self.judged.iter().any(|j| j.verdict() != Verdict::Accepted)
    }

    /// Ends the report, and returns the worst status in it.
    pub fn finish(mut self) -> Result<Status> {
        if self.judged.is_empty() && self.unjudged.is_empty() {
            self.record_failure("", &Fault::NoCaseMatches(self.options.case.clone()).into());
        }
        if self.options.json {
            terminal::say(&json::document(&self.judged, &self.unjudged)?)?;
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
            let xml = junit::document(&self.judged, &self.unjudged, &self.checks)?;
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            let written = folder.and_then(|()| fs::write(path, xml));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(self.status)
    }
}
