//! What a checker's ending means in each protocol.

use crate::language::Family;
use crate::model::{CheckerTrouble, Protocol, Verdict};
use signal_hook::consts::SIGABRT;
use stars_run::{Ending, Limits, Run};

pub struct Reply {
    pub decision: Result<Verdict, CheckerTrouble>,
    pub message: String,
}

impl Reply {
    /// `said` is what the checker wrote elsewhere than to standard error.
    pub fn read(
        protocol: Protocol,
        family: Option<Family>,
        run: &Run,
        limits: Limits,
        said: &[String],
    ) -> Self {
        let assertion = failed_assertion(&run.stderr).filter(|_| protocol == Protocol::Boj);
        // After an uncaught error a runtime exits with 1, or with 0 if it was in a thread: both are verdicts.
        let crashed = family.is_some_and(|family| family.reports_crash(&run.stderr));
        let is_partial = run
            .stderr
            .lines()
            .any(|line| line.starts_with("partially correct ("));
        let decision = match (verdict(protocol, run.ending), run.ending) {
            _ if assertion.is_some() => Ok(Verdict::WrongAnswer),
            _ if crashed => Err(CheckerTrouble::Crashed),
            _ if is_partial => Err(CheckerTrouble::PartialCredit),
            (Some(verdict), _) => Ok(verdict),
            (None, Ending::Exited(status)) => Err(CheckerTrouble::Status(status, protocol)),
            (None, other) => Err(CheckerTrouble::Stopped(other, limits)),
        };
        let stderr = assertion.as_ref().unwrap_or(&run.stderr);
        let parts = said.iter().chain([stderr]).map(|part| part.trim());
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        Self {
            decision,
            message: parts.join("\n"),
        }
    }

    pub fn accepts(&self) -> bool {
        matches!(self.decision, Ok(Verdict::Accepted))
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
        (Testlib | Boj, Exited(0)) | (Kattis, Exited(42)) => Some(Verdict::Accepted),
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
