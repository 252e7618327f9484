//! Running a failure again in a debug build, to find the line of a crash or the cause of a wrong answer. That never changes a verdict.

use super::profile::profile;
use super::{Context, Judged, denial, judge_case};
use crate::build::{Flavour, Program};
use crate::cases::{Case, reader};
use crate::model::{Findings, Note, SecondLook, Verdict};
use crate::progress::Progress;
use stars_run::Runner;

/// A debug build is slow, so it is only tried on a case of up to this many bytes, unless a crash is to be explained.
pub const SMALL_INPUT: u64 = 64 << 10;

/// Runs some of the failures of `judged` again, to find out more about them.
pub fn look_again(context: &Context, judged: &Judged) -> Findings {
    denial::look_for(context, judged);
    Findings {
        second_look: second_look(context, judged),
        profile: profile(context, judged),
    }
}

/// Looks at the first RE whose line is not known, or else at a first failure that is a WA on a small input. `None` if there is
/// neither, if the program has no debug build, or if that shows nothing about a WA.
fn second_look(context: &Context, judged: &Judged) -> Option<SecondLook> {
    let program = judged
        .build
        .as_ref()
        .ok()
        .filter(|program| program.can_be_built_with_checks())?;
    let crashed = judged
        .cases
        .iter()
        .find(|result| result.verdict() == Verdict::RuntimeError);
    if let Some(crashed) = crashed.filter(|crashed| !crashed.outcome.is_explained()) {
        return Some(look_at(context, judged, program, &crashed.case));
    }
    let wrong = judged.first_failure().filter(|first| {
        first.verdict() == Verdict::WrongAnswer
            && reader::size_hint(&first.case.input) <= SMALL_INPUT
    })?;
    Some(look_at(context, judged, program, &wrong.case))
        .filter(|look| matches!(look.found, Ok(Some(_))))
}

fn look_at(context: &Context, judged: &Judged, program: &Program, case: &Case) -> SecondLook {
    let look = || {
        let checked = context.builder().build_again(program, Flavour::Trace)??;
        if checked.lacks_sanitizers
            && judged
                .cases
                .iter()
                .any(|result| result.verdict() == Verdict::RuntimeError)
        {
            context.diagnostics.add_on(judged.id, Note::NoSanitizers);
        }
        let _tracing = Progress::start(&format!("tracing {}", case.name), 0);
        let attempt = judge_case(context, &mut Runner::new()?, &checked, case, None)?;
        anyhow::Ok(attempt.outcome.crash().cloned())
    };
    SecondLook {
        case: case.name.clone(),
        found: look().map_err(|error| format!("{error:#}")),
    }
}
