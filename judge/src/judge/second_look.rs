//! Running a crash again in a debug build, to find its line. That never changes a verdict.

use super::{Context, Judged, denial, judge_case};
use crate::build::Flavour;
use crate::model::{Note, SecondLook, Verdict};
use crate::progress::Progress;
use stars_run::Runner;

/// `None` if there was no RE, if the line of the first is known, or if the program has no debug build.
pub fn second_look(context: &Context, judged: &Judged) -> Option<SecondLook> {
    denial::look_for(context, judged);
    let program = judged.build.as_ref().ok()?;
    let crashed = judged
        .cases
        .iter()
        .find(|result| result.verdict() == Verdict::RuntimeError)?;
    if crashed.outcome.is_explained() || !program.can_be_built_with_checks() {
        return None;
    }
    let case = &crashed.case;
    let look = || {
        let checked = context.builder().build_again(program, Flavour::Trace)??;
        if checked.lacks_sanitizers {
            context.diagnostics.add_on(judged.id, Note::NoSanitizers);
        }
        let _tracing = Progress::start(&format!("tracing {}", case.name), 0);
        let attempt = judge_case(context, &mut Runner::new()?, &checked, case, None)?;
        anyhow::Ok(attempt.outcome.crash().cloned())
    };
    Some(SecondLook {
        case: case.name.clone(),
        found: look().map_err(|error| format!("{error:#}")),
    })
}
