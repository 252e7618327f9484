//! `--json`. Fields may be added, never removed.

use super::terminal::escape;
use super::view::{CaseView, ErrorView, ResultView, SolutionView, View};
use crate::compare::Place;
use crate::model::{Location, Score};
use crate::report::diagnostic::Diagnostic;
use anyhow::Result;
use serde::Serialize;
use stars_base::text;
use std::time::Duration;

#[derive(Serialize)]
struct Document<'a> {
    problems: Vec<JsonProblem<'a>>,
    errors: Vec<&'a ErrorView>,
    /// Only there if inputs were validated.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_inputs: Option<Vec<JsonIllegalInput<'a>>>,
}

#[derive(Serialize)]
struct JsonIllegalInput<'a> {
    id: &'a str,
    case: &'a str,
    input: String,
    validator: Option<String>,
    message: &'a str,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    id: &'a str,
    source: Option<&'a str>,
    language: Option<&'a str>,
    declared: Option<&'a str>,
    verdict: String,
    score: Option<&'a Score>,
    cause: Option<String>,
    cases: Vec<JsonCase<'a>>,
    message: Option<&'a str>,
    notes: Vec<String>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    name: &'a str,
    verdict: String,
    checked: bool,
    cpu_ms: Option<f64>,
    wall_ms: f64,
    memory_kb: Option<u64>,
    mismatch: Option<Place>,
    location: Option<&'a Location>,
    message: Option<&'a str>,
}

pub fn document(view: &View) -> Result<String> {
    let json = serde_json::to_string(&Document {
        problems: view.results().map(problem).collect(),
        errors: view.errors(),
        illegal_inputs: (!view.validations.is_empty()).then(|| illegal_inputs(view)),
    })?;
    // JSON allows some characters raw that a terminal would act on.
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if c > '~' && escape(c.to_string()).starts_with('\\') {
            safe += &format!("\\u{:04x}", c as u32);
        } else {
            safe.push(c);
        }
    }
    Ok(safe + "\n")
}

fn illegal_inputs(view: &View) -> Vec<JsonIllegalInput<'_>> {
    let mut all = Vec::new();
    for validation in &view.validations {
        all.extend(validation.illegal.iter().map(|illegal| JsonIllegalInput {
            id: &validation.problem,
            case: &illegal.case,
            input: text::decoded_path(&illegal.input),
            validator: illegal.validator.as_deref().map(text::decoded_path),
            message: &illegal.reason,
        }));
    }
    all
}

fn problem<'a>((solution, result): (&'a SolutionView, &'a ResultView)) -> JsonProblem<'a> {
    JsonProblem {
        id: &solution.problem,
        source: solution.source.as_deref(),
        language: solution.language,
        declared: solution.declared.as_ref().map(|declared| &*declared.name),
        verdict: result.conclusion.verdict().to_string(),
        score: result.score.as_ref(),
        cause: result.cause(),
        cases: result.cases.iter().map(case).collect(),
        message: result.compiler_message.as_deref(),
        notes: result
            .all_diagnostics()
            .iter()
            .map(ToString::to_string)
            .collect(),
        diagnostics: result.all_diagnostics(),
    }
}

fn case(case: &CaseView) -> JsonCase<'_> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    JsonCase {
        name: &case.name,
        verdict: case.verdict.to_string(),
        checked: case.is_checked,
        cpu_ms: case.usage.cpu.map(milliseconds),
        wall_ms: milliseconds(case.usage.wall),
        memory_kb: case.usage.memory.map(|bytes| bytes / 1024),
        mismatch: case.mismatch,
        location: case.location.as_ref(),
        message: case.reason.as_deref(),
    }
}
