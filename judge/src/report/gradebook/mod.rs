//! The folder that `grade` writes, and what it says on the terminal.

mod feedback;
mod files_table;

pub use feedback::Feedback;

use super::Status;
use super::csv::{as_name, table};
use super::table::{last_line, padded};
use super::terminal::{BAD, BOLD, count, escape, say, show, tell};
use super::wrap::wrapped;
use crate::cases::entries;
use crate::store::OutputFile;
use crate::store::cache::Cache;
use crate::tasks::grade::{Entry, Mark, Placing, Sheet, Student, key};
use anyhow::{Result, ensure};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The terminal lists this many of the files that are open. `files.csv` has them all.
const OPEN_FILES_SHOWN: usize = 10;

pub struct Gradebook<'a> {
    pub folder: &'a Path,
    pub cache: &'a Cache,
    pub force: bool,
    pub problems: &'a [String],
}

/// One student's row.
pub struct MarksRow {
    pub marks: Vec<Mark>,
    /// Why a file that was judged has no points, for the tutor.
    pub troubles: Vec<String>,
}

impl Gradebook<'_> {
    fn files_path(&self) -> PathBuf {
        self.folder.join("files.csv")
    }

    fn marks_path(&self) -> PathBuf {
        self.folder.join("marks.csv")
    }

    fn output<'a>(&'a self, path: &'a Path) -> OutputFile<'a> {
        OutputFile {
            path,
            cache: self.cache,
            force: self.force,
        }
    }

    /// The `files.csv` of the last run, as the tutor has left it.
    pub fn old_files(&self) -> Result<Sheet> {
        let path = self.files_path();
        if !path.exists() {
            return Ok(Sheet::default());
        }
        let sheet = Sheet::read(&path)?;
        ensure!(
            ["file", "problem"]
                .iter()
                .all(|name| sheet.column(name).is_some()),
            "{} needs the columns file, student and problem",
            path.display()
        );
        Ok(sheet)
    }

    /// Fails if writing would destroy an edit, or the marks of another class or of other problems.
    pub fn ensure_nothing_is_lost(
        &self,
        old: &Sheet,
        entries: &[Entry],
        students: &[Student],
    ) -> Result<()> {
        let marks = self.marks_path();
        for path in students
            .iter()
            .map(|student| self.folder.join(&student.feedback))
            .chain([marks.clone()])
        {
            self.output(&path).ensure_replaceable()?;
        }
        if self.force || !self.output(&marks).has_content() {
            return Ok(());
        }
        let lost = |what: &str| {
            format!(
                "{} has marks for {what}, which would be lost: name another folder, or give --force",
                marks.display()
            )
        };
        let present: HashSet<_> = entries.iter().map(|entry| key(&entry.file.name)).collect();
        let cells = |column| {
            old.rows
                .iter()
                .map(move |row| key(&old.cell(row, column).unwrap_or_default()))
        };
        // A student whose files are still there has only been given another name.
        let mut staying: HashSet<_> = students.iter().map(|student| key(&student.name)).collect();
        for column in ["student", "found_student"] {
            staying.extend(
                cells(column)
                    .zip(cells("file"))
                    .filter(|(_, file)| present.contains(file))
                    .map(|(student, _)| student),
            );
        }
        let sheet = Sheet::read(&marks)?;
        for row in &sheet.rows {
            let student = sheet.cell(row, "student").unwrap_or_default();
            let has_points = row
                .iter()
                .skip(1)
                .rev()
                .skip(1)
                .any(|cell| cell.parse::<f64>().is_ok());
            ensure!(
                !has_points || staying.contains(&key(&student)),
                lost(&student)
            );
        }
        for column in sheet.columns.iter().skip(1).rev().skip(1) {
            ensure!(
                self.problems
                    .iter()
                    .any(|problem| as_name(problem) == *column),
                lost(column)
            );
        }
        Ok(())
    }

    /// Writes `files.csv`. It has all of the tutor's edits, so it may replace them.
    pub fn write_files(&self, entries: &[Entry], more_columns: &[String]) -> Result<()> {
        let path = self.files_path();
        OutputFile {
            force: true,
            ..self.output(&path)
        }
        .write(&files_table::document(
            entries,
            self.problems,
            more_columns,
        )?)
    }

    pub fn write_feedback(&self, student: &Student, text: &str) -> Result<()> {
        self.output(&self.folder.join(&student.feedback))
            .write(text.as_bytes())
    }

    /// Writes `marks.csv`, and removes the feedback for names that are gone.
    pub fn write_marks(&self, students: &[Student], rows: &[MarksRow]) -> Result<()> {
        self.output(&self.marks_path())
            .write(&table(self.cells(students, rows, as_name))?)?;
        let current: HashSet<_> = students
            .iter()
            .map(|student| student.feedback.to_lowercase())
            .collect();
        for path in entries(self.folder)? {
            let name =
                stars_base::text::composed(&path.file_name().unwrap_or_default().to_string_lossy())
                    .to_lowercase();
            if name.ends_with(".txt") && !current.contains(&name) {
                self.output(&path).remove_if_ours()?;
            }
        }
        Ok(())
    }

    /// The table of marks with its header. `name` escapes that of a student or a problem.
    fn cells(
        &self,
        students: &[Student],
        rows: &[MarksRow],
        name: fn(&str) -> String,
    ) -> Vec<Vec<String>> {
        let header = ["student".into()]
            .into_iter()
            .chain(self.problems.iter().map(|problem| name(problem)))
            .chain(["total".into()]);
        let cell = |mark: &Mark| match mark {
            Mark::Points(points) => points.to_string(),
            Mark::Missing => "missing".into(),
            Mark::Open => "open".into(),
        };
        let row = |(student, row): (&Student, &MarksRow)| {
            Vec::from_iter(
                [name(&student.name)]
                    .into_iter()
                    .chain(row.marks.iter().map(cell))
                    .chain([Mark::total(&row.marks).to_string()]),
            )
        };
        [header.collect()]
            .into_iter()
            .chain(students.iter().zip(rows).map(row))
            .collect()
    }

    /// Prints the marks, and all that is still open.
    pub fn print(
        &self,
        entries: &[Entry],
        students: &[Student],
        rows: &[MarksRow],
        elapsed: Duration,
    ) -> Result<Status> {
        let cells = self.cells(students, rows, |name| escape(name));
        let columns = Vec::from_iter(
            (0..cells[0].len()).map(|at| padded(cells.iter().map(|row| row[at].clone()).collect())),
        );
        let line = |at: usize| {
            Vec::from_iter(columns.iter().map(|column| column[at].as_str()))
                .join("  ")
                .trim_end()
                .to_owned()
        };
        let mut text = format!("  {BOLD}{}{BOLD:#}\n", line(0));
        text.extend((1..cells.len()).map(|at| format!("  {}\n", line(at))));
        if students.iter().any(|student| student.is_on_roster) {
            for student in students.iter().filter(|student| !student.is_on_roster) {
                text += &format!("  note: {} is not on the roster\n", escape(&student.name));
            }
        }
        say(&(text + "\n"))?;

        let open = Vec::from_iter(
            entries
                .iter()
                .filter(|entry| matches!(entry.placing, Placing::Open(_))),
        );
        let troubles = BTreeSet::from_iter(rows.iter().flat_map(|row| &row.troubles));
        for trouble in &troubles {
            tell(&wrapped(&format!(
                "{BAD}error{BAD:#}: {}\n",
                escape(trouble)
            )));
        }
        if !open.is_empty() {
            let lines = open.iter().take(OPEN_FILES_SHOWN).map(|entry| {
                format!(
                    "  {}: {}\n",
                    escape(&entry.file.name),
                    escape(files_table::note(&entry.placing).trim_start_matches("open: "))
                )
            });
            let more = (open.len() > OPEN_FILES_SHOWN)
                .then(|| format!("  ... and {} more\n", open.len() - OPEN_FILES_SHOWN));
            tell(&wrapped(&format!(
                "{BAD}error{BAD:#}: {} left open in {}:\n{}Type the problem or the student of each there, or - as the problem to leave it out, and run this again.\n",
                count(open.len() as u64, "file"),
                show(&self.files_path()),
                String::from_iter(lines.chain(more))
            )));
        }
        let is_whole = open.is_empty() && troubles.is_empty();
        let mut parts = vec![format!(
            "{} in {}",
            count(students.len() as u64, "student"),
            show(&self.marks_path())
        )];
        parts.push(
            if is_whole {
                "each with feedback beside it"
            } else {
                "but the grading is incomplete"
            }
            .into(),
        );
        say(&last_line(&parts, is_whole, elapsed))?;
        Ok(if is_whole {
            Status::Passed
        } else {
            Status::Broken
        })
    }
}
