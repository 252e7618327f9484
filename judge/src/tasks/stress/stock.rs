//! Saving the inputs that a search would try as cases, with the reference's answers.

use super::{Request, SearchTools};
use crate::cases::{self, Case, reader, split_at_planned};
use crate::judge::Context;
use crate::progress::Progress;
use crate::store::cache::{digest, digest_file};
use crate::tasks::save;
use anyhow::{Context as _, Result, ensure};
use stars_run::Runner;
use stars_shape::InputSize;
use std::collections::{HashMap, HashSet};

/// Inputs that repeat a case or are illegal are made up for with other seeds, so many times.
const ROUNDS: usize = 30;

pub struct Stocked {
    pub cases: Vec<Case>,
    pub largest: Option<InputSize>,
    /// How many of them have the commonest answer.
    pub most_equal: usize,
}

/// Saves `count` new cases from the first source of inputs. Nothing is saved unless all can be made.
pub fn stock(context: &Context, tools: &SearchTools, count: usize) -> Result<Stocked> {
    let problem = &context.problem;
    problem.ensure_room_for_cases()?;
    let reference = tools.reference.as_ref().context(
        "there is no reference to make the answers: put a solution that you trust beside the cases as brute.py, or give --reference",
    )?;
    let existing = context.all_cases()?;
    let mut seen = HashSet::new();
    for case in split_at_planned(&existing).0 {
        seen.insert(digest(reader::text(&case.input)?.as_bytes()));
    }
    let progress = Progress::start("making cases", count);
    let mut runner = Runner::new()?;
    let (mut drafts, mut largest, mut answers) = (Vec::new(), None, HashMap::new());
    'rounds: for round in 0..ROUNDS {
        // A short series has only the least and the greatest inputs, so each round's is longer.
        let runs = count + 4 * round;
        let series = tools
            .requests(context, Some(runs), (round * runs) as u64)?
            .swap_remove(0);
        // The largest come first, since they repeat least, and a test needs them most.
        for request in (0..runs).rev().map(&series.nth) {
            if drafts.len() == count {
                break 'rounds;
            }
            let [input, answer] =
                ["in", "out"].map(|end| runner.file(&format!("{}.{end}", drafts.len())));
            let size = request.write(&mut runner, &input)?;
            let is_illegal = |runner: &mut Runner| {
                anyhow::Ok(
                    !request.is_trusted()
                        && tools
                            .validators
                            .check(runner, &request.to_string(), &input)?
                            .is_some(),
                )
            };
            if !seen.insert(digest_file(&input)?) || is_illegal(&mut runner)? {
                continue;
            }
            let answered = reference.answer(&mut runner, &input, &answer);
            answered.with_context(|| failure(request, &size))?;
            *answers.entry(digest_file(&answer)?).or_insert(0) += 1;
            largest = InputSize::larger(largest, size);
            drafts.push((input, answer));
            progress.advance();
        }
    }
    ensure!(
        drafts.len() == count,
        "only {} of {count} inputs were new and legal, so none was saved: ask for fewer",
        drafts.len()
    );

    problem.ensure_folder(context.flags.search.inputs.shape.as_deref())?;
    drafts.sort_by_key(|(input, _)| reader::size_hint(input));
    let is_free = |name: &String| {
        !save::is_taken(&problem.root, name) && cases::named(&existing, name).is_none()
    };
    let names = (1..)
        .map(|number| format!("generated-{number}"))
        .filter(is_free);
    let mut cases = Vec::new();
    for ((input, answer), name) in drafts.iter().zip(names) {
        cases.push(save::case(
            &problem.root,
            &Case::new(&name, input, answer),
            &[],
        )?);
    }
    Ok(Stocked {
        cases,
        largest,
        most_equal: answers.into_values().max().unwrap_or(0),
    })
}

fn failure(request: Request, size: &Option<InputSize>) -> String {
    let size = size
        .as_ref()
        .map(|size| format!(", with {size} (--max-size keeps inputs smaller)"));
    format!(
        "the reference failed on {request}{}, so no case was saved",
        size.unwrap_or_default()
    )
}
