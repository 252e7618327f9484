//! The rows of one solution's table. The cases that a generator made share a row, unless they fail.

use super::terminal::{count, escape};
use super::view::CaseView;
use std::time::Duration;

/// This many of a generator's failures get rows of their own. The others share one for each verdict.
const OWN_ROWS: usize = 3;

/// One case, or several that have the same generator and verdict.
pub struct Row<'a> {
    pub first: &'a CaseView,
    others: Vec<&'a CaseView>,
    is_shared: bool,
}

pub fn rows(cases: &[CaseView]) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = Vec::new();
    for case in cases {
        let Some(generator) = &case.generator else {
            rows.push(Row::new(case, false));
            continue;
        };
        let mut own = Vec::from_iter(
            rows.iter_mut()
                .filter(|row| row.first.generator.as_ref() == Some(generator)),
        );
        let is_shared = !case.verdict.is_failure()
            || own.iter().filter(|row| !row.is_shared).count() >= OWN_ROWS;
        own.retain(|row| is_shared && row.is_shared && row.first.verdict == case.verdict);
        match own.pop() {
            Some(row) => row.others.push(case),
            None => rows.push(Row::new(case, is_shared)),
        }
    }
    // A generator's passes come first, then its failures that have rows of their own, and then its other failures.
    for own in rows
        .chunk_by_mut(|a, b| a.first.generator.is_some() && a.first.generator == b.first.generator)
    {
        own.sort_by_key(|row| (row.first.verdict.is_failure(), row.is_shared));
    }
    rows
}

impl<'a> Row<'a> {
    fn new(first: &'a CaseView, is_shared: bool) -> Self {
        Self {
            first,
            others: Vec::new(),
            is_shared,
        }
    }

    /// The case, if the row has only one.
    pub fn only_case(&self) -> Option<&'a CaseView> {
        self.others.is_empty().then_some(self.first)
    }

    /// The case's name, or such as `gen.cpp, 50 cases`. It is escaped.
    pub fn name(&self) -> String {
        let cases = count(1 + self.others.len() as u64, "case");
        match &self.first.generator {
            Some(generator) if !self.others.is_empty() => format!("{}, {cases}", escape(generator)),
            _ => escape(&self.first.name),
        }
    }

    pub fn worst_time(&self) -> Option<Duration> {
        self.cases().filter_map(|case| case.usage.cpu).max()
    }

    pub fn worst_memory(&self) -> Option<u64> {
        self.cases().filter_map(|case| case.usage.memory).max()
    }

    fn cases(&self) -> impl Iterator<Item = &CaseView> {
        self.others.iter().copied().chain([self.first])
    }
}
