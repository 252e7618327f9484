//! Errors that carry evidence.

use super::ending;
use crate::build::{CompileError, CompileFailure};
use crate::model::{CheckerTrouble, Fault, Note, Protocol, Role};
use crate::report::diagnostic::Diagnostic;
use crate::report::terminal::{excerpt, last_lines, quoted};
use std::fmt;

const OUTPUT_LINES: usize = 8;

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCaseMatches(patterns) => {
                write!(f, "no case matches --case {}", patterns.join(", "))
            }
            Self::Tool {
                ending: how,
                limits,
                stderr,
            } => write!(f, "it {}{}", ending(*how, limits), below(stderr)),
            Self::NotInstalled {
                language,
                tool,
                package,
            } => {
                write!(
                    f,
                    "{language} needs `{tool}`, which is not on PATH: install it"
                )?;
                package
                    .iter()
                    .try_for_each(|package| write!(f, ", as with `apt install {package}`"))
            }
            Self::Toolchain { language, message } => write!(
                f,
                "{language} does not work on this machine, whatever the source:\n{}{}",
                message.trim_end(),
                denial_help(message)
            ),
            Self::Compiler {
                source,
                ending: how,
                limits,
                message,
            } => write!(
                f,
                "the compiler failed before it could tell whether {} compiles. This machine may be short of \
                 memory or disk space, or the source may ask too much of the compiler. It {}{}",
                source.display(),
                ending(*how, limits),
                below(message)
            ),
            Self::WrongProtocol {
                source,
                called,
                meant,
            } => write!(
                f,
                "the checker {} accepts wrong outputs as a {} checker, but not with its \
                 files in the other order: \
                 set checker-protocol = \"{}\" in problem.toml",
                source.display(),
                name(*called),
                name(*meant)
            ),
            Self::Checker {
                role,
                source,
                case,
                trouble,
                message,
                output,
            } => {
                let source = source.display();
                let what = checker_trouble(trouble, *role);
                write!(f, "the {role} {source} failed on case {case}: it {what}")?;
                f.write_str(&below(message))?;
                match output.as_deref() {
                    None => Ok(()),
                    Some("") => f.write_str("\nThe solution had printed nothing."),
                    Some(output) => {
                        let lines = quoted(excerpt(output.as_bytes(), OUTPUT_LINES));
                        write!(f, "\nThe solution had printed:\n{}", lines.trim_end())
                    }
                }
            }
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        })
    }
}

/// The end of what a program printed, on lines of its own.
fn below(printed: &str) -> String {
    let lines = last_lines(printed).into_iter();
    String::from_iter(lines.map(|line| format!("\n{line}"))) + denial_help(printed)
}

fn denial_help(printed: &str) -> &'static str {
    // Python takes a folder that it may not list for an empty one.
    let may_be_denied =
        Note::denial_in(printed).is_some() || printed.contains("ModuleNotFoundError");
    if may_be_denied && stars_run::can_contain() {
        "\nhelp: if containment denied that and you trust the program, give --no-contain"
    } else {
        ""
    }
}

fn checker_trouble(trouble: &CheckerTrouble, role: Role) -> String {
    match trouble {
        CheckerTrouble::Crashed => "crashed".into(),
        CheckerTrouble::Status(status, protocol) => {
            format!(
                "exited with status {status}, but {}",
                statuses(*protocol).replace("checker", &role.to_string())
            )
        }
        CheckerTrouble::UnknownScale => {
            "gave partial credit with _pc, whose scale is not known: use quitp".into()
        }
        CheckerTrouble::Points(given, most) => {
            format!("gave {given:?} as the case's points, which must be a number from 0 to {most}")
        }
        CheckerTrouble::Stopped(how, limits) => ending(*how, limits),
    }
}

fn name(protocol: Protocol) -> String {
    format!("{protocol:?}").to_lowercase()
}

fn statuses(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Testlib => "a testlib checker exits with 0 for AC, 1 for WA, or 2, 4 or 8 for PE",
        Protocol::Boj => {
            "a Baekjoon checker exits with 0 for AC, and with 1 or a failed assertion for WA"
        }
        Protocol::Kattis => "a Kattis checker exits with 42 for AC or 43 for WA",
    }
}

/// What the compiler printed, or what to know instead.
pub fn compiler_message(error: &CompileError) -> String {
    match error.failure {
        CompileFailure::Printed => error.message.clone(),
        CompileFailure::Stopped(how, limits) => {
            format!("the compiler {}\n{}", ending(how, &limits), error.message)
        }
        CompileFailure::TooLong(bytes) => {
            format!("the source has {bytes} bytes, which is more than the online judge takes")
        }
        CompileFailure::TooLargeToLink => {
            "the global and static arrays take over 2 GB, which is too large to link: \
             make them smaller"
                .into()
        }
    }
}

impl CompileError {
    /// The library that is missing, or else the first error.
    pub(crate) fn in_one_line(&self) -> String {
        match self
            .notes
            .iter()
            .find(|note| matches!(note, Note::MissingLibrary { .. }))
        {
            Some(note) => Diagnostic::from(note).to_string(),
            None => format!(
                "it does not compile: {}",
                stars_base::text::first_error(&compiler_message(self)).unwrap_or_default()
            ),
        }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(compiler_message(self).trim_end())?;
        self.notes
            .iter()
            .try_for_each(|note| write!(f, "\nnote: {}", Diagnostic::from(note)))
    }
}
