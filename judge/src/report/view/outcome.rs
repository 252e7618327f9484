//! The words for how a case ended.

use crate::judge::Outcome;
use crate::model::Points;
use crate::report::terminal::{escape, excerpt, indented};
use crate::report::words;
use stars_base::units::{Bytes, MB};
use stars_run::{Ending, Limit};

const FLUSH: &str =
    "  The usual cause is a missing flush after printing, in the program or in the interactor:
  flush=True in Python, std::endl or fflush(stdout) in C and C++, and the writer's flush elsewhere.
";

const CHECKER_LINES: usize = 8;

pub fn ran_out_of_cpu(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Stopped(Ending::Exceeded(Limit::Cpu), _))
}

/// Why a case got its verdict, in one escaped line.
pub fn reason(outcome: &Outcome) -> Option<String> {
    match outcome {
        Outcome::Stopped(ending, limits) => Some(words::ending(*ending, limits)),
        Outcome::Crashed(crash) => {
            let place = crash
                .location
                .as_ref()
                .map(|place| format!("line {}: ", place.line));
            Some(place.unwrap_or_default() + &escape(words::crash(crash)))
        }
        Outcome::StaticData { size, limit } => Some(format!(
            "has {:.1} MB of static data, over the limit of {}",
            *size as f64 / MB as f64,
            Bytes(*limit)
        )),
        Outcome::CalledSystem => Some("called `system`, which Baekjoon forbids".into()),
        Outcome::OutOfHeap => Some("ran out of memory: OutOfMemoryError".into()),
        Outcome::Compared(mismatch) => {
            mismatch.map(|m| format!("line {}, column {}", m.expected.line, m.expected.column))
        }
        Outcome::Deadlock => Some("waited for the interactor, which waited for it".into()),
        Outcome::Checked(.., message) => message.lines().next().map(escape),
        Outcome::Partial(_, fraction, _) => Some(format!(
            "earned {}% of the case's points",
            Points(100.0 * fraction)
        )),
        Outcome::GivenUp => Some("was stopped unfinished".into()),
        Outcome::Unchecked => None,
    }
}

/// What happened, in escaped lines, to follow "WA, wrong answer on CASE: ".
pub fn headline(outcome: &Outcome) -> String {
    let reason = reason(outcome).unwrap_or_default();
    match outcome {
        Outcome::Stopped(..)
        | Outcome::StaticData { .. }
        | Outcome::OutOfHeap
        | Outcome::CalledSystem => {
            format!("the program {reason}\n")
        }
        Outcome::Crashed(crash) => escape(words::crash(crash)) + "\n",
        Outcome::Compared(_) | Outcome::GivenUp | Outcome::Unchecked => reason + "\n",
        Outcome::Deadlock => format!("both sides wait for the other\n{FLUSH}"),
        Outcome::Partial(_, _, message) => {
            let lines = excerpt(message.as_bytes(), CHECKER_LINES)
                .into_iter()
                .filter(|line| !line.is_empty());
            format!("the output {reason}\n{}", indented(lines))
        }
        Outcome::Checked(role, _, message) if message.is_empty() => {
            format!("the {role} gave no message\n")
        }
        Outcome::Checked(role, _, message) => {
            let lines = excerpt(message.as_bytes(), CHECKER_LINES);
            format!("the {role} says\n{}", indented(lines))
        }
    }
}
