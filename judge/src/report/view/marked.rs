//! The views of one student's work on one problem.

use super::{ResultView, solution_view};
use crate::judge::Judged;
use crate::model::Findings;
use crate::tasks::grade::{Marked, SetProblem};

/// The view of every case, of which a student may see only the verdicts, and the view that may be shown in full.
pub fn marked_views(
    problem: &SetProblem,
    marked: &Marked,
) -> (Option<ResultView>, Option<ResultView>) {
    let view = |judged: &Judged, findings| {
        solution_view(&problem.context, judged, None, findings, &[]).result
    };
    let shown = match &marked.shown {
        Some((alone, findings)) => view(alone, findings.clone()),
        // A compiler has seen no case.
        None if marked.judged.build.is_err() => view(&marked.judged, Findings::default()),
        None => None,
    };
    (view(&marked.judged, Findings::default()), shown)
}
