//! What is gathered about a failing case so that a person can see what went wrong.

mod cause;
mod oddity;
mod window;

pub use cause::{Cause, Spaces};
pub use window::{Row, Window};

use crate::cases::{Case, reader};
use crate::compare::{Comparison, Mismatch};
use crate::model::Note;
use crate::run::Run;
use std::fs::File;
use std::io;
use std::path::Path;

#[derive(Debug)]
pub struct Evidence {
    pub case: Case,
    pub stderr: String,
    /// What is odd in the case's own files.
    pub notes: Vec<Note>,
    pub cause: Option<Cause>,
    /// Expected and actual, round the mismatch.
    pub windows: Option<[Window; 2]>,
}

impl Evidence {
    pub fn gather(
        case: &Case,
        run: &Run,
        compared: Option<(Comparison, Mismatch)>,
        output: &Path,
    ) -> io::Result<Self> {
        let mut evidence = Self {
            case: case.clone(),
            stderr: run.stderr.clone(),
            notes: [oddity::find(&case.input)?, oddity::find(&case.expected)?]
                .into_iter()
                .flatten()
                .collect(),
            cause: None,
            windows: None,
        };
        let Some((comparison, mismatch)) = compared else {
            return Ok(evidence);
        };
        let actual_at = |place| Window::read(&mut comparison.view(File::open(output)?), place);
        let expected = Window::read(&mut reader::open(&case.expected)?, mismatch.expected)?;
        let mut actual = actual_at(mismatch.actual)?;
        evidence.cause = cause::in_content(run, mismatch, &expected, &actual);
        if evidence.cause.is_none() {
            // A line end can match a space, so the two places may be on different lines.
            let alongside = match mismatch.actual.line == mismatch.expected.line {
                true => &actual,
                false => &actual_at(mismatch.expected)?,
            };
            if let Some((cause, place)) =
                cause::in_layout(comparison.mode, mismatch, &expected, alongside)
            {
                (evidence.cause, actual) = (Some(cause), actual_at(place)?);
            }
        }
        evidence.windows = Some([expected, actual]);
        Ok(evidence)
    }
}
