//! Running a crash again in a debug build, to find its line. That never changes a verdict.

use super::rules::Rules;
use super::{Judged, case};
use crate::build::{Builder, Flavour};
use crate::model::SecondLook;
use crate::progress::Progress;
use stars_run::Runner;

/// `None` if there was no RE, if its line is known, or if the program has no debug build.
pub fn take(rules: &Rules, builder: &Builder, judged: &Judged) -> Option<SecondLook> {
    let case = judged.first_crash.as_ref()?;
    let program = judged.build.as_ref().ok()?;
    let outcome = &judged
        .cases
        .iter()
        .find(|result| result.name == case.name)?
        .outcome;
    let has_debug_build = !program.source()?.language.debug.is_empty();
    if outcome.has_line() || !has_debug_build || program.flavour != Flavour::Judge {
        return None;
    }
    let checked = builder
        .build_again(program, Flavour::Trace)
        .and_then(|build| Ok(build?));
    let lacks_sanitizers = checked
        .as_ref()
        .is_ok_and(|checked| checked.lacks_sanitizers);
    let found = checked.and_then(|checked| {
        let _tracing = Progress::start(&format!("tracing {}", case.name), 0);
        let attempt = case::judge(rules, &mut Runner::new()?, &checked, case)?;
        Ok(attempt.outcome.crash().cloned())
    });
    Some(SecondLook {
        case: case.name.clone(),
        found: found.map_err(|error| format!("{error:#}")),
        lacks_sanitizers,
    })
}
