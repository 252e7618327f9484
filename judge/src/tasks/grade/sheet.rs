//! Reading a CSV file that a tutor may have saved from a spreadsheet.

use anyhow::{Context, Result};
use stars_base::text;
use std::path::Path;

#[derive(Default)]
pub struct Sheet {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    /// Reads `file`, which must have the column `student`. Excel separates cells with whatever its country uses.
    pub fn read(file: &Path) -> Result<Self> {
        let text = text::read(file)?;
        let with = |delimiter: u8| {
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let mut rows = reader
                .deserialize()
                .collect::<Result<Vec<Vec<String>>, _>>()
                .ok()?;
            rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
            // A title may stand above the header.
            let header = rows.iter().position(|row| {
                row.iter()
                    .any(|cell| cell.trim().eq_ignore_ascii_case("student"))
            })?;
            Some(Self {
                columns: rows[header].clone(),
                rows: rows.split_off(header + 1),
            })
        };
        b",;\t"
            .iter()
            .copied()
            .find_map(with)
            .with_context(|| format!("{} has no column `student`", file.display()))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.trim().eq_ignore_ascii_case(name))
    }

    /// The text in the `column` of `row`, without an apostrophe that only marks it as text.
    pub fn cell(&self, row: &[String], column: &str) -> Option<String> {
        let cell = row.get(self.column(column)?).map_or("", |cell| cell.trim());
        let marked = cell.strip_prefix('\'').filter(|rest| {
            rest.trim_start()
                .starts_with(|c: char| "=+-@".contains(c) || c.is_ascii_digit())
        });
        Some(text::composed(marked.unwrap_or(cell)))
    }
}

/// What is the same for a name and for its cell. A spreadsheet saves `007` as `7`.
pub fn key(name: &str) -> String {
    let name = text::escape(text::composed(name.trim()));
    name.parse::<u64>()
        .map_or(name, |number| number.to_string())
}
