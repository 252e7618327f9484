//! Programs that decide whether an output is right, for problems with many answers.

use super::protocol::{self, Hearing, MESSAGE_KEPT, Reply};
use super::tools::Deciders;
use super::{Context, Outcome};
use crate::build::Program;
use crate::cases::{Case, reader};
use crate::compare::Mode;
use crate::model::{CheckerTrouble, Fault, Protocol, Refusal, Role, Sourced, Verdict};
use crate::problem::Tool;
use anyhow::ensure;
use anyhow::{Result, bail};
use stars_base::text;
use stars_run::{Limits, Runner};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// An output that is wrong in any problem.
const NONSENSE: &str = "nonsense -918273645546372819 ?! zq7\n";

pub struct Checker {
    tool: Tool,
    program: Program,
    /// The milliseconds of its longest run so far.
    longest: AtomicU64,
    /// Whether it has refused a wrong output on a case without an answer, and on one with an answer.
    is_trusted: [AtomicBool; 2],
}

/// Fails if the checker accepts wrong outputs too, on cases where it has `accepted` a solution's.
pub fn test_checker(context: &Context, accepted: &[&Case]) -> Result<()> {
    // After an interactor, a checker may well accept anything.
    let Deciders {
        checker: Some(checker),
        interactor: None,
    } = context.deciders()?
    else {
        return Ok(());
    };
    // One that reads the answer may accept anything only where that is empty.
    for (has_answer, is_trusted) in [false, true].into_iter().zip(&checker.is_trusted) {
        let cases = Vec::from_iter(
            accepted
                .iter()
                .filter(|case| case.has_answer() == has_answer),
        );
        if let (Some(first), Some(last), false) =
            (cases.first(), cases.last(), is_trusted.load(Relaxed))
        {
            let source = context.problem.shown(&checker.tool.source);
            ensure!(
                !checker.accepts_nonsense(first, last)?,
                Refusal::CheckerAcceptsNonsense {
                    checker: source,
                    lacking: (!has_answer).then(|| first.expected.clone())
                }
            );
            is_trusted.store(true, Relaxed);
        }
    }
    Ok(())
}

impl Checker {
    pub fn build(context: &Context, tool: &Sourced<Tool>) -> Result<Self> {
        Ok(Self {
            program: context.build_judging_tool("checker", tool)?,
            tool: tool.value.clone(),
            longest: AtomicU64::new(0),
            is_trusted: Default::default(),
        })
    }

    /// What the checker makes of `output`.
    pub fn check(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &Path,
        solution_time: Duration,
    ) -> Result<Outcome> {
        let time = self.tool.time(solution_time);
        let Reply {
            decision,
            message,
            fraction,
        } = self.ask(runner, self.tool.protocol(), case, output, time)?;
        match decision {
            Ok(Verdict::PartialCredit) => Ok(Outcome::Partial(Role::Checker, fraction, message)),
            Ok(verdict) => Ok(Outcome::Checked(Role::Checker, verdict, message)),
            Err(CheckerTrouble::Crashed) if self.rejects_by_crashing(runner, case, time)? => Ok(
                Outcome::Checked(Role::Checker, Verdict::WrongAnswer, message),
            ),
            Err(trouble) => bail!(Fault::Checker {
                role: Role::Checker,
                source: self.tool.source.clone(),
                case: case.name.clone(),
                trouble,
                message,
                output: Some(text::head(output, MESSAGE_KEPT)),
            }),
        }
    }

    /// Whether a crash of the checker, such as that of `int("x")`, means WA. It does on Baekjoon,
    /// and here too if the checker shows that it works by accepting the expected output.
    fn rejects_by_crashing(
        &self,
        runner: &mut Runner,
        case: &Case,
        time: Duration,
    ) -> Result<bool> {
        if self.tool.protocol() != Protocol::Boj {
            return Ok(false);
        }
        let right = runner.file(".trial");
        reader::copy_clean(&case.expected, &right)?;
        Ok(self
            .ask(runner, self.tool.protocol(), case, &right, time)?
            .accepts())
    }

    fn accepts_nonsense(&self, first: &Case, last: &Case) -> Result<bool> {
        let mut runner = Runner::new()?;
        let output = runner.file(".trial");
        let first = &first.or_empty(runner.file(".empty"))?;
        let last = &last.or_empty(runner.file(".empty"))?;
        let called = self.tool.protocol();
        let mut ask = |protocol, case: &Case, decoy: &str| {
            fs::write(&output, decoy)?;
            self.ask(&mut runner, protocol, case, &output, self.short_time())
        };
        // Two cases are tried, since one may happen to accept any output.
        let mut accepts = |decoy| -> Result<bool> {
            Ok(ask(called, first, decoy)?.accepts() && ask(called, last, decoy)?.accepts())
        };
        if !accepts(NONSENSE)? {
            // Where nothing is expected, an empty output is right.
            return Ok(reader::size_hint(&first.expected) > 1 && accepts("")?);
        }
        if let Some(meant) = protocol::mirror(called).filter(|_| first.has_answer())
            && ask(meant, first, NONSENSE)?.rejects()
        {
            bail!(Fault::WrongProtocol {
                source: self.tool.source.clone(),
                called,
                meant
            });
        }
        Ok(true)
    }

