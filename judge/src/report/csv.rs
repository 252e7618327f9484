//! `--csv`: a row for each solution, as Excel reads it.

use super::row::Row;
use super::terminal::escape;
use anyhow::Result;

const HEADER: [&str; 13] = [
    "source",
    "language",
    "verdict",
    "passed",
    "cases",
    "first_failure",
    "cpu_ms",
    "memory_kb",
    "reason",
    "notes",
    "output",
    "problem",
    "declared",
];

pub fn document(rows: &[Row]) -> Result<Vec<u8>> {
    // Without a BOM, Excel takes the file for CP949 or the like.
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    csv.write_record(HEADER)?;
    for row in rows {
        let number = |value: Option<u64>| value.map_or(String::new(), |value| value.to_string());
        csv.write_record([
            text(&row.source),
            text(&row.language),
            row.verdict
                .map_or("not judged".into(), |verdict| verdict.to_string()),
            number(row.passed.map(|(passed, _)| passed as u64)),
            number(row.passed.map(|(_, all)| all as u64)),
            text(&row.first_failure),
            number(row.time.map(|time| time.as_millis() as u64)),
            number(row.memory.map(|bytes| bytes / 1024)),
            text(&row.reason),
            text(&row.notes.join("; ")),
            text(&row.kept.clone().unwrap_or_default().to_string_lossy()),
            text(&row.problem),
            text(row.declared.map_or("", |declared| declared.name)),
        ])?;
    }
    Ok(csv.into_inner()?)
}

/// An apostrophe keeps a spreadsheet from taking the cell for a formula.
fn text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!(
        "{}{}",
        if is_formula { "'" } else { "" },
        escape(crate::text::composed(cell))
    )
}
