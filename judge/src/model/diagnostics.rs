//! The one place where notes are collected.

use super::Note;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// All that the user should know about one problem and the solutions that are judged on it. Any module may add a note,
/// and only `report` reads them, so a note can never change what the judge does.
#[derive(Default)]
pub struct Diagnostics {
    entries: Mutex<Vec<Collected>>,
    solution_count: AtomicUsize,
}

/// Tells one judged solution from the others.
#[derive(Clone, Copy, PartialEq)]
pub struct SolutionId(usize);

struct Collected {
    note: Note,
    /// `None` for a note on the problem or on this machine.
    solution: Option<SolutionId>,
    is_reported: bool,
}

impl Diagnostics {
    pub fn new_solution(&self) -> SolutionId {
        SolutionId(self.solution_count.fetch_add(1, Relaxed))
    }

    /// Adds a note that holds whatever the solution.
    pub fn add(&self, note: Note) {
        self.collect(None, note);
    }

    pub fn add_on(&self, solution: SolutionId, note: Note) {
        self.collect(Some(solution), note);
    }

    /// The notes on `solution`, or else those that hold for every solution.
    pub fn for_report_on(&self, solution: Option<SolutionId>) -> Vec<Note> {
        self.report(|entry| entry.solution == solution)
    }

    /// The notes that hold for every solution, and that no report has had yet.
    pub fn for_report_of_rest(&self) -> Vec<Note> {
        self.report(|entry| entry.solution.is_none() && !entry.is_reported)
    }

    fn collect(&self, solution: Option<SolutionId>, note: Note) {
        let mut entries = self.entries();
        let is_same = |entry: &Collected| entry.solution == solution && entry.note == note;
        if !entries.iter().any(is_same) {
            entries.push(Collected {
                note,
                solution,
                is_reported: false,
            });
        }
    }

    fn report(&self, is_wanted: impl Fn(&Collected) -> bool) -> Vec<Note> {
        let mut notes = Vec::new();
        for entry in self.entries().iter_mut().filter(|entry| is_wanted(entry)) {
            entry.is_reported = true;
            notes.push(entry.note.clone());
        }
        notes
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Collected>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