    /// Where the protocol is only assumed, whether an `output` that was accepted fails in Baekjoon's order.
    ///
    /// A checker that is called in the wrong order checks the answer in place of the output.
    /// That only shows if the two differ.
    pub fn minds_order(&self, runner: &mut Runner, case: &Case, output: &Path) -> Result<bool> {
        let uses_testlib = self
            .program
            .source()
            .is_some_and(|source| source.text.contains("testlib"));
        if self.tool.protocol.is_some() || uses_testlib || !case.has_answer() {
            return Ok(false);
        }
        Ok(!case.accepts(output, Mode::Tokens.strictly())?
            && !self
                .ask(runner, Protocol::Boj, case, output, self.short_time())?
                .accepts())
    }

    /// The time for a trial. A checker may loop for ever on a word where it wants a number.
    fn short_time(&self) -> Duration {
        Duration::from_millis(2000 + 3 * self.longest.load(Relaxed))
    }

    fn ask(
        &self,
        runner: &mut Runner,
        protocol: Protocol,
        case: &Case,
        output: &Path,
        time: Duration,
    ) -> Result<Reply> {
        let [input, answer, feedback] = lay_out(runner, case, protocol)?;
        let log = runner.file(".log");
        let trimmed = [".trimmed-output", ".trimmed-answer"].map(|name| runner.file(name));
        let (output, answer) = if self.tool.gets_trimmed_outputs {
            copy_trimmed(output, &trimmed[0])?;
            copy_trimmed(&answer, &trimmed[1])?;
            (trimmed[0].as_path(), trimmed[1].clone())
        } else {
            (output, answer)
        };
        let (args, stdin) = match protocol {
            Protocol::Testlib => ([&input, output, &answer], None),
            Protocol::Boj => ([&input, answer.as_path(), output], None),
            Protocol::Kattis => ([&input, answer.as_path(), &feedback], Some(output)),
        };
        let mut args = Vec::from(args.map(OsString::from));
        args.extend(self.tool.arguments(&case.name));
        let limits = Limits::for_tool(time);
        let launch = self.program.launch.writing_in(&[&feedback]);
        let run = runner.run(&launch, &args, stdin, &log, limits);
        self.program.ensure_present()?;
        let mut run = run?;
        run.stderr = self.program.translate(&run.stderr);
        self.longest
            .fetch_max(run.usage.wall.as_millis() as u64, Relaxed);
        let hearing = Hearing {
            protocol,
            family: self.program.language.map(|language| language.family),
            limits,
            full_marks: self.tool.full_marks(&case.name),
            feedback: &feedback,
            log: &text::head(&log, MESSAGE_KEPT),
        };
        Ok(Reply::read(&hearing, &run))
    }
}

/// What a checker or an interactor is given: the input, the answer, and a folder that only Kattis's get.
pub fn lay_out(runner: &Runner, case: &Case, protocol: Protocol) -> Result<[PathBuf; 3]> {
    // Kattis wants the folder's name to end in a slash.
    let [input, answer, feedback] =
        [".input", ".answer", ".feedback/"].map(|name| runner.file(name));
    // Copied again, since the solution may have written to its own copy.
    reader::copy_clean(&case.input, &input)?;
    reader::copy_clean(&case.expected, &answer)?;
    let _ = fs::remove_dir_all(&feedback);
    if protocol == Protocol::Kattis {
        fs::create_dir(&feedback)?;
    }
    Ok([input, answer, feedback])
}

/// Copies an output without the spaces that end its lines, and without the line ends at its own end.
fn copy_trimmed(output: &Path, copy: &Path) -> io::Result<()> {
    let mut copy = BufWriter::new(File::create(copy)?);
    // These are held back until something follows them.
    let mut line_ends = 0;
    let mut spaces = Vec::new();
    for byte in BufReader::new(File::open(output)?).bytes() {
        match byte? {
            b'\n' => {
                line_ends += 1;
                spaces.clear();
            }
            space @ (b' ' | b'\t' | b'\r') => spaces.push(space),
            other => {
                for _ in 0..std::mem::take(&mut line_ends) {
                    copy.write_all(b"\n")?;
                }
                spaces.push(other);
                copy.write_all(&spaces)?;
                spaces.clear();
            }
        }
    }
    copy.flush()
}
