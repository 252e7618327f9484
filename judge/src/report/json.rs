//! `--json`. Fields may be added, never removed.

use super::table::reason;
use super::terminal::escape;
use super::{Unjudged, words};
use crate::compare::Place;
use crate::judge::{CaseResult, Judged};
use crate::model::Location;
use anyhow::Result;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
struct Document<'a> {
    problems: Vec<Problem<'a>>,
    errors: &'a [Unjudged],
}

#[derive(Serialize)]
struct Problem<'a> {
    id: &'a str,
    source: Option<String>,
    language: Option<&'a str>,
    declared: Option<&'a str>,
    verdict: String,
    cases: Vec<Case<'a>>,
    message: Option<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    verdict: String,
    cpu_ms: Option<f64>,
    wall_ms: f64,
    memory_kb: Option<u64>,
    mismatch: Option<Place>,
    location: Option<&'a Location>,
    message: Option<String>,
}

pub fn document(judged: &[Judged], errors: &[Unjudged]) -> Result<String> {
    let problems = judged.iter().map(problem).collect();
    let json = serde_json::to_string(&Document { problems, errors })?;
    // JSON allows some characters raw that a terminal would act on.
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        match c > '~' && escape(c.to_string()).starts_with('\\') {
            true => safe += &format!("\\u{:04x}", c as u32),
            false => safe.push(c),
        }
    }
    Ok(safe + "\n")
}

fn problem(judged: &Judged) -> Problem<'_> {
    Problem {
        id: &judged.id,
        source: judged.source(),
        language: judged.language_name(),
        declared: judged.declared.map(|declared| declared.name),
        verdict: judged.verdict().to_string(),
        cases: judged.cases.iter().map(case).collect(),
        message: judged.compile_error.as_ref().map(words::compiler_message),
        notes: judged.notes.iter().map(words::note).collect(),
    }
}

fn case(case: &CaseResult) -> Case<'_> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    Case {
        name: &case.name,
        verdict: case.verdict().to_string(),
        cpu_ms: case.usage.cpu.map(milliseconds),
        wall_ms: milliseconds(case.usage.wall),
        memory_kb: case.usage.memory.map(|bytes| bytes / 1024),
        mismatch: case.mismatch(),
        location: case.crash().and_then(|crash| crash.location.as_ref()),
        message: reason(&case.outcome),
    }
}
