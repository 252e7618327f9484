//! A note, a doubt or a refusal as people and scripts get it: with a code, a message and perhaps help.

use crate::model::Location;
use serde::Serialize;
use stars_base::text::shown_path;
use std::fmt;
use std::path::PathBuf;

/// Its text is not yet escaped. It displays as one line, with the help after the message.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    /// Scripts depend on these, so none is ever renamed. docs/diagnostics.md lists them.
    pub code: &'static str,
    /// Always `info`. Whatever bears on a verdict has changed that verdict.
    severity: &'static str,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    pub location: Option<Location>,
}

pub fn diagnostic(code: &'static str, message: impl Into<String>) -> Diagnostic {
    Diagnostic {
        code,
        severity: "info",
        message: message.into(),
        help: None,
        location: None,
    }
}

impl Diagnostic {
    /// As an error shows it, with its help on a line of its own.
    pub fn as_error(&self) -> String {
        let help = self.help.iter().map(|help| format!("\n  {help}"));
        self.message.clone() + &String::from_iter(help)
    }

    /// Whether it says what a search or the extreme cases tried. That is a part of a report's summary.
    pub fn is_conclusion(&self) -> bool {
        ["searched", "went-up-to"].contains(&self.code)
    }

    /// Whether it says whose the cases are. A report has that in its header and its summary, and not among its notes.
    pub fn is_source_of_cases(&self) -> bool {
        self.code == "community-tests"
    }

    /// Whether it says where the cases come from, of which the header of a community's problem says enough.
    pub fn is_about_origin(&self) -> bool {
        self.is_source_of_cases() || self.code == "included"
    }

    /// Its place and the compiler's own words, if it is a compiler's warning.
    pub fn compiler_warning(&self) -> Option<(&Location, &str)> {
        let location = self
            .location
            .as_ref()
            .filter(|_| self.code == "compiler-warning")?;
        let place = format!("{}:{}: ", location.file, location.line);
        Some((location, self.message.strip_prefix(&place)?))
    }

    pub fn help(self, help: &str) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    pub fn at(self, file: &str, line: usize) -> Self {
        let location = Location {
            file: file.into(),
            line,
            text: String::new(),
        };
        Self {
            location: Some(location),
            ..self
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.help {
            Some(help) => write!(f, "{}: {help}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

pub fn list(files: &[PathBuf]) -> String {
    const MOST: usize = 8;
    let names: Vec<_> = files
        .iter()
        .take(MOST)
        .map(|file| shown_path(file))
        .collect();
    match files.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
