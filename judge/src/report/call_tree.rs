//! What `trace` prints.

use super::terminal::{BAD, BOLD, DIM, count, escape, say, show};
use super::wrap::{clipped, wrapped};
use crate::diagnose::calls::{CallEnd, CallTree, Traced, TracedCall, TreeStep};
use crate::model::Verdict;
use anyhow::Result;
use stars_base::text::with_commas;
use std::collections::BTreeSet;
use std::iter;
use std::path::Path;

/// A longer tree is folded. It keeps the rows round the marked one, and the outermost calls that lead there.
const MOST_ROWS: usize = 200;
const ROWS_ROUND_MARK: usize = 160;
const CALLS_ON_THE_WAY: usize = 18;

/// A deeper row gets its depth as a number.
const MOST_INDENTS: usize = 20;
const VALUE_COLUMNS: usize = 40;
const PRINTED_COLUMNS: usize = 100;

pub fn print(source: &Path, traced: &Traced) -> Result<()> {
    let tree = &traced.tree;
    let mut text = format!(
        "{BOLD}{} on {}{BOLD:#}: {}\n\n",
        show(source),
        escape(&traced.case),
        traced.verdict
    );
    let kept = kept_rows(tree);
    let mut next = 0;
    for &number in kept.iter().chain([&tree.rows.len()]) {
        if number > next {
            text += &format!(
                "{DIM}... {} folded{DIM:#}\n",
                count((number - next) as u64, "line")
            );
        }
        text.extend((number < tree.rows.len()).then(|| row(tree, number)));
        next = number + 1;
    }
    let remarks = remarks(traced, kept.len() < tree.rows.len());
    if !remarks.is_empty() {
        text += &wrapped(&format!("\n{}\n", remarks.join("\n")));
    }
    say(&text)
}

fn kept_rows(tree: &CallTree) -> BTreeSet<usize> {
    let count = tree.rows.len();
    if count <= MOST_ROWS {
        return (0..count).collect();
    }
    let mark = tree.marked.unwrap_or(0);
    // What led to a failure says more than what follows it.
    let start = mark
        .saturating_sub(ROWS_ROUND_MARK * 3 / 4)
        .min(count - ROWS_ROUND_MARK);
    let callers = Vec::from_iter(iter::successors(tree.rows[mark].parent, |&row| {
        tree.rows[row].parent
    }));
    let outermost = callers.iter().rev().take(CALLS_ON_THE_WAY);
    outermost
        .chain(callers.first())
        .copied()
        .chain(start..start + ROWS_ROUND_MARK)
        .collect()
}

fn row(tree: &CallTree, number: usize) -> String {
    let row = &tree.rows[number];
    let mut text = "  ".repeat(row.depth.min(MOST_INDENTS));
    if row.depth > MOST_INDENTS {
        text += &format!("{DIM}[{}]{DIM:#} ", row.depth + 1);
    }
    text += &match &row.step {
        TreeStep::Call(call) => call_text(call),
        TreeStep::Printed(piece) => printed_text(piece),
    };
    let marked = tree.marked.map(|marked| (marked, &tree.rows[marked]));
    let remark = match marked {
        Some((marked, _)) if marked == number && matches!(row.step, TreeStep::Call(_)) => {
            "the program crashed in this call"
        }
        Some((marked, _)) if marked == number => "the first wrong line",
        Some((_, wrong))
            if wrong.parent == Some(number) && matches!(wrong.step, TreeStep::Printed(_)) =>
        {
            "printed the first wrong line"
        }
        _ => return text + "\n",
    };
    format!("{text}  {BAD}<- {remark}{BAD:#}\n")
}

/// Such as `fib(n=3) -> 2`.
fn call_text(call: &TracedCall) -> String {
    let value = |value: &str| clipped(&escape(value), VALUE_COLUMNS);
    let arguments = Vec::from_iter(
        call.arguments
            .iter()
            .map(|(name, text)| format!("{}={}", escape(name), value(text))),
    );
    let mut text = format!("{}({})", escape(&call.function), arguments.join(", "));
    match &call.end {
        CallEnd::Returned(Some(result)) => text += &format!(" -> {}", value(result)),
        CallEnd::Threw => text += " -> an error",
        CallEnd::Returned(None) | CallEnd::Unfinished => {}
    }
    if call.is_repeat {
        text += &format!("  {DIM}(repeats an earlier call){DIM:#}");
    }
    text
}

/// Such as `| 1 3`. A space at either end is a dot, and a part of a line ends in a bar.
fn printed_text(piece: &[u8]) -> String {
    let line = piece.strip_suffix(b"\n");
    let text = escape(line.unwrap_or(piece));
    let body = text.trim_matches(' ');
    let before = text.len() - text.trim_start_matches(' ').len();
    let dotted = "·".repeat(before) + body + &"·".repeat(text.len() - before - body.len());
    let end = if line.is_some() { "" } else { " |" };
    format!("| {}{end}", clipped(&dotted, PRINTED_COLUMNS))
        .trim_end()
        .into()
}

/// What the tree leaves out.
fn remarks(traced: &Traced, is_folded: bool) -> Vec<String> {
    let tree = &traced.tree;
    let mut remarks = Vec::new();
    if traced.verdict == Verdict::WrongAnswer
        && tree.marked.is_none()
        && tree.cut_after.is_none()
        && !traced.is_incomplete
    {
        remarks.push(
            "No line is marked, since the output ends too soon, or a checker has judged it whole."
                .into(),
        );
    }
    if is_folded {
        let place = if tree.marked.is_some() {
            "round the marked line"
        } else {
            "after its start"
        };
        remarks.push(format!(
            "The trace has {} lines, so it is folded {place}: --depth shows fewer levels.",
            with_commas(tree.rows.len() as i128)
        ));
    }
    if tree.too_deep > 0 {
        remarks.push(format!(
            "--depth hides {}.",
            count(tree.too_deep as u64, "deeper call")
        ));
    }
    if let Some(calls) = tree.cut_after {
        remarks.push(format!(
            "Only the first {} were recorded, and the program went on.",
            count(calls as u64, "call")
        ));
    } else if traced.is_incomplete {
        remarks.push(
            "The trace lacks the end of the run, which took too long or printed too much.".into(),
        );
    }
    if !tree
        .rows
        .iter()
        .any(|row| matches!(row.step, TreeStep::Call(_)))
    {
        remarks.push(
            "The program called none of its own functions. Python's generators are not traced."
                .into(),
        );
    }
    remarks
}
