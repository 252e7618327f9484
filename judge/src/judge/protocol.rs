//! What a checker's ending means in each protocol.

use crate::language::Family;
use crate::model::{CheckerTrouble, Protocol, SLACK, Verdict};
use signal_hook::consts::SIGABRT;
use stars_base::text;
use stars_run::{Ending, Limits, Run};
use std::path::Path;

pub const MESSAGE_KEPT: u64 = 4096;

pub struct Reply {
    pub decision: Result<Verdict, CheckerTrouble>,
    pub message: String,
    /// How much of the case's points a PC is worth.
    pub fraction: f64,
}

/// What a checker was called with, and what it wrote elsewhere than to standard error.
pub struct Hearing<'a> {
    pub protocol: Protocol,
    pub family: Option<Family>,
    pub limits: Limits,
    /// The points from it that are full marks on this case. Without those, its points do not count.
    pub full_marks: Option<f64>,
    /// The folder that only Kattis's write in.
    pub feedback: &'a Path,
    /// What it printed.
    pub log: &'a str,
}

/// The exit status of testlib's `quitp`.
const HAS_POINTS: Ending = Ending::Exited(7);

impl Hearing<'_> {
    /// The fraction of the case's points that an output which was not rejected has earned in this `run`.
    fn fraction(&self, run: &Run) -> Result<f64, CheckerTrouble> {
        let Some(full_marks) = self.full_marks else {
            return Ok(1.0);
        };
        let file = |name| {
            Some(self.feedback.join(name))
                .filter(|file| file.is_file())
                .map(|file| text::head(&file, 100))
        };
        let (given, most) = if run.ending == HAS_POINTS {
            let mut lines = run.stderr.lines().chain(self.log.lines());
            let given =
                lines.find_map(|line| line.strip_prefix("points ")?.split_whitespace().next());
            (given.unwrap_or_default().into(), full_marks)
        } else if let Some(multiplier) = file("score_multiplier.txt") {
            (multiplier, 1.0)
        } else if let Some(score) = file("score.txt") {
            (score, full_marks)
        } else {
            return Ok(1.0);
        };
        let fraction = given.trim().parse::<f64>().ok().map(|points| points / most);
        let fraction = fraction.filter(|fraction| (0.0..1.0 + SLACK).contains(fraction));
        fraction
            .map(f64::abs)
            .ok_or(CheckerTrouble::Points(given.trim().into(), most))
    }
}

impl Reply {
    pub fn read(hearing: &Hearing, run: &Run) -> Self {
        let Hearing {
            protocol,
            family,
            limits,
            ..
        } = *hearing;
        let assertion = failed_assertion(&run.stderr).filter(|_| protocol == Protocol::Boj);
        // After an uncaught error a runtime exits with 1, or with 0 if it was in a thread: both are verdicts.
        let crashed = family.is_some_and(|family| family.reports_crash(&run.stderr));
        let is_partial = run
            .stderr
            .lines()
            .any(|line| line.starts_with("partially correct ("));
        let mut decision = match (verdict(protocol, run.ending), run.ending) {
            _ if assertion.is_some() => Ok(Verdict::WrongAnswer),
            _ if crashed => Err(CheckerTrouble::Crashed),
            _ if is_partial => Err(CheckerTrouble::UnknownScale),
            (Some(verdict), _) => Ok(verdict),
            (None, Ending::Exited(status)) => Err(CheckerTrouble::Status(status, protocol)),
            (None, other) => Err(CheckerTrouble::Stopped(other, limits)),
        };
        let mut fraction = 1.0;
        if matches!(decision, Ok(Verdict::Accepted)) {
            match hearing.fraction(run) {
                Ok(part) if part < 1.0 - SLACK => {
                    (decision, fraction) = (Ok(Verdict::PartialCredit), part)
                }
                Ok(_) => {}
                Err(trouble) => decision = Err(trouble),
            }
        }
        let said = [
            text::head(&hearing.feedback.join("judgemessage.txt"), MESSAGE_KEPT),
            hearing.log.into(),
        ];
        let stderr = assertion.as_ref().unwrap_or(&run.stderr);
        let parts = said.iter().chain([stderr]).map(|part| part.trim());
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        Self {
            decision,
            message: parts.join("\n"),
            fraction,
        }
    }

    pub fn accepts(&self) -> bool {
        matches!(self.decision, Ok(Verdict::Accepted))
    }

    /// Whether the output is right, for all of the points or some.
    pub fn passes(&self) -> bool {
        matches!(
            self.decision,
            Ok(Verdict::Accepted | Verdict::PartialCredit)
        )
    }

    /// Whether the checker refused the output, by a verdict or by crashing on it.
    pub fn rejects(&self) -> bool {
        !self.accepts() && matches!(self.decision, Ok(_) | Err(CheckerTrouble::Crashed))
    }
}

fn verdict(protocol: Protocol, ending: Ending) -> Option<Verdict> {
    use Ending::{Exited, Signalled};
    use Protocol::{Boj, Kattis, Testlib};
    match (protocol, ending) {
        (Testlib | Boj, Exited(0)) | (Testlib, HAS_POINTS) | (Kattis, Exited(42)) => {
            Some(Verdict::Accepted)
        }
        (Testlib | Boj, Exited(1)) | (Kattis, Exited(43)) | (Boj, Signalled(SIGABRT)) => {
            Some(Verdict::WrongAnswer)
        }
        // These are how the two C libraries of Windows end a program that calls `abort`.
        (Boj, Exited(3) | Ending::Faulted(0xC000_0409)) if cfg!(windows) => {
            Some(Verdict::WrongAnswer)
        }
        (Testlib, Exited(2 | 4 | 8)) => Some(Verdict::PresentationError),
        _ => None,
    }
}

/// Python's `AssertionError`, with the `assert` that raised it and without the rest of the trace.
fn failed_assertion(stderr: &str) -> Option<String> {
    let mut lines = stderr.lines().rev().map(str::trim);
    let error = lines.find(|line| line.starts_with("AssertionError"))?;
    let statement = lines.find(|line| line.starts_with("assert"));
    Some(format!("{error}\n{}", statement.unwrap_or_default()))
}

/// The protocol that has the output and the answer the other way round.
pub fn mirror(protocol: Protocol) -> Option<Protocol> {
    match protocol {
        Protocol::Testlib => Some(Protocol::Boj),
        Protocol::Boj => Some(Protocol::Testlib),
        Protocol::Kattis => None,
    }
}
