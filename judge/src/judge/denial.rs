//! Finding out whether containment made a solution fail. That never changes a verdict.

use super::{Context, Judged, judge_case};
use crate::language::Family;
use crate::model::{Note, Verdict};
use stars_run::{Denial, Runner};
use std::path::Path;
use std::time::Duration;

/// A program mostly opens its files as it starts, so this much CPU time is enough to see that.
const TIME: Duration = Duration::from_millis(500);

/// Runs the first failing case again with its system calls traced, and adds a note if one is denied. Standard error
/// would not do, since C only gets a null pointer.
pub fn look_for(context: &Context, judged: &Judged) {
    let (Ok(program), Some(failure)) = (&judged.build, judged.first_failure()) else {
        return;
    };
    let mut traced = program.clone();
    let is_of_limits = matches!(
        failure.verdict(),
        Verdict::MemoryLimitExceeded | Verdict::OutputLimitExceeded
    );
    let Some(access) = traced.launch.access.as_mut().filter(|_| !is_of_limits) else {
        return;
    };
    access.is_traced = true;
    let readable = access.readable.paths();
    let attempt = Runner::new().and_then(|mut runner| {
        judge_case(context, &mut runner, &traced, &failure.case, Some(TIME))
    });
    // A JVM tries a socket as it starts, to see whether there is a network.
    let is_jvm = program
        .language
        .is_some_and(|language| matches!(language.family, Family::Java | Family::Kotlin));
    let mut denials = attempt.map_or(Vec::new(), |attempt| attempt.run.denials);
    denials.retain(|denial| match denial {
        Denial::Network => !is_jvm,
        // Mono offers its counters to other programs in a file there.
        Denial::File(path) if path == "/dev/shm/" || path.starts_with("/dev/shm/mono.") => false,
        // Runtimes try to write where they may only read, as Python does in `__pycache__`, and do well without.
        Denial::File(path) => !readable
            .iter()
            .any(|folder| Path::new(path).starts_with(folder)),
        Denial::Signal | Denial::Permissions => true,
    });
    let said = || Note::denial_in(&failure.outcome.crash()?.message);
    if let Some(note) = denials.pop().map(Note::Denied).or_else(said) {
        context.diagnostics.add_on(judged.id, note);
    }
}
