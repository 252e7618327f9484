//! The files to look at after a failure, and the commands to run next.

use super::outcome::ran_out_of_cpu;
use crate::build::{Flavour, Program};
use crate::diagnose::{Cause, Evidence};
use crate::flags::Flags;
use crate::judge::{Context, Judged, Outcome};
use crate::language::Family;
use crate::language::functions::functions;
use crate::model::{Findings, Profile, Verdict};
use crate::report::rerun::{command_line, rerun, with_flags, with_verb};
use crate::report::terminal::{DIM, show};
use stars_run::{Ending, Limit};
use std::ffi::OsString;
use std::path::Path;

pub fn files(
    context: &Context,
    judged: &Judged,
    evidence: &Evidence,
) -> Vec<(&'static str, String)> {
    let case = &evidence.case;
    let artifacts = &judged.artifacts;
    let mut steps = vec![("input", show(&case.input))];
    if let Some(call) = case.call() {
        steps.push(("made by", command_line(&call.words())));
    }
    if case.has_answer() {
        steps.push(("expected", show(&case.expected)));
    }
    let is_interactive = context.problem.is_interactive();
    if !is_interactive || artifacts.output.metadata().is_ok_and(|file| file.len() > 0) {
        steps.push(("actual", show(&artifacts.output)));
    }
    if evidence.exchanges.is_some() {
        steps.push(("dialogue", show(&artifacts.transcript)));
    }
    if artifacts.stderr.exists() {
        let mut file = show(&artifacts.stderr);
        if evidence.stderr_was_cut {
            file += " (only its end: it was a flood)";
        }
        steps.push(("stderr", file));
    }
    steps
}

pub fn commands(
    context: &Context,
    judged: &Judged,
    evidence: &Evidence,
    findings: &Findings,
    invocation: &[OsString],
) -> Vec<(&'static str, String)> {
    if invocation.is_empty() {
        return Vec::new();
    }
    let case = &evidence.case;
    // `stress` judges with a debug build unasked, if only that fails.
    let is_debug = judged
        .build
        .as_ref()
        .is_ok_and(|program| program.flavour == Flavour::Debug);
    let flags = Flags {
        debug: is_debug,
        ..context.flags.clone()
    };
    let mut steps = vec![("rerun", rerun(invocation, &flags, &case.name))];
    let profile = findings
        .profile
        .as_ref()
        .filter(|profile| profile.case == case.name);
    if !is_debug && let Some((flags, why)) = suggestion(judged, profile, flags) {
        let command = rerun(invocation, &flags, &case.name);
        steps.push(("try", command));
        steps.push(("", format!("{DIM}# {why}{DIM:#}")));
    }
    if is_worth_tracing(judged, evidence, findings) {
        steps.extend(
            with_verb("trace", invocation, &context.flags).map(|command| ("calls", command)),
        );
    }
    steps
}

/// The `stress` command for a solution that comes with the problem. An `accepted` one serves if there is no other reference.
pub fn search_against(
    context: &Context,
    judged: &Judged,
    accepted: Option<&Path>,
) -> Option<String> {
    let mut words: Vec<OsString> = vec![
        "stars-judge".into(),
        "stress".into(),
        context.problem.name().into(),
        judged.source()?.into(),
    ];
    let has_reference = !context.spec.references.is_empty()
        || context
            .problem
            .source_called("brute")
            .is_ok_and(|brute| brute.is_some());
    if let Some(accepted) = accepted.filter(|_| !has_reference) {
        words.extend(["--reference".into(), accepted.into()]);
    }
    if !context.can_make_inputs() {
        words.extend(["--shape".into(), "SHAPE".into()]);
    }
    Some(with_flags(&words, &context.flags, None))
}

/// Whether a recursive program has a wrong output, has overflowed its stack, or has made a flood of calls.
fn is_worth_tracing(judged: &Judged, evidence: &Evidence, findings: &Findings) -> bool {
    let Some(source) = judged
        .build
        .as_ref()
        .ok()
        .filter(|program| !program.is_generated())
        .and_then(Program::source)
    else {
        return false;
    };
    let is_wrong = matches!(
        judged.verdict(),
        Verdict::WrongAnswer | Verdict::PresentationError
    );
    let is_too_deep = matches!(
        evidence.cause,
        Some(Cause::StackOverflow | Cause::RecursionLimit)
    );
    (is_wrong || is_too_deep || findings.blame_recursion())
        && functions(source.language.family, &source.text)
            .iter()
            .any(|function| function.is_recursive)
}

/// Other flags that may show more, and what they are for.
fn suggestion(
    judged: &Judged,
    profile: Option<&Profile>,
    mut flags: Flags,
) -> Option<(Flags, String)> {
    let program = judged.build.as_ref().ok()?;
    let language = program.language?;
    let outcome = &judged.first_failure()?.outcome;
    let is_slow = ran_out_of_cpu(outcome);
    // An overflow can make a loop endless, and so can a missing return, which the compiler warns of.
    let may_be_endless =
        program.has_warnings || profile.is_some_and(|profile| profile.tiny_input.is_some());
    // A program that has overwritten its own memory can wait for ever on a lock in the C library.
    let is_stuck = language.family == Family::C
        && matches!(outcome, Outcome::Stopped(Ending::Exceeded(Limit::Wall), _));
    let may_be_undefined =
        judged.verdict() == Verdict::WrongAnswer || (is_slow && may_be_endless) || is_stuck;
    if may_be_undefined && !language.debug.is_empty() {
        flags.debug = true;
        Some((flags, "checks for overflows and bad indexes".into()))
    } else {
        let (faster, time) = profile?.faster?;
        flags.rules.build.language = Some(faster.into());
        Some((
            flags,
            format!(
                "passed this case in {:.2} s, and the online judge has it too",
                time.as_secs_f64()
            ),
        ))
    }
}
