//! Giving each file its student and its problem. What `files.csv` says beats what the names do.

use super::export::{ExportedFile, Flaw};
use super::naming::{FilesPattern, Ownership, problems_of};
use super::sheet::{Sheet, key};
use crate::cases::{self, Ignore};
use crate::language::Language;
use std::collections::{BTreeMap, HashMap};

/// The columns of `files.csv`. The last two keep what the judge wrote, so that it can tell what the tutor has changed.
pub const COLUMNS: [&str; 6] = [
    "file",
    "student",
    "problem",
    "note",
    "found_student",
    "found_problem",
];

/// The cell of the problem, for a file that is not to be graded.
pub const LEFT_OUT: &str = "-";

/// The note on a file that came after the tutor had chosen another.
pub const CAME_LATER: &str = "open: it came after you chose another file for that problem";

pub struct Entry {
    pub file: ExportedFile,
    /// What the pattern makes of it. The student is empty if it does not fit.
    pub found: Ownership,
    /// The cells that the tutor has changed.
    pub typed_student: Option<String>,
    pub typed_problem: Option<String>,
    /// The cells in the tutor's own columns.
    pub more_cells: Vec<String>,
    /// Whether the tutor has seen it beside its rivals.
    was_listed: bool,
    /// The numbers of the problems that its name has.
    pub named: Vec<usize>,
    pub placing: Placing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Placing {
    /// It is the student's solution to the problem with this number.
    Graded(usize),
    LeftOut(Dismissal),
    Open(Question),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dismissal {
    ByTutor,
    Litter,
    /// A header, or a compiled program.
    NoSolution,
    /// The tutor has made it a further source of the program for the problem with this number.
    PartOf(usize),
    EmptyFolder,
    /// Another file is graded for its problem.
    HasRival,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Flawed(Flaw),
    NoStudent,
    /// Two people seem to have this name.
    Namesakes,
    NoProblem,
    SeveralProblems,
    /// The tutor has typed a name that no problem has.
    UnknownProblem,
    /// It is for the problem with this number, but in no known language.
    NoSource(usize),
    /// It is one of several for the problem with this number.
    Rivals(usize),
    CameLater,
}

/// What sorting depends on.
pub struct Sorter<'a> {
    pub pattern: &'a FilesPattern,
    pub problems: &'a [String],
    pub ignore: Ignore,
    /// Whether `--language` makes a source of any file.
    pub has_language: bool,
    /// The `files.csv` of the last run.
    pub old: &'a Sheet,
}

impl Entry {
    pub fn student(&self) -> &str {
        self.typed_student.as_ref().unwrap_or(&self.found.student)
    }

    pub fn is_ignored_by(&self, ignore: &Ignore) -> bool {
        ignore.has(&self.file.name) || ignore.has(&self.found.file)
    }

    /// The problem that it is or may be the solution to.
    pub fn problem(&self) -> Option<usize> {
        match self.placing {
            Placing::Graded(problem)
            | Placing::Open(Question::NoSource(problem) | Question::Rivals(problem)) => {
                Some(problem)
            }
            _ => None,
        }
    }
}

impl Sorter<'_> {
    /// `wrapper` is a folder that has the whole export, and that the pattern need not name.
    pub fn sort(&self, files: Vec<ExportedFile>, wrapper: Option<&str>) -> Vec<Entry> {
        let old_rows = HashMap::<_, _>::from_iter(
            self.old
                .rows
                .iter()
                .filter_map(|row| Some((key(&self.old.cell(row, "file")?), row))),
        );
        let inside = |file: &ExportedFile| self.pattern.read(file.name.strip_prefix(wrapper?)?);
        // The folder may be that of the only student, so the reading under which more files are placed wins.
        let placed = |found: Option<Ownership>| {
            usize::from(
                found.is_some_and(|found| !problems_of(&found.file, self.problems).is_empty()),
            )
        };
        let is_wrapped = files
            .iter()
            .any(|file| file.flaw.is_none() && inside(file).is_some())
            && files.iter().map(|file| placed(inside(file))).sum::<usize>()
                >= files
                    .iter()
                    .map(|file| placed(self.pattern.read(&file.name)))
                    .sum();
        let mut entries = Vec::from_iter(files.into_iter().map(|file| {
            let found = if is_wrapped {
                inside(&file)
            } else {
                self.pattern.read(&file.name)
            };
            let row = old_rows.get(&key(&file.name)).map(|row| row.as_slice());
            self.entry(file, found.unwrap_or_default(), row)
        }));
        open_namesakes(&mut entries);
        settle_rivals(&mut entries);
        entries
    }

