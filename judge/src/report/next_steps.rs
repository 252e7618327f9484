//! The foot of a failure's report.

use super::rerun::rerun;
use super::terminal::{DIM, show};
use crate::evidence::Evidence;
use crate::judge::{Judged, Outcome, Settings};
use crate::model::{Ending, Limit, Note, Verdict};
use std::ffi::OsString;

/// A command that may help, and what it is for.
fn suggestion(judged: &Judged) -> Option<(Settings, &'static str)> {
    let (language, mut settings) = (
        judged.language.filter(|_| !judged.is_debug)?,
        judged.settings.clone(),
    );
    let is_slow = matches!(
        judged.first_failure()?.outcome,
        Outcome::Stopped(Ending::Exceeded(Limit::Cpu), _)
    );
    // A missing return can make a loop endless.
    let is_warned = judged
        .notes
        .iter()
        .any(|note| matches!(note, Note::Warning { .. }));
    match judged.verdict() {
        verdict
            if !language.debug.is_empty()
                && (verdict == Verdict::WrongAnswer || is_slow && is_warned) =>
        {
            settings.is_debug = true;
            Some((settings, "checks for overflows and bad indexes"))
        }
        _ if is_slow => {
            settings.language = Some(language.faster.clone()?);
            Some((settings, "often faster, and the online judge has it too"))
        }
        _ => None,
    }
}

/// The files to look at, and the commands to run next.
pub fn foot(judged: &Judged, evidence: &Evidence, invocation: &[OsString]) -> String {
    let (case, kept) = (&evidence.case, &judged.kept);
    let mut rows = vec![("input", show(&case.input))];
    rows.extend(case.has_answer.then(|| ("expected", show(&case.expected))));
    if judged.spec.decider.interactor().is_none()
        || kept.output.metadata().is_ok_and(|file| file.len() > 0)
    {
        rows.push(("actual", show(&kept.output)));
    }
    rows.extend(
        evidence
            .exchanges
            .as_ref()
            .map(|_| ("dialogue", show(&kept.transcript))),
    );
    if kept.stderr.exists() {
        let remark = if evidence.stderr_was_cut {
            " (only its end: it was a flood)"
        } else {
            ""
        };
        rows.push(("stderr", show(&kept.stderr) + remark));
    }
    rows.push(("rerun", rerun(invocation, &judged.settings, &case.name)));
    if let Some((settings, why)) = suggestion(judged) {
        rows.push((
            "try",
            format!(
                "{}  {DIM}# {why}{DIM:#}",
                rerun(invocation, &settings, &case.name)
            ),
        ));
    }
    let row = |(name, value)| format!("  {DIM}{name:8}{DIM:#}  {value}\n");
    "\n".to_owned() + &String::from_iter(rows.into_iter().map(row))
}
