//! Verdicts, and how a run ended.

use crate::model::Verdict;
use stars_base::units::{Bytes, Seconds};
use stars_run::{Ending, Limit, Limits};

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::Ran => "not checked",
        Verdict::PartialCredit => "partly correct",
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
        Ending::Faulted(code) => format!("was ended by exception 0x{code:08X}{}", exception(code)),
        Ending::Exceeded(Limit::Cpu) => format!("ran out of CPU time ({})", Seconds(limits.cpu)),
        Ending::Exceeded(Limit::Wall) => {
            let limit = Seconds(limits.wall);
            format!("ran out of wall time ({limit}) while asleep or waiting")
        }
        Ending::Exceeded(Limit::Memory) => {
            format!("used more than {} of memory", Bytes(limits.memory))
        }
        Ending::Exceeded(Limit::Output) if limits.counts_stderr => {
            format!(
                "wrote more than {}, counting standard error",
                Bytes(limits.output)
            )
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

fn exception(code: u32) -> &'static str {
    match code {
        0xC000_0005 => ": an access violation, such as an index out of range or a null pointer",
        0xC000_00FD => ": a stack overflow",
        0xC000_0094 => ": a division by zero",
        0xC000_0095 => ": an integer overflow",
        0xC000_001D | 0x8000_0003 => ": an illegal instruction, often from a missing return",
        0xC000_0409 | 0x4000_0015 => {
            ": an abort, such as a failed assertion or an uncaught exception"
        }
        0xC000_0374 => ": a damaged heap, such as after an index out of range",
        0xC000_0017 => ": too little memory",
        0xC000_0135 | 0xC000_0139 | 0xC000_007B => {
            ": a DLL that it needs is missing, or is the wrong one"
        }
        _ => "",
    }
}
