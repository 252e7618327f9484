//! `stars-judge add`

use super::Subject;
use super::given::Given;
use crate::report::{Status, verbs};
use crate::store::Scratch;
use crate::tasks::Tool;
use crate::tasks::add::Slot;
use anyhow::Result;
use std::path::PathBuf;

/// The flags that say where a new case comes from.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct AddArgs {
    /// The input itself
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// A file with the input
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    input_file: Option<PathBuf>,
    /// A file with the expected output, or - to paste it [default: run the reference]
    #[arg(long, value_name = "FILE")]
    expected_file: Option<PathBuf>,
    /// Replace a case of this name
    #[arg(long)]
    force: bool,
}

enum Answer {
    Given(Given),
    Reference(Tool),
}

impl AddArgs {
    /// Adds the case `name`. What no flag or reference gives is read from standard input.
    pub fn run(&self, subject: &Subject, name: &str) -> Result<Status> {
        let slot = Slot::named(&subject.problem, name, self.force)?;
        // Everything is read before any temporary folder exists, so that Ctrl-C ends a read at once.
        let (input, answer) = (self.input()?, self.answer(subject)?);
        let scratch = Scratch::new()?;
        let input = input.at(scratch.path().join("input"))?;
        let case = match answer {
            Answer::Given(given) => {
                slot.save(&input, &given.at(scratch.path().join("expected"))?)?
            }
            Answer::Reference(reference) => slot.save_answered(&input, &reference)?,
        };
        verbs::added(&case, &subject.invocation)?;
        Ok(Status::Passed)
    }

    fn input(&self) -> Result<Given> {
        match &self.input {
            Some(text) if text.ends_with('\n') || text.is_empty() => Given::spool(text.as_bytes()),
            Some(text) => Given::spool(format!("{text}\n").as_bytes()),
            None => Given::read(
                self.input_file.as_deref(),
                "input",
                "--input or --input-file",
            ),
        }
    }

    fn answer(&self, subject: &Subject) -> Result<Answer> {
        let instead = "--expected-file, or a reference in problem.toml";
        match (self.expected_file.as_deref(), subject.problem.reference()) {
            (None, Some(reference)) => subject.build_reference(&reference).map(Answer::Reference),
            (file, _) => Given::read(file, "expected output", instead).map(Answer::Given),
        }
    }
}
