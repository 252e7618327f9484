//! Making the view of one solution's results.

use super::heading::heading;
use super::next_steps;
use super::{CaseView, ErrorView, FailureView, ResultView, SolutionView, UnansweredView, outcome};
use crate::build::source_and_language;
use crate::judge::{CaseResult, Context, Judged, Outcome};
use crate::model::{Declared, Findings, Note, Verdict};
use crate::report::diagnostic::Diagnostic;
use crate::report::{rerun, words};
use stars_base::text;
use std::ffi::OsString;

/// `invocation` is the command that judges this solution, from which the one that reruns a case is made. It is
/// empty if no command can.
pub fn solution_view(
    context: &Context,
    judged: &Judged,
    declared: Option<Declared>,
    findings: Findings,
    invocation: &[OsString],
) -> SolutionView {
    let mut notes = context.diagnostics.for_report_on(Some(judged.id));
    let own_count = notes.len();
    notes.extend(context.diagnostics.for_report_on(None));
    let mut diagnostics: Vec<_> = notes.iter().map(Diagnostic::from).collect();
    for (note, diagnostic) in notes.iter().zip(&mut diagnostics) {
        if let (Note::OwnHeader { .. }, Some(command)) =
            (note, rerun::with_verb("bundle", invocation, &context.flags))
        {
            diagnostic.help = Some(command);
        }
    }
    let mut artifacts = vec![&judged.artifacts.transcript, &judged.artifacts.output];
    // What a crash printed says less than its trace.
    if judged.verdict() == Verdict::RuntimeError {
        artifacts.insert(1, &judged.artifacts.stderr);
    }
    let case_view = |case| case_view(case, &findings);
    let result = ResultView {
        heading: heading(context, judged, &diagnostics),
        conclusion: judged.conclusion.clone(),
        is_as_hoped: judged.meets(declared.as_ref().unwrap_or(&Declared::ACCEPTED)),
        false_claim: declared
            .as_ref()
            .and_then(|declared| judged.false_claim(declared))
            .map(|claim| {
                words::false_claim(claim, &judged.named_verdicts(), judged.score.as_ref())
            }),
        score: judged.score.clone(),
        search: None,
        compiler_message: judged.build.as_ref().err().map(words::compiler_message),
        compiled_file: judged
            .build
            .as_ref()
            .err()
            .and_then(|error| error.file.clone()),
        cases: judged.cases.iter().map(case_view).collect(),
        case_count: judged.case_count,
        diagnostics,
        own_count,
        failure: failure(context, judged, &findings, invocation),
        findings,
        unanswered: unanswered(judged),
        artifact: artifacts.into_iter().find(|file| file.exists()).cloned(),
    };
    // After a failure, a doubt is only a note.
    let doubts = judged
        .conclusion
        .doubts()
        .iter()
        .filter(|_| judged.conclusion.is_incomplete());
    let errors = doubts
        .map(|doubt| ErrorView::of_doubt(&context.problem.id(), doubt))
        .collect();
    let (source, language) = source_and_language(&judged.build).unzip();
    SolutionView {
        problem: context.problem.id(),
        source: source.map(|file| text::decoded_path(&context.problem.shown(&file))),
        language: language.map(|language| language.name.as_str()),
        declared,
        result: Some(result),
        errors,
    }
}

fn case_view(result: &CaseResult, findings: &Findings) -> CaseView {
    let case = &result.case;
    let of_crash = result
        .outcome
        .crash()
        .and_then(|crash| crash.location.as_ref());
    let call = case.call();
    let generator = call.and_then(|call| call.generator.file_name());
    CaseView {
        name: case.name.clone(),
        generator: generator
            .map(|name| text::decoded_path(name.as_ref()))
            .or(case.is_extreme().then(|| "extreme".into())),
        verdict: result.verdict(),
        is_checked: result.case.is_checked()
            || matches!(result.outcome, Outcome::Checked(..) | Outcome::Partial(..)),
        usage: result.usage,
        ran_out_of_cpu: outcome::ran_out_of_cpu(&result.outcome),
        mismatch: result.outcome.mismatch().map(|mismatch| mismatch.expected),
        location: findings.location(&case.name).or(of_crash).cloned(),
        reason: outcome::reason(&result.outcome),
        stderr: result.stderr.clone(),
    }
}

fn failure(
    context: &Context,
    judged: &Judged,
    findings: &Findings,
    invocation: &[OsString],
) -> Option<FailureView> {
    let outcome = &judged.first_failure()?.outcome;
    let evidence = judged.evidence.clone()?;
    Some(FailureView {
        headline: outcome::headline(outcome),
        crash: outcome.crash().cloned(),
        files: next_steps::files(context, judged, &evidence),
        commands: next_steps::commands(context, judged, &evidence, findings, invocation),
        evidence,
    })
}

fn unanswered(judged: &Judged) -> Vec<UnansweredView> {
    let view = |run: &CaseResult| {
        Some(UnansweredView {
            name: run.case.name.clone(),
            printed: run.printed.clone()?,
        })
    };
    judged.cases.iter().filter_map(view).collect()
}
