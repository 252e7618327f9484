//! What a student wants to know of a problem before solving it.

use crate::cases::{Case, reader};
use crate::diagnose::Head;
use crate::judge::Context;
use crate::language::Language;
use crate::language::bounds::{StatedBound, stated_bounds};
use anyhow::Result;
use stars_base::text;
use stars_run::Limits;
use std::path::PathBuf;

pub struct Brief {
    /// The problem's name, and its title if it has one.
    pub name: String,
    pub url: Option<String>,
    pub language: &'static Language,
    pub limits: Limits,
    /// The first validator that states any bounds, and those.
    pub bounds: Option<(PathBuf, Vec<StatedBound>)>,
    /// The input and the answer of a small case.
    pub example: Option<[Head; 2]>,
    /// The error is that which judging would give.
    pub answers: Result<Answers>,
}

/// How many of a problem's cases have their outputs checked.
pub struct Answers {
    pub checked: usize,
    pub unchecked: usize,
}

pub fn brief(context: &Context, language: &'static Language) -> Result<Brief> {
    let mut bounds = None;
    for validator in context
        .spec
        .validators
        .iter()
        .map(|tool| &tool.value.source)
    {
        if bounds.is_none() && validator.is_file() {
            let stated = stated_bounds(&text::read(validator)?);
            bounds = (!stated.is_empty()).then(|| (context.problem.shown(validator), stated));
        }
    }
    let answers = answers(context);
    let head = |file| Head::read(reader::open(file)?);
    let example = match &example(context)? {
        Some(case) => Some([head(&case.input)?, head(&case.expected)?]),
        None => None,
    };
    let spec = &context.spec;
    Ok(Brief {
        name: format!(
            "{} {}",
            context.problem.id(),
            spec.title.as_deref().unwrap_or_default()
        )
        .trim_end()
        .into(),
        url: spec.url.clone(),
        language,
        limits: spec.limits(Some(language), 0),
        bounds,
        example,
        answers,
    })
}

/// The smallest sample. Most of the community's problems have none, and then a small case is made.
fn example(context: &Context) -> Result<Option<Case>> {
    const SMALL: u64 = 500;
    if context.problem.is_interactive() {
        return Ok(None);
    }
    let all = context.inventory()?.cases.iter();
    let size = |case: &Case| reader::size_hint(&case.input);
    let stored = all
        .clone()
        .filter(|case| case.has_answer() && case.input.is_file());
    let stored = stored
        .min_by_key(|case| (!case.name.contains("sample"), size(case)))
        .cloned();
    if stored.as_ref().is_some_and(|case| size(case) <= SMALL) {
        return Ok(stored);
    }
    let is_small = |case: &&Case| {
        ["extreme/min-random", "extreme/small-narrow"]
            .iter()
            .any(|name| case.name.ends_with(name))
    };
    let mut planned = Vec::from_iter(all.clone().filter(is_small).cloned());
    if planned.is_empty() {
        planned.extend(all.clone().find(|case| case.call().is_some()).cloned());
    }
    // The line about answers says why nothing can be made.
    let made = context.made(&planned).unwrap_or_default();
    let cases = made.into_iter().filter(Case::has_answer).chain(stored);
    // An input of about this many bytes shows the format, and fits on the screen.
    Ok(cases.min_by_key(|case| size(case).abs_diff(24)))
}

/// It builds the reference if a case needs one, since only that shows that it can run here.
fn answers(context: &Context) -> Result<Answers> {
    let cases = context.cases()?;
    let needs_reference = |case: &&Case| !case.is_checked() && case.plan.is_some();
    let planned = cases.iter().filter(needs_reference).count();
    let can_answer = planned > 0
        && (context.problem.is_interactive()
            || context.first_reference(&context.spec.references)?.is_some()
            || context.brute()?.is_some());
    let checked = cases.iter().filter(|case| case.is_checked()).count()
        + if can_answer { planned } else { 0 };
    Ok(Answers {
        checked,
        unchecked: cases.len() - checked,
    })
}
