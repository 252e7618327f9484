//! Expected beside actual, with the wrong cell marked and nothing invisible.

use super::terminal::{BAD, BOLD, DIM, escape};
use crate::diagnose::{Window, WindowLine};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// Two panes of this width fit a terminal of 80 columns.
const PANE_WIDTH: usize = 37;

/// A line of a pane: its text with colours, and how wide it shows.
#[derive(Clone, Default)]
struct Line {
    text: String,
    width: usize,
}

impl Line {
    fn push(&mut self, text: &str, style: anstyle::Style) {
        self.text += &format!("{style}{text}{style:#}");
        self.width += text.width();
    }
}

pub fn side_by_side([expected, actual]: &[Window; 2]) -> Vec<String> {
    // Escapes and Korean letters are wide, so fewer of them may have to do.
    let mut columns = 28;
    let (left, right, width) = loop {
        let (left, right) = (
            pane("expected", expected, columns),
            pane("actual", actual, columns),
        );
        let width = |pane: &[Line]| pane.iter().map(|line| line.width).max().unwrap_or(0);
        if width(&left).max(width(&right)) <= PANE_WIDTH || columns <= 8 {
            let width = width(&left);
            break (left, right, width);
        }
        columns -= 2;
    };
    let join = |at: usize| {
        let [left, right] = [&left, &right].map(|pane| pane.get(at).cloned().unwrap_or_default());
        format!(
            "{}{}   {}",
            left.text,
            " ".repeat(width - left.width),
            right.text
        )
    };
    (0..left.len().max(right.len())).map(join).collect()
}

fn pane(title: &str, window: &Window, columns: u64) -> Vec<Line> {
    let centre = window.centre;
    let first = if centre.column < columns {
        1
    } else {
        centre.column - columns / 2
    };
    let gutter = (centre.line + 2).to_string().len();
    let mut lines = vec![Line::default()];
    lines[0].push(title, BOLD);
    if first > 1 {
        lines[0].push(&format!(", from column {first}"), DIM);
    }
    // An output's last line end is followed by an empty row that is seldom worth showing.
    let is_shown =
        |row: &&WindowLine| row.has_line_end || row.length > 0 || row.line <= centre.line;
    for row in window.rows.iter().filter(is_shown) {
        let mut line = Line::default();
        let mut marker = Line::default();
        line.push(&format!("{:>gutter$} |", row.line), DIM);
        for (column, cell) in cells(window, row, first..first + columns) {
            if (row.line, column) == (centre.line, centre.column) {
                marker.push(&" ".repeat(line.width), anstyle::Style::new());
                marker.push(&"^".repeat(cell.width()), BAD);
                line.push(&cell, BAD.invert());
            } else {
                line.push(
                    &cell,
                    if cell == "·" || column > row.length {
                        DIM
                    } else {
                        anstyle::Style::new()
                    },
                );
            }
        }
        lines.push(line);
        if row.line == centre.line {
            lines.push(marker);
        }
    }
    lines
}

/// The visible form of each cell of `row` in `columns`, and of its end.
fn cells(window: &Window, row: &WindowLine, columns: Range<u64>) -> Vec<(u64, String)> {
    let end = (
        row.length + 1,
        if row.has_line_end { "⏎" } else { "(end)" }.to_owned(),
    );
    let cells = (window.first_column..).zip(row.cells.iter().map(|cell| visible(cell)));
    cells
        .chain([end])
        .filter(|(column, _)| columns.contains(column))
        .collect()
}

fn visible(cell: &[u8]) -> String {
    match escape(cell) {
        text if text == " " => "·".into(),
        text if text.width() == 0 || text.starts_with(['·', '⏎']) || text.trim().is_empty() => {
            text.escape_unicode().to_string()
        }
        text => text,
    }
}
