//! Showing how a pending snapshot differs from the accepted one, in 80 columns.

use super::change::{Change, characters, next_line};
use super::outputs::OutputCopies;
use super::{bands, render};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use similar::{ChangeTag, TextDiff};
use stars_judge::terminal::{count, escape};
use std::path::Path;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const WIDTH: usize = 80;

/// The window on a change shows this many lines above it and below it.
const LINES_AROUND: u64 = 2;
/// The window on a change shows at most this many columns.
const WINDOW_WIDTH: usize = 64;

/// The lines that tell how the snapshot `new` differs from `old`, escaped and coloured.
pub fn diff(old: Option<&str>, new: &str, copies: &OutputCopies) -> Result<Vec<String>> {
    let Some(old) = old else {
        return Ok(text_diff("", new));
    };
    let Some((old_output, new_output)) = copies.find(old).zip(copies.find(new)) else {
        return Ok(diff_without_copies(old, new));
    };
    let Some(change) = Change::between(&old_output, &new_output)? else {
        let mut lines = vec!["The output is the same.".into()];
        lines.extend(text_diff(render::summary(old), render::summary(new)));
        return Ok(lines);
    };
    let Change { line, column, .. } = change;
    let mut lines = vec![format!(
        "{}, starting at line {line}, column {column}.",
        change.extent
    )];
    if let Some(summary) = &change.summary {
        lines.push(format!("In short, {summary}."));
    }
    if render::is_whole(old) && render::is_whole(new) {
        lines.extend(text_diff(old, new));
    } else {
        lines.extend(text_diff(render::summary(old), render::summary(new)));
        lines.extend(window(&old_output, &new_output, &change)?);
    }
    Ok(lines)
}

/// The diff for when a copy of either output is missing, so that only the snapshots can be compared.
fn diff_without_copies(old: &str, new: &str) -> Vec<String> {
    if render::is_cropped_version_1(old) {
        let mut lines = vec!["The accepted snapshot is version 1, which cannot say where.".into()];
        lines.extend(text_diff(render::summary(old), new));
        return lines;
    }
    let bands = changed_bands(old, new);
    let mut lines = Vec::new();
    if let Some(first) = bands.first() {
        let number = count(bands.len() as u64, "band");
        lines.push(format!("{number} changed, starting in lines {first}."));
    }
    lines.extend(text_diff(old, new));
    lines
}

/// The ranges of lines of the bands that were changed, removed or appended. There are none if `old` has no bands.
fn changed_bands<'a>(old: &'a str, new: &'a str) -> Vec<&'a str> {
    let rows = |text: &'a str| -> Vec<_> {
        text.lines()
            .filter(|row| bands::lines_of(row).is_some())
            .collect()
    };
    let old = rows(old);
    let new = rows(new);
    if old.is_empty() {
        return Vec::new();
    }
    let changed = old.iter().filter(|row| !new.contains(row));
    let appended = new.iter().skip(old.len());
    changed
        .chain(appended)
        .filter_map(|row| bands::lines_of(row))
        .collect()
}

/// The lines of two texts that differ, with two unchanged ones on each side.
fn text_diff(old: &str, new: &str) -> Vec<String> {
    let old: Vec<_> = old.lines().collect();
    let new: Vec<_> = new.lines().collect();
    let diff = TextDiff::from_slices(&old, &new);
    let mut lines = Vec::new();
    for hunk in diff.grouped_ops(2) {
        if !lines.is_empty() {
            lines.push(" ...".into());
        }
        for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            let text = format!("{}{}", change.tag(), escape(change.value()));
            let style = style(change.tag());
            for row in wrap(&text) {
                lines.push(format!("{style}{row}{style:#}"));
            }
        }
    }
    lines
}

/// Breaks a line into rows that fit the screen.
pub fn wrap(text: &str) -> Vec<String> {
    let mut rows = Vec::new();
    let mut row = String::new();
    for c in text.chars() {
        if row.width() + c.width().unwrap_or(0) > WIDTH {
            rows.push(std::mem::replace(&mut row, " ".into()));
        }
        row.push(c);
    }
    rows.push(row);
    rows
}

fn style(tag: ChangeTag) -> Style {
    match tag {
        ChangeTag::Equal => Style::new(),
        ChangeTag::Delete => AnsiColor::Red.on_default(),
        ChangeTag::Insert => AnsiColor::Green.on_default(),
    }
}

/// Shows the old and the new version of the first changed line, between the new output's nearby lines.
fn window(old: &Path, new: &Path, change: &Change) -> Result<Vec<String>> {
    let first_line = change.line.saturating_sub(LINES_AROUND).max(1);
    let last_line = change.line + LINES_AROUND;
    let mut old = render::open(old)?;
    let mut new = render::open(new)?;
    bands::visit_lines(&mut old, change.line - 1, |_| {})?;
    bands::visit_lines(&mut new, first_line - 1, |_| {})?;
    let old_line = next_line(&mut old)?;

    // The window starts up to half its width before the change.
    let before = characters(&old_line).take(change.column - 1);
    let before: Vec<_> = before
        .skip(change.column.saturating_sub(WINDOW_WIDTH))
        .collect();
    let (shown_before, indent) = visible(before.into_iter().rev(), WINDOW_WIDTH / 2);
    let skipped = change.column - 1 - shown_before;

    let gutter = last_line.to_string().len();
    let row = |tag: ChangeTag, number: u64, line: &[u8]| {
        let (_, text) = visible(characters(line).skip(skipped), WINDOW_WIDTH);
        let style = style(tag);
        format!("{style}{tag}{number:>gutter$} |{text}{style:#}")
    };
    let mut lines = vec![format!("From column {}:", skipped + 1)];
    for number in first_line..=last_line {
        let line = next_line(&mut new)?;
        if number != change.line {
            if !line.is_empty() {
                lines.push(row(ChangeTag::Equal, number, &line));
            }
            continue;
        }
        for (tag, line) in [(ChangeTag::Delete, &old_line), (ChangeTag::Insert, &line)] {
            if !line.is_empty() {
                lines.push(row(tag, number, line));
            }
        }
        lines.push(format!("{}^", " ".repeat(gutter + 3 + indent.width())));
    }
    Ok(lines)
}

/// Takes as many of `characters` as fit in `width` columns. It returns their number, and their text
/// with spaces and line ends made visible.
fn visible<'a>(characters: impl Iterator<Item = &'a [u8]>, width: usize) -> (usize, String) {
    let mut number = 0;
    let mut text = String::new();
    for character in characters {
        let shown = match character {
            b" " => "·".into(),
            b"\n" => "⏎".into(),
            other => escape(other),
        };
        if text.width() + shown.width() > width {
            break;
        }
        number += 1;
        text += &shown;
    }
    (number, text)
}
