//! What is gathered about a failing case so that a person can see what went wrong.

pub mod calls;
pub mod case_lint;
mod cause;
mod mistake;
mod near_miss;
mod picture;
mod round;
pub mod samples;
mod window;

pub use cause::{Cause, Spaces};
pub use near_miss::numbers_agree;
pub use picture::expects_picture;
pub use round::WrongRound;
pub use window::{Window, WindowLine};

use crate::build::Program;
use crate::cases::{Case, reader};
use crate::compare::{Comparison, Mismatch};
use crate::model::Crash;
use crate::problem::Spec;
use stars_run::{Run, Speaker, Transcript};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// How much of the start of a file is shown, or searched for a prompt.
const HEAD: u64 = 1024;

const LINES_EXCHANGED: usize = 10;

/// All that is known of a failed run.
pub struct FailedRun<'a> {
    pub spec: &'a Spec,
    pub program: &'a Program,
    pub case: &'a Case,
    pub run: &'a Run,
    pub output: &'a Path,
    pub crash: Option<&'a Crash>,
    /// Where the comparison failed.
    pub mismatch: Option<Mismatch>,
    /// Whether it was a checker that refused the output.
    pub is_refused_by_checker: bool,
    pub transcript: Option<&'a Transcript>,
}

/// What a report shows about one failing case.
pub struct Evidence {
    pub case: Case,
    pub input: Head,
    /// The part of the input that the first wrong line answers.
    pub round: Option<WrongRound>,
    /// The output that a checker refused.
    pub output: Option<Head>,
    /// The end of the program's standard error, without any report of a crash.
    pub stderr: String,
    pub stderr_was_cut: bool,
    pub cause: Option<Cause>,
    /// A crash that did not decide the verdict, such as one in a second thread.
    pub side_crash: Option<Crash>,
    pub exchanges: Option<Exchanges>,
    /// The expected output and the actual one, round the mismatch.
    pub windows: Option<[Window; 2]>,
}

/// The end of a dialogue.
pub struct Exchanges {
    pub lines: Vec<(Speaker, Vec<u8>)>,
    pub is_whole: bool,
}

impl Exchanges {
    fn of(transcript: &Transcript) -> Self {
        let mut earlier = transcript.lines();
        let lines = earlier.split_off(earlier.len().saturating_sub(LINES_EXCHANGED));
        Self {
            lines,
            is_whole: earlier.is_empty() && transcript.dropped() == 0,
        }
    }
}

/// The start of a file.
pub struct Head {
    pub bytes: Vec<u8>,
    pub is_whole: bool,
}

impl Head {
    pub fn read(mut file: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        (&mut file).take(HEAD).read_to_end(&mut bytes)?;
        let is_whole = file.read(&mut [0])? == 0;
        Ok(Self { bytes, is_whole })
    }
}

impl Evidence {
    pub fn gather(failure: &FailedRun) -> io::Result<Self> {
        let FailedRun { case, run, .. } = *failure;
        let mut evidence = Self {
            case: case.clone(),
            input: Head::read(reader::open(&case.input)?)?,
            round: None,
            output: None,
            stderr: run.stderr.clone(),
            stderr_was_cut: run.stderr_was_cut,
            cause: mistake::find(failure)?,
            windows: None,
            side_crash: None,
            exchanges: failure.transcript.map(Exchanges::of),
        };
        if failure.is_refused_by_checker {
            evidence.output = Some(Head::read(File::open(failure.output)?)?);
        }
        if let Some((comparisons, mismatch)) =
            failure.spec.decider.comparisons().zip(failure.mismatch)
        {
            evidence.look_at_outputs(failure, comparisons.value.of(&case.name), mismatch)?;
            if let Some(shape) = &failure.spec.shape {
                evidence.round = round::find(shape, case, mismatch.expected.line)?;
            }
        }
        Ok(evidence)
    }

    /// Cuts a window out of each output, and looks for a cause in them if none is known yet.
    fn look_at_outputs(
        &mut self,
        failure: &FailedRun,
        comparison: Comparison,
        mismatch: Mismatch,
    ) -> io::Result<()> {
        let actual_at =
            |place| Window::read(&mut comparison.view(File::open(failure.output)?), place);
        let expected_at = |place| Window::read(&mut reader::open(&failure.case.expected)?, place);
        let mut expected = expected_at(mismatch.expected)?;
        let mut actual = actual_at(mismatch.actual)?;
        // A crash already explains why the output is wrong.
        if self.cause.is_none() && failure.crash.is_none() {
            let near_miss = near_miss::find(failure, comparison, [expected.word(), actual.word()])?;
            self.cause = near_miss.or(cause::in_content(failure.run, mismatch, &expected, &actual));
        }
        if self.cause.is_none() {
            if near_miss::is_trimmed_picture(failure, &expected, &actual)? {
                self.cause = Some(Cause::ExpectedTrimmed);
            }
            // A line end can match a space, so the two places may be on different lines.
            let alongside = if mismatch.actual.line == mismatch.expected.line {
                &actual
            } else {
                &actual_at(mismatch.expected)?
            };
            if let Some((cause, place)) =
                cause::in_layout(comparison.mode, mismatch, &expected, alongside)
            {
                self.cause.get_or_insert(cause);
                (expected, actual) = (expected_at(place)?, actual_at(place)?);
            }
        }
        self.windows = Some([expected, actual]);
        Ok(())
    }
}
