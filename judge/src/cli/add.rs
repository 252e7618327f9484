//! `stars-judge add`

use super::given::Given;
use super::{Subject, folder, invocation};
use crate::problem::Problem;
use crate::report::{Status, terminal, verbs};
use crate::store::Scratch;
use crate::store::cache::Cache;
use crate::tasks::Tool;
use crate::tasks::add::Slot;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Command {
    /// The problem's folder, which is made if it is missing [default: the current one]
    dir: Option<PathBuf>,
    /// The case's name, such as big or edge/zero [default: the next number]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    args: AddArgs,
}

impl Command {
    pub fn run(&self, cache: &Cache) -> Result<Status> {
        let dir = self.dir.as_deref();
        let problem = Problem::open_or_new(&folder(dir, None)?)?;
        let subject = Subject::new(problem, cache, invocation(dir, &["FILE".into()]));
        self.args.run(&subject, self.name.as_deref())
    }
}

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
    /// Adds a case, under the next number if it has no `name`. What no flag or
    /// reference gives is read from standard input.
    pub fn run(&self, subject: &Subject, name: Option<&str>) -> Result<Status> {
        let slot = match name {
            Some(name) => Slot::named(&subject.problem, name, self.force)?,
            None => Slot::next(&subject.problem)?,
        };
        // Everything is read before any temporary folder exists, so that Ctrl-C ends a read at once.
        let (input, answer) = (self.input()?, self.answer(subject)?);
        let scratch = Scratch::new()?;
        let input = input.at(scratch.path().join("input"))?;
        let case = match answer {
            Answer::Given(given) => {
                let expected = given.at(scratch.path().join("expected"))?;
                slot.save(&input, &expected, &terminal::progress)?
            }
            Answer::Reference(reference) => {
                slot.save_answered(&input, &reference, &terminal::progress)?
            }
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
