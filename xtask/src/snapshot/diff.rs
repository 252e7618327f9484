//! How a pending snapshot differs from the accepted one.

use super::{accepted_of, read};
use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};
use stars_judge::terminal::{count, escape, show};
use std::path::Path;

/// All of a pending snapshot's diff.
pub fn pending_diff(pending: &Path) -> String {
    diff(&accepted_of(pending), read(pending), usize::MAX)
}

/// A heading and at most `most` lines of diff, escaped and coloured.
pub fn diff(accepted: &Path, new: Option<String>, most: usize) -> String {
    let [old, new] =
        [read(accepted), new].map(|text| text.map_or(String::new(), |text| text + "\n"));
    let state = if accepted.exists() { "changed" } else { "new" };
    let diff = TextDiff::from_lines(&old, &new);
    let mut lines = Vec::new();
    for hunk in diff.grouped_ops(2) {
        if !lines.is_empty() {
            lines.push("   ...\n".into());
        }
        for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            let style = match change.tag() {
                ChangeTag::Equal => Style::new(),
                ChangeTag::Delete => AnsiColor::Red.on_default(),
                ChangeTag::Insert => AnsiColor::Green.on_default(),
            };
            let text = escape(change.value().trim_end_matches('\n'));
            lines.push(format!("  {style}{}{text}{style:#}\n", change.tag()));
        }
    }
    if lines.len() > most {
        let more = lines.split_off(most).len() as u64;
        lines.push(format!("  ... and {}\n", count(more, "more line")));
    }
    let bold = Style::new().bold();
    format!(
        "{bold}{}{bold:#} is {state}:\n{}",
        show(accepted),
        lines.concat()
    )
}
