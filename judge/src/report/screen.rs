//! Fitting the details of a failure on the screen, for `--watch`.

use super::terminal::{DIM, count};
use super::wrap::height;

/// What a line says. Those of the first kind are the first to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Worth {
    Path,
    /// What the program read and printed.
    Evidence,
    Cause,
    Command,
}

/// Lines with their line ends.
#[derive(Default)]
pub struct Details(Vec<(Worth, String)>);

impl Details {
    pub fn add(&mut self, worth: Worth, text: &str) {
        self.0
            .extend(text.split_inclusive('\n').map(|line| (worth, line.into())));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All of it, and a blank line.
    pub fn text(&self) -> String {
        String::from_iter(self.0.iter().map(|(_, line)| line.as_str())) + "\n"
    }

    /// Its text in at most so many `rows`. It loses its blank lines first, and then lines of each worth from their end.
    pub fn fitted(&self, rows: usize) -> String {
        if height(&self.text()) <= rows {
            return self.text();
        }
        let mut lines = Vec::from_iter(self.0.iter().filter(|(_, line)| !line.trim().is_empty()));
        let all = lines.len();
        let text = |lines: &[&(Worth, String)]| {
            let kept = String::from_iter(lines.iter().map(|(_, line)| line.as_str()));
            match all - lines.len() {
                0 => kept,
                more => format!(
                    "{kept}  {DIM}... and {}, which judging without --watch shows{DIM:#}\n",
                    count(more as u64, "more line")
                ),
            }
        };
        for worth in [Worth::Path, Worth::Evidence, Worth::Cause, Worth::Command] {
            // The headline always stays.
            while height(&text(&lines)) > rows
                && let Some(last @ 1..) = lines.iter().rposition(|line| line.0 == worth)
            {
                lines.remove(last);
            }
        }
        text(&lines)
    }
}
