//! `files.csv`: a row for each file that was handed in.

use crate::report::csv::{as_name, table};
use crate::tasks::grade::{
    CAME_LATER, COLUMNS, Dismissal, Entry, Flaw, LEFT_OUT, Placing, Question,
};
use anyhow::Result;

/// `more_columns` are the tutor's own.
pub fn document(
    entries: &[Entry],
    problems: &[String],
    more_columns: &[String],
) -> Result<Vec<u8>> {
    let header = [&COLUMNS.map(String::from), more_columns].concat();
    let row = |entry: &Entry| {
        let found_problem = match &entry.placing {
            // Any cell but the tutor's will do here.
            _ if entry.typed_problem.is_some() => "?",
            Placing::Graded(number) => &problems[*number],
            Placing::LeftOut(_) => LEFT_OUT,
            Placing::Open(_) => "",
        };
        let found_student = if entry.typed_student.is_some() {
            "?"
        } else {
            &entry.found.student
        };
        let problem = entry.typed_problem.as_deref().unwrap_or(found_problem);
        let cells = [
            &entry.file.name,
            entry.student(),
            problem,
            &note(&entry.placing),
            found_student,
            found_problem,
        ];
        // A lone dash is no formula.
        [
            &cells.map(|cell| {
                if cell == LEFT_OUT {
                    cell.into()
                } else {
                    as_name(cell)
                }
            }),
            &entry.more_cells[..],
        ]
        .concat()
    };
    table([header].into_iter().chain(entries.iter().map(row)))
}

pub fn note(placing: &Placing) -> String {
    match placing {
        Placing::Graded(_) => "",
        Placing::LeftOut(Dismissal::ByTutor) => "left out by you",
        Placing::LeftOut(Dismissal::Litter) => "left by a system or an editor",
        Placing::LeftOut(Dismissal::NoSolution) => "a header or a compiled program",
        Placing::LeftOut(Dismissal::PartOf(_)) => "a part of the program for that problem",
        Placing::LeftOut(Dismissal::EmptyFolder) => "an empty folder",
        Placing::LeftOut(Dismissal::HasRival) => "another file is for that problem",
        Placing::Open(Question::Flawed(Flaw::Unopened(why))) => {
            return format!("open: it cannot be read: {why}");
        }
        Placing::Open(Question::Flawed(_)) => "open: it is a link, or no plain file",
        Placing::Open(Question::NoStudent) => {
            "open: its path does not fit --files, so it has no student"
        }
        Placing::Open(Question::Namesakes) => "open: two students seem to have this name",
        Placing::Open(Question::NoProblem) => "open: its name has no problem's",
        Placing::Open(Question::SeveralProblems) => "open: its name has those of several problems",
        Placing::Open(Question::UnknownProblem) => "open: no problem has the name that you typed",
        Placing::Open(Question::NoSource(_)) => "open: it is no source in a known language",
        Placing::Open(Question::Rivals(_)) => "open: it is one of several files for its problem",
        Placing::Open(Question::CameLater) => CAME_LATER,
    }
    .into()
}
