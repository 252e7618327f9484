//! Programs that decide whether an output is right, for problems with many answers.

use crate::build::{Builder, Program};
use crate::cases::{Case, reader};
use crate::model::{CheckerTrouble, Ending, Fault, Limits, Protocol, Verdict};
use crate::run::Runner;
use anyhow::{Result, bail};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A checker gets this long, or the solution's own CPU time if that is more.
const TIME: Duration = Duration::from_secs(10);

const MESSAGE_KEPT: usize = 4096;

impl Protocol {
    fn verdict(self, ending: Ending) -> Option<Verdict> {
        let Ending::Exited(status) = ending else {
            return None;
        };
        match (self, status) {
            (Self::Testlib, 0) | (Self::Kattis, 42) => Some(Verdict::Accepted),
            (Self::Testlib, 1) | (Self::Kattis, 43) => Some(Verdict::WrongAnswer),
            (Self::Testlib, 2 | 4 | 8) => Some(Verdict::PresentationError),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Checker {
    source: PathBuf,
    program: Program,
    protocol: Protocol,
}

impl Checker {
    pub fn build(source: PathBuf, protocol: Protocol, builder: &Builder) -> Result<Self> {
        let program = builder.build_tool("checker", &source)?;
        Ok(Self {
            source,
            program,
            protocol,
        })
    }

    /// The verdict on `output`, and the checker's message.
    pub fn check(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &Path,
        solution_time: Duration,
    ) -> Result<(Verdict, String)> {
        let (input, answer) = (runner.file(".input"), runner.file(".answer"));
        // Copied again, since the solution may have written to its own copy.
        reader::copy_clean(&case.input, &input)?;
        reader::copy_clean(&case.expected, &answer)?;
        let (log, feedback) = (runner.file(".log"), runner.file(".feedback/"));
        let limits = Limits::for_tool(TIME.max(solution_time));
        let (args, stdin) = match self.protocol {
            Protocol::Testlib => ([&input, output, &answer], None),
            Protocol::Kattis => {
                let _ = fs::remove_dir_all(&feedback);
                fs::create_dir(&feedback)?;
                ([&input, answer.as_path(), &feedback], Some(output))
            }
        };
        let run = self
            .program
            .run(runner, &args.map(Into::into), stdin, &log, limits)?;

        let mut message = Vec::new();
        if let Ok(file) = File::open(feedback.join("judgemessage.txt")) {
            file.take(MESSAGE_KEPT as u64).read_to_end(&mut message)?;
        }
        message.extend(run.stderr.bytes());
        let message = String::from_utf8_lossy(&message).trim().to_owned();
        // After an uncaught error a runtime exits with 1, or with 0 if it was in a thread: both are verdicts.
        let language = self.program.language;
        let crashed = language.is_some_and(|language| language.family.reports_crash(&message));
        let trouble = match (self.protocol.verdict(run.ending), run.ending) {
            _ if crashed => CheckerTrouble::Crashed,
            (Some(verdict), _) => return Ok((verdict, message)),
            (None, Ending::Exited(status)) => CheckerTrouble::Status(status, self.protocol),
            (None, other) => CheckerTrouble::Stopped(other, limits),
        };
        bail!(Fault::Checker {
            source: self.source.clone(),
            case: case.name.clone(),
            trouble,
            message
        })
    }
}
