//! Errors that carry evidence. They are the judge's failures, never a solution's.

use serde::Deserialize;
use stars_run::{Ending, Limits};
use std::path::PathBuf;

#[derive(Debug)]
pub enum Fault {
    /// These patterns pick none of a problem's cases.
    NoCaseMatches(Vec<String>),
    /// A reference or a generator did not exit with status 0.
    Tool {
        ending: Ending,
        limits: Limits,
        stderr: String,
    },
    /// This language needs a program that is not on `PATH`.
    NotInstalled {
        language: String,
        tool: String,
        /// Debian's name for what has it, where that helps.
        package: Option<String>,
    },
    /// What builds or runs this language fails for a reason that is not the source's.
    Toolchain { language: String, message: String },
    /// A compiler ended without building `source` or refusing it, as when it is short of memory.
    Compiler {
        source: PathBuf,
        ending: Ending,
        limits: Limits,
        message: String,
    },
    /// A checker accepts nonsense as it is `called`, but not in the protocol that it was `meant` for.
    WrongProtocol {
        source: PathBuf,
        called: Protocol,
        meant: Protocol,
    },
    /// A checker or an interactor gave no verdict.
    Checker {
        role: Role,
        source: PathBuf,
        case: String,
        trouble: CheckerTrouble,
        message: String,
        /// The start of the output that a checker was given.
        output: Option<String>,
    },
}

impl std::error::Error for Fault {}

/// The problem's programs that give verdicts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
}

#[derive(Debug)]
pub enum CheckerTrouble {
    /// Its runtime reported an uncaught error.
    Crashed,
    /// Its exit status means nothing in its protocol.
    Status(i32, Protocol),
    Stopped(Ending, Limits),
    /// testlib's `_pc(n)`, whose exit status is a score on no known scale.
    UnknownScale,
    /// It gave this text as the points of a case, which is no number from 0 to this one.
    Points(String, f64),
}

/// How a checker is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Boj,
}
