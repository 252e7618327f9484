//! `--csv`: a row for each solution, as Excel reads it.

use super::class::verdict_name;
use super::terminal::escape;
use super::view::{SolutionView, View};
use crate::model::Verdict;
use anyhow::Result;

/// The text of a solution's cell, or `None` for an empty one.
type Cell = fn(&SolutionView) -> Option<String>;

const COLUMNS: [(&str, Cell); 16] = [
    ("source", |row| row.source.clone()),
    ("language", |row| row.language.map(Into::into)),
    ("verdict", |row| Some(verdict_name(row.row_verdict()))),
    ("passed", |row| {
        Some(row.result.as_ref()?.passed().to_string())
    }),
    ("cases", |row| {
        Some(row.result.as_ref()?.case_count.to_string())
    }),
    ("first_failure", |row| {
        Some(row.deciding_case()?.name.clone())
    }),
    ("cpu_ms", |row| {
        Some(row.result.as_ref()?.worst_time()?.as_millis().to_string())
    }),
    ("memory_kb", |row| {
        Some((row.result.as_ref()?.worst_memory()? / 1024).to_string())
    }),
    ("reason", |row| Some(row.row_reason())),
    ("notes", |row| {
        let diagnostics = row.result.as_ref()?.all_diagnostics();
        let notes = diagnostics.iter().map(ToString::to_string);
        Some(Vec::from_iter(notes).join("; "))
    }),
    ("output", |row| {
        Some(
            row.result
                .as_ref()?
                .artifact
                .as_ref()?
                .to_string_lossy()
                .into(),
        )
    }),
    ("problem", |row| Some(row.problem.clone())),
    ("declared", |row| {
        Some(row.declared.as_ref()?.name.to_string())
    }),
    ("score", |row| {
        Some(row.result.as_ref()?.score.as_ref()?.points.to_string())
    }),
    ("max_score", |row| {
        Some(row.result.as_ref()?.score.as_ref()?.max.to_string())
    }),
    ("cause", |row| row.result.as_ref()?.cause()),
];

pub fn document(view: &View) -> Result<Vec<u8>> {
    let solutions = view
        .solutions
        .iter()
        .map(|row| COLUMNS.map(|(_, cell)| as_text(&cell(row).unwrap_or_default())));
    // What `verify` left open about the whole problem has a row without a source.
    let doubts = view.doubts.iter().map(|doubt| {
        COLUMNS.map(|(name, _)| match name {
            "verdict" => verdict_name(Some(Verdict::Ran)),
            "reason" => as_text(&doubt.message),
            "problem" => as_text(&doubt.id),
            _ => String::new(),
        })
    });
    table(
        [COLUMNS.map(|(name, _)| name.into())]
            .into_iter()
            .chain(solutions)
            .chain(doubts),
    )
}

/// A file of `rows`, whose cells are already escaped.
pub fn table(rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>) -> Result<Vec<u8>> {
    // Without a BOM, Excel takes the file for CP949 or the like.
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        csv.write_record(row)?;
    }
    Ok(csv.into_inner()?)
}

/// Like [`as_text`], for a name. It also keeps `007`, `1-2` or twelve digits from being changed into a number or a date.
#[cfg(feature = "program")]
pub fn as_name(name: &str) -> String {
    let stays = name
        .parse::<u64>()
        .is_ok_and(|number| number.to_string() == name && name.len() < 12);
    let is_numeric = name.starts_with(|c: char| c.is_ascii_digit())
        && name
            .chars()
            .all(|c| c.is_ascii_digit() || "-/.:,eE% ".contains(c));
    if is_numeric && !stays {
        format!("'{name}")
    } else {
        as_text(name)
    }
}

/// Escapes a cell. An apostrophe keeps a spreadsheet from taking it for a formula.
pub fn as_text(cell: &str) -> String {
    let text = escape(stars_base::text::composed(cell));
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}
