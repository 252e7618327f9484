//! Grading a class: `export` lists the files, `sorting` gives each its student and its problem, and `marking` judges one.

mod export;
mod marking;
mod naming;
mod sheet;
mod sorting;
mod staging;
mod students;

pub use export::{ExportedFile, Flaw, list};
pub use marking::{Marked, SetProblem};
pub use naming::FilesPattern;
pub use sheet::{Sheet, key};
pub use sorting::{CAME_LATER, COLUMNS, Dismissal, Entry, LEFT_OUT, Placing, Question, Sorter};
pub use students::{Student, students};

use crate::model::Points;
use anyhow::Result;

/// What a student has handed in for one problem.
pub enum Work<'a> {
    Missing,
    /// A file that is open may be for it.
    Undecided,
    Judged(&'a Entry, Box<Result<Marked>>),
}

/// What the gradebook keeps of that.
#[derive(Clone, Copy)]
pub enum Mark {
    Points(Points),
    Missing,
    Open,
}

impl Work<'_> {
    pub fn mark(&self) -> Mark {
        match self {
            Self::Missing => Mark::Missing,
            Self::Undecided => Mark::Open,
            Self::Judged(_, marked) => (**marked)
                .as_ref()
                .ok()
                .and_then(|marked| marked.score.as_ref())
                .map_or(Mark::Open, |score| Mark::Points(score.points)),
        }
    }
}

impl Mark {
    pub fn total(marks: &[Self]) -> Points {
        Points(marks.iter().fold(0.0, |sum, mark| {
            if let Self::Points(points) = mark {
                sum + points.0
            } else {
                sum
            }
        }))
    }
}

/// The work of `student` on `problem`, which is the `number`th. It is judged on `jobs` cases at a time.
pub fn work<'a>(
    student: &Student<'a>,
    number: usize,
    problem: &SetProblem,
    jobs: usize,
) -> Work<'a> {
    let entries = || student.entries.iter().copied();
    if let Some(entry) = entries().find(|entry| entry.placing == Placing::Graded(number)) {
        return Work::Judged(entry, problem.mark(entry, &student.entries, jobs).into());
    }
    let may_be_for_it = |entry: &Entry| match entry.placing {
        Placing::Open(_) => entry.problem() == Some(number) || entry.named.contains(&number),
        _ => false,
    };
    if entries().any(may_be_for_it) {
        Work::Undecided
    } else {
        Work::Missing
    }
}

/// The one folder that a zip has all of its `files` in, with its slash. Zipping a folder gives that.
pub fn wrapper(files: &[ExportedFile]) -> Option<String> {
    let mut tops = files
        .iter()
        .filter(|file| file.flaw != Some(Flaw::Litter))
        .map(|file| file.name.split_inclusive('/').next());
    let first = tops.next()??;
    (first.ends_with('/') && tops.all(|top| top == Some(first))).then(|| first.into())
}