    /// The numbers of the columns that the tutor has added.
    pub fn more_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.old.columns.len())
            .filter(|&at| COLUMNS.iter().all(|name| self.old.column(name) != Some(at)))
    }

    fn entry(&self, file: ExportedFile, found: Ownership, row: Option<&[String]>) -> Entry {
        let cell = |column| self.old.cell(row?, column);
        let typed = |column, as_found| match cell(as_found) {
            Some(as_found) => cell(column).filter(|typed| *typed != as_found),
            None => cell(column).filter(|typed| !typed.is_empty()),
        };
        let mut entry = Entry {
            typed_student: typed("student", "found_student"),
            typed_problem: typed("problem", "found_problem"),
            more_cells: self
                .more_columns()
                .map(|at| row.and_then(|row| row.get(at)).cloned().unwrap_or_default())
                .collect(),
            was_listed: row.is_some() && cell("note").as_deref() != Some(CAME_LATER),
            named: problems_of(
                if found.file.is_empty() {
                    &file.name
                } else {
                    &found.file
                },
                self.problems,
            ),
            placing: Placing::LeftOut(Dismissal::Litter),
            file,
            found,
        };
        entry.placing = self.placing(&entry);
        entry
    }

    /// What becomes of a file, if it has no rival.
    fn placing(&self, entry: &Entry) -> Placing {
        let ExportedFile {
            name, path, flaw, ..
        } = &entry.file;
        let is_source = self.has_language || Language::of(path).is_ok();
        let problems = match entry.typed_problem.as_deref() {
            Some(LEFT_OUT) => return Placing::LeftOut(Dismissal::ByTutor),
            Some("") => Vec::new(),
            Some(typed) => {
                let is_named = |problem: &String| {
                    key(problem).to_lowercase() == key(typed.trim_end_matches('+')).to_lowercase()
                };
                match self.problems.iter().position(is_named) {
                    Some(problem) if typed.ends_with('+') => {
                        return Placing::LeftOut(Dismissal::PartOf(problem));
                    }
                    Some(problem) => vec![problem],
                    None => return Placing::Open(Question::UnknownProblem),
                }
            }
            None if *flaw == Some(Flaw::EmptyFolder) => {
                return Placing::LeftOut(Dismissal::EmptyFolder);
            }
            None if *flaw == Some(Flaw::Litter) => return Placing::LeftOut(Dismissal::Litter),
            None if entry.is_ignored_by(&self.ignore) => {
                return Placing::LeftOut(Dismissal::ByTutor);
            }
            None if flaw.is_none() && (cases::is_header(name) || cases::is_compiled(path)) => {
                return Placing::LeftOut(Dismissal::NoSolution);
            }
            None => entry.named.clone(),
        };
        Placing::Open(match (&problems[..], flaw) {
            (_, Some(flaw)) if *flaw != Flaw::Litter || !path.is_file() => {
                Question::Flawed(flaw.clone())
            }
            _ if entry.student().is_empty() => Question::NoStudent,
            ([], _) => Question::NoProblem,
            (&[problem], _) if is_source => return Placing::Graded(problem),
            (&[problem], _) => Question::NoSource(problem),
            _ => Question::SeveralProblems,
        })
    }
}

/// Leaves the files of a student open if they seem to come from two people.
fn open_namesakes(entries: &mut [Entry]) {
    let mut students = BTreeMap::<_, Vec<&mut Entry>>::new();
    for entry in entries
        .iter_mut()
        .filter(|entry| entry.typed_student.is_none() && entry.problem().is_some())
    {
        students
            .entry(key(entry.student()))
            .or_default()
            .push(entry);
    }
    for own in students.values_mut() {
        let differ = |mark: usize| {
            let mut marks = own
                .iter()
                .filter_map(|entry| entry.found.marks[mark].as_ref());
            marks
                .next()
                .is_some_and(|first| marks.any(|other| other != first))
        };
        if differ(0) || differ(1) || own.iter().any(|entry| entry.student() != own[0].student()) {
            // A problem that the tutor has typed vouches for the file's student too.
            own.iter_mut()
                .filter(|entry| entry.typed_problem.is_none())
                .for_each(|entry| entry.placing = Placing::Open(Question::Namesakes));
        }
    }
}

/// Of a student's files for one problem, the one that the tutor chose is graded, or else the only source.
fn settle_rivals(entries: &mut [Entry]) {
    let mut groups = BTreeMap::<_, Vec<&mut Entry>>::new();
    for entry in entries {
        if let Some(problem) = entry.problem() {
            groups
                .entry((key(entry.student()), problem))
                .or_default()
                .push(entry);
        }
    }
    for ((_, problem), rivals) in &mut groups {
        let is_source = |entry: &Entry| matches!(entry.placing, Placing::Graded(_));
        let is_chosen = |entry: &Entry| entry.typed_problem.is_some();
        let sources = rivals.iter().filter(|entry| is_source(entry)).count();
        let chosen = rivals.iter().filter(|entry| is_chosen(entry)).count();
        for entry in rivals {
            entry.placing = match (is_source(entry), is_chosen(entry)) {
                (_, true) if chosen == 1 => continue,
                (true, false) if chosen == 1 && !entry.was_listed => {
                    Placing::Open(Question::CameLater)
                }
                (_, false) if chosen == 1 => Placing::LeftOut(Dismissal::HasRival),
                (true, _) if chosen == 0 && sources == 1 => continue,
                (false, false) if sources == 0 => continue,
                (false, false) => Placing::LeftOut(Dismissal::HasRival),
                _ => Placing::Open(Question::Rivals(*problem)),
            };
        }
    }
}
