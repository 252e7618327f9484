//! Verdicts, and how a run ended.

use crate::model::{Ending, Limit, Limits, Verdict};
use crate::units::{Bytes, Seconds};

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::WrongAnswer => "wrong answer",
        Verdict::PresentationError => "presentation error",
        Verdict::TimeLimitExceeded => "time limit exceeded",
        Verdict::MemoryLimitExceeded => "memory limit exceeded",
        Verdict::OutputLimitExceeded => "output limit exceeded",
        Verdict::RuntimeError => "runtime error",
        Verdict::CompileError => "compile error",
    }
}

/// Completes the sentence "The program ...".
pub fn ending(ending: Ending, limits: &Limits) -> String {
    match ending {
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Signalled(number) => format!("was ended by {}", signal(number)),
        Ending::Exceeded(Limit::Cpu) => format!("ran out of CPU time ({})", Seconds(limits.cpu)),
        Ending::Exceeded(Limit::Wall) => {
            let limit = Seconds(limits.wall);
            format!("ran out of wall time ({limit}) while asleep or waiting")
        }
        Ending::Exceeded(Limit::Memory) => {
            format!("used more than {} of memory", Bytes(limits.memory))
        }
        Ending::Exceeded(Limit::Output) => format!("wrote more than {}", Bytes(limits.output)),
    }
}

fn signal(number: i32) -> String {
    let name = signal_hook::low_level::signal_name(number).unwrap_or("unnamed");
    let meaning = match name {
        "SIGSEGV" => ": a segmentation fault, such as an index out of range",
        "SIGABRT" => ": an abort, such as a failed assertion or an uncaught exception",
        "SIGFPE" => ": an arithmetic fault, such as a division by zero",
        "SIGBUS" => ": a bad memory access",
        "SIGILL" | "SIGTRAP" => ": an illegal instruction, often from a missing return",
        _ => "",
    };
    format!("signal {number} ({name}){meaning}")
}
