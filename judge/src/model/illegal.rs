//! An input that breaks the problem's promises.

use stars_base::text::shown_path;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub struct IllegalInput {
    pub case: String,
    pub input: PathBuf,
    /// The validator that rejects it. Without one, it does not fit the shape.
    pub validator: Option<PathBuf>,
    /// What the validator said, or where the input leaves the shape. It may have several lines.
    pub reason: String,
}

/// What came of checking one problem's inputs.
pub struct Validation {
    pub problem: String,
    pub input_count: usize,
    pub illegal: Vec<IllegalInput>,
    /// The inputs that the package calls invalid, and that no validator rejects.
    pub unrejected: Vec<PathBuf>,
}

impl IllegalInput {
    /// Such as "the validator v.py rejects it".
    pub fn objection(&self) -> String {
        match &self.validator {
            Some(source) => format!("the validator {} rejects it", shown_path(source)),
            None => "it does not fit the shape".into(),
        }
    }

    /// The reason's last line, where a stack trace has its message.
    pub fn short_reason(&self) -> &str {
        self.reason.lines().next_back().unwrap_or_default()
    }
}
