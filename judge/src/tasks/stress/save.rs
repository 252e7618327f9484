//! Saving a failing input as a case.

use crate::cases::{self, Case, Check, reader};
use crate::compare::Cursor;
use crate::judge::Context;
use crate::problem::Problem;
use crate::store::Batch;
use crate::tasks::save;
use anyhow::Result;
use stars_base::interrupt;
use std::fs;
use std::path::Path;

/// The case that has a failing input.
#[derive(Clone)]
pub enum Saved {
    New(Case),
    /// The folder had it already.
    Known(Case),
    /// The folder had it without an expected output, and has the reference's now.
    Answered(Case),
    /// The folder had it, with another expected output than the reference's.
    Disputed(Case),
    /// The problem could not take it, for this reason, so its files are in the cache.
    InCache(Case, String),
}

impl Saved {
    pub fn case(&self) -> &Case {
        let (Self::New(case)
        | Self::Known(case)
        | Self::Answered(case)
        | Self::Disputed(case)
        | Self::InCache(case, _)) = self;
        case
    }
}

/// Saves `found` in the problem, in place of an `earlier` one. What a search has found is never lost, so if the problem
/// cannot take it, as a zip cannot, it goes into the cache.
pub fn save(context: &Context, found: &Case, earlier: Option<&Saved>) -> Result<Saved> {
    let Context { problem, cache, .. } = context;
    let why = match problem
        .ensure_room_for_cases()
        .and_then(|()| add(context, found, earlier))
    {
        Err(error) if interrupt::check().is_ok() => format!("{error:#}"),
        saved => return saved,
    };
    let [input, expected] =
        ["in", "out"].map(|end| cache.output(&found.name, &[problem.name()], end));
    cache.keep(&input, |file| fs::copy(&found.input, file).map(drop))?;
    if found.has_answer() {
        cache.keep(&expected, |file| fs::copy(&found.expected, file).map(drop))?;
    }
    Ok(Saved::InCache(
        Case {
            input,
            expected,
            ..found.clone()
        },
        why,
    ))
}

/// Adds `found` under a free name, unless a case has its input already. If the search made the `earlier` case, this one
/// replaces it.
fn add(context: &Context, found: &Case, earlier: Option<&Saved>) -> Result<Saved> {
    let problem = &context.problem;
    let mut known = problem.case_files()?;
    let mut outdated = Vec::new();
    if let Some(Saved::New(earlier)) = earlier {
        known.retain(|case| case.name != earlier.name);
        outdated.extend(earlier.files().cloned());
    }
    for old in &known {
        if is_same(&old.input, &found.input)? {
            let saved = reuse(problem, &with_checks(problem, old, found)?, found)?;
            // The solution may pass a case that the reference disputes, so that is no substitute for a failing one.
            if let (Saved::Disputed(_), Some(earlier)) = (&saved, earlier) {
                return Ok(earlier.clone());
            }
            Batch::within(&problem.root)?.commit(&outdated)?;
            return Ok(saved);
        }
    }
    known.extend(problem.included_cases()?);
    let mut draft = found.clone();
    let mut copy = 1;
    let is_taken = |name: &str| {
        let is_earlier = matches!(earlier, Some(Saved::New(earlier)) if earlier.name == name);
        cases::named(&known, name).is_some() || !is_earlier && save::is_taken(&problem.root, name)
    };
    while is_taken(&draft.name) {
        copy += 1;
        draft.name = format!("{}-{copy}", found.name);
    }
    problem.ensure_folder(context.flags.search.inputs.shape.as_deref())?;
    save::case(&problem.root, &draft, &outdated).map(Saved::New)
}

/// Makes the `old` case need the checks that `found`, which has its input, needs.
fn with_checks(problem: &Problem, old: &Case, found: &Case) -> Result<Case> {
    let strength = |case: &Case| case.debug_run.as_ref().map(|mark| mark.has_all_checks);
    let mut case = old.clone();
    if strength(found) > strength(old) {
        let mut batch = Batch::within(&problem.root)?;
        case.debug_run.clone_from(&found.debug_run);
        case.debug_run = save::debug_mark(&mut batch, &problem.root, &case)?;
        batch.commit(&Vec::from_iter(
            old.debug_run.iter().map(|mark| mark.file.clone()),
        ))?;
    }
    Ok(case)
}

fn reuse(problem: &Problem, old: &Case, found: &Case) -> Result<Saved> {
    if !found.has_answer() {
        return Ok(Saved::Known(
            old.clone().needing_answer(!problem.is_interactive()),
        ));
    }
    if old.has_answer() && is_same(&old.expected, &found.expected)? {
        return Ok(Saved::Known(old.clone()));
    }
    if old.has_answer() {
        return Ok(Saved::Disputed(old.clone()));
    }
    // The answer takes the place of any `NAME.any`.
    let (target, outdated) = match old.check {
        Check::Limits => (
            cases::answer_beside(&problem.root, &old.input)?,
            vec![old.expected.clone()],
        ),
        _ => (old.expected.clone(), Vec::new()),
    };
    let mut batch = Batch::within(&problem.root)?;
    let expected = save::file(&mut batch, &target, &found.expected)?;
    batch.commit(&outdated)?;
    Ok(Saved::Answered(Case {
        expected,
        check: Check::Answer,
        ..old.clone()
    }))
}

/// Whether two case files read alike. It stops at their first difference.
fn is_same(a: &Path, b: &Path) -> Result<bool> {
    let (mut a, mut b) = (reader::open(a)?, reader::open(b)?);
    Ok(Cursor::new(&mut a).skip_common(&mut Cursor::new(&mut b))? == (None, None))
}
