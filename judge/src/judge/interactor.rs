//! Programs that talk to a solution while it runs, and the order of verdicts when both go wrong.

use super::protocol::{Hearing, Reply};
use super::{Context, Outcome, checker};
use crate::build::Program;
use crate::cases::Case;
use crate::model::{Fault, Protocol, Role, Sourced, Verdict};
use crate::problem::Tool;
use anyhow::{Result, bail, ensure};
use stars_run::{Dialogue, Ending, Launch, Limits, Party, Runner};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub struct Interactor {
    tool: Tool,
    program: Program,
}

impl Interactor {
    pub fn build(context: &Context, tool: &Sourced<Tool>) -> Result<Self> {
        let source = &tool.value.source;
        ensure!(
            source.exists(),
            "the problem is interactive, and its interactor {} does not exist: write \
             it, or try your program by hand with `stars-judge run`",
            source.display()
        );
        Ok(Self {
            program: context.build_judging_tool("interactor", tool)?,
            tool: tool.value.clone(),
        })
    }

    pub fn fingerprint(&self) -> Result<String> {
        self.program.fingerprint()
    }

    /// The outcome is `Unchecked` where all went well, and what the interactor wrote to `output` is still to be checked.
    /// If it wrote nothing, that file is made empty.
    pub fn talk(
        &self,
        runner: &mut Runner,
        solution: &Launch,
        limits: Limits,
        case: &Case,
        output: &Path,
    ) -> Result<(Dialogue, Outcome)> {
        let own_limits = Limits::for_tool(self.tool.time(limits.cpu));
        let family = self.program.language.map(|language| language.family);
        let _ = fs::remove_file(output);
        let (dialogue, reply) = runner.with_partner(|runner, partner| {
            let (args, feedback) = self.prepare(partner, case, output)?;
            let launch = self
                .program
                .launch
                .writing_in(&[&feedback, &output.with_file_name("")]);
            let hearing = Hearing {
                protocol: self.tool.protocol(),
                family,
                limits: own_limits,
                full_marks: self.tool.full_marks(&case.name),
                feedback: &feedback,
                log: "",
            };
            let dialogue = stars_run::converse(
                Party {
                    runner,
                    launch: solution,
                    args: &[],
                    limits,
                },
                Party {
                    runner: partner,
                    launch: &launch,
                    args: &args,
                    limits: own_limits,
                },
                |run| Reply::read(&hearing, run).passes(),
            )?;
            let reply = dialogue
                .interactor
                .as_ref()
                .map(|run| Reply::read(&hearing, run));
            Ok((dialogue, reply))
        })?;
        self.program.ensure_present()?;
        let fraction = reply.as_ref().map_or(0.0, |reply| reply.fraction);
        let ending = dialogue.solution.ending;
        let outcome = match reply.map(
            |Reply {
                 decision, message, ..
             }| (decision, self.program.translate(&message)),
        ) {
            Some((Err(trouble), message)) => bail!(Fault::Checker {
                role: Role::Interactor,
                source: self.tool.source.clone(),
                case: case.name.clone(),
                trouble,
                message,
                output: None,
            }),
            Some((Ok(verdict), message))
                if !matches!(verdict, Verdict::Accepted | Verdict::PartialCredit) =>
            {
                Outcome::Checked(Role::Interactor, verdict, message)
            }
            _ if dialogue.is_deadlock => Outcome::Deadlock,
            Some((Ok(Verdict::PartialCredit), message)) if ending == Ending::Exited(0) => {
                Outcome::Partial(Role::Interactor, fraction, message)
            }
            Some(_) if ending == Ending::Exited(0) && output.exists() => Outcome::Unchecked,
            Some((_, message)) if ending == Ending::Exited(0) => {
                Outcome::Checked(Role::Interactor, Verdict::Accepted, message)
            }
            _ => Outcome::Stopped(ending, limits),
        };
        File::options().create(true).append(true).open(output)?;
        Ok((dialogue, outcome))
    }

    /// Writes the interactor's files, and returns its arguments and its feedback folder.
    fn prepare(
        &self,
        runner: &Runner,
        case: &Case,
        output: &Path,
    ) -> Result<(Vec<OsString>, PathBuf)> {
        let [input, answer, feedback] = checker::lay_out(runner, case, self.tool.protocol())?;
        let mut args: Vec<OsString> = match self.tool.protocol() {
            Protocol::Kattis => vec![input.into(), answer.into(), (&feedback).into()],
            Protocol::Testlib | Protocol::Boj => vec![input.into(), output.into(), answer.into()],
        };
        args.extend(self.tool.arguments(&case.name));
        Ok((args, feedback))
    }
}
