//! The text that a tutor can send to a student. It has no path of the tutor's, and nothing from a secret case but its verdict.

use super::MarksRow;
use crate::model::Points;
use crate::report::detail::for_student;
use crate::report::diagnostic::Diagnostic;
use crate::report::table::{groups, note};
use crate::report::terminal::{count, escape};
use crate::report::view::marked_views;
use crate::report::wrap::wrapped;
use crate::tasks::grade::{Entry, Mark, Marked, Placing, SetProblem, Student, Work};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

/// One student's feedback and marks, so far.
pub struct Feedback<'a> {
    student: &'a Student<'a>,
    /// The folders whose paths must not show.
    private: &'a [PathBuf],
    text: String,
    max: f64,
    row: MarksRow,
}

impl<'a> Feedback<'a> {
    pub fn new(student: &'a Student, private: &'a [PathBuf]) -> Self {
        Self {
            student,
            private,
            text: String::new(),
            max: 0.0,
            row: MarksRow {
                marks: Vec::new(),
                troubles: Vec::new(),
            },
        }
    }

    /// Adds the student's `work` on the `problem` with this `name`.
    pub fn add(&mut self, name: &str, problem: &SetProblem, work: &Work) {
        let mark = work.mark();
        let title = problem.context.spec.title.as_deref().unwrap_or_default();
        let points = match mark {
            Mark::Points(points) => format!("{points}/{} points", Points(problem.max)),
            Mark::Missing => "missing".into(),
            Mark::Open => "not graded yet".into(),
        };
        self.text += &format!(
            "\n== {}: {points}\n",
            escape(format!("{name} {title}").trim_end())
        );
        self.max += problem.max;
        self.row.marks.push(mark);
        let Work::Judged(entry, marked) = work else {
            return;
        };
        match &**marked {
            Ok(marked) if marked.score.is_some() => {
                self.text += &self.explanation(problem, entry, marked)
            }
            Ok(marked) => {
                let doubts = marked
                    .doubts()
                    .iter()
                    .map(|doubt| Diagnostic::from(doubt).to_string());
                let doubts =
                    Some(Vec::from_iter(doubts).join("; ")).filter(|text| !text.is_empty());
                self.row.troubles.push(format!(
                    "{name}: {}",
                    doubts
                        .as_deref()
                        .unwrap_or("no output was checked in some group, so it gives no points")
                ));
            }
            Err(error) => self
                .row
                .troubles
                .push(format!("{}: {error:#}", entry.file.name)),
        }
    }

    /// The whole text, and the student's row.
    pub fn finish(self) -> (String, MarksRow) {
        let mut text = format!(
            "{}: {}/{} points\n{}",
            escape(&self.student.name),
            Mark::total(&self.row.marks),
            Points(self.max),
            self.text
        );
        for entry in self
            .student
            .entries
            .iter()
            .filter(|entry| matches!(entry.placing, Placing::Open(_)))
        {
            text += &format!("\nYour file {} has not been graded yet.", own_name(entry));
        }
        (
            anstream::adapter::strip_str(text.trim_end()).to_string() + "\n",
            self.row,
        )
    }

    fn explanation(&self, problem: &SetProblem, entry: &Entry, marked: &Marked) -> String {
        let hide = |text: &str| {
            without_paths(
                text,
                [
                    entry.file.path.with_file_name(""),
                    marked.stage.path().into(),
                    entry.file.top.clone(),
                ]
                .iter()
                .chain(self.private),
            )
        };
        let (Some(all), shown) = marked_views(problem, marked) else {
            return String::new();
        };
        let mut text = format!("{}: {}", own_name(entry), all.conclusion.verdict());
        if all.has_run() {
            text += &format!(
                ", {} of {} accepted\n",
                all.passed(),
                count(all.cases.len() as u64, "case")
            );
            text.extend(all.score.as_ref().map(groups));
        } else {
            text.push('\n');
        }
        if let Some(result) = shown {
            text += &for_student(&result, &hide);
            if result.has_run() && result.failure.is_none() {
                text += "\nA case failed once and passed when it was run again, so the program does not always do the same, or is close to a limit.\n";
            }
            // What to do about a note is for the tutor.
            for mut diagnostic in result.diagnostics.into_iter().take(result.own_count) {
                (diagnostic.message, diagnostic.help) = (hide(&diagnostic.message), None);
                text += &note(&diagnostic);
            }
        }
        if marked.secret_failures > 0 {
            text += &wrapped(&format!(
                "\nIt fails {}, which this does not show.\n",
                count(marked.secret_failures as u64, "secret case")
            ));
        }
        hide(&text)
    }
}

/// What the student calls the file.
fn own_name(entry: &Entry) -> String {
    escape(entry.file.name.rsplit('/').next().unwrap_or_default())
}

/// `text` without the start of each path that lies in one of `folders`.
fn without_paths<'a>(text: &str, folders: impl Iterator<Item = &'a PathBuf>) -> String {
    let is_below_root = |folder: &&PathBuf| {
        folder
            .parent()
            .is_some_and(|parent| parent != Path::new(""))
    };
    let mut names = Vec::from_iter(folders.filter(is_below_root).map(|folder| {
        folder
            .to_string_lossy()
            .trim_end_matches(MAIN_SEPARATOR_STR)
            .to_owned()
    }));
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    names.iter().fold(text.into(), |text: String, name| {
        text.replace(&format!("{name}{MAIN_SEPARATOR_STR}"), "")
            .replace(name, ".")
    })
}
