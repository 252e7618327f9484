//! The inputs that a search tries, from each of its sources.

use super::request::{Call, Request};
use super::{SearchTools, shape_size, sizes};
use crate::judge::Context;
use crate::problem::SEEDS;
use anyhow::Result;
use stars_shape::USUAL_RUNS;
use std::num::NonZeroUsize;

/// Tiny inputs are what a reference is best at, and they are cheap, so with one a shape gives this many inputs.
const RUNS_WITH_REFERENCE: usize = 200;
const GENERATOR_RUNS: usize = 300;
const GENERATOR_SIZE: usize = 100;

/// So many inputs from one source, from small to large.
pub struct Series<'a> {
    pub runs: usize,
    pub nth: Box<dyn Fn(usize) -> Request<'a> + Sync + 'a>,
}

impl SearchTools {
    /// Those of the validator or the shape, and then those of each generator. Each has the `asked` number of inputs, or else its
    /// usual one, and leaves out its first `skipped` seeds.
    pub fn requests(
        &self,
        context: &Context,
        asked: Option<usize>,
        skipped: u64,
    ) -> Result<Vec<Series<'_>>> {
        let flags = &context.flags.search;
        let seed_or = |usual: u64| flags.inputs.seed.unwrap_or(usual).wrapping_add(skipped);
        let runs = asked.unwrap_or(if self.reference.is_some() {
            RUNS_WITH_REFERENCE
        } else {
            USUAL_RUNS
        });
        let seed = seed_or(1);
        let mut all = Vec::new();
        if let Some(maker) = &self.maker {
            let greatest = maker
                .greatest_size()
                .map_or(1, |size| size.value)
                .clamp(1, shape_size(context)) as i64;
            let nth = move |number| Request::Validator {
                maker,
                seed: seed.wrapping_add(number as u64),
                cap: sizes::cap_at(number, runs, greatest),
            };
            all.push(Series {
                runs,
                nth: Box::new(nth),
            });
        }
        if let Some(shape) = &self.shape {
            let styles = shape.plan(runs, seed, shape_size(context))?;
            all.push(Series {
                runs,
                nth: Box::new(move |number| Request::Shape(shape, styles[number])),
            });
        }
        let size = Some(generator_size(context));
        let own = self.generator.iter().map(|generator| Call {
            generator,
            seed,
            size,
        });
        // A package's first seeds are among its cases, which are judged after the search.
        let packages = self.seeded_generators.iter().map(|generator| Call {
            generator,
            seed: seed_or(SEEDS + 1),
            size: None,
        });
        for last in own.chain(packages) {
            let runs = asked.unwrap_or(GENERATOR_RUNS);
            let call = last.series(runs);
            all.push(Series {
                runs,
                nth: Box::new(move |number| Request::Generator(call(number))),
            });
        }
        Ok(all)
    }
}

/// The largest size that a generator is asked for.
pub fn generator_size(context: &Context) -> usize {
    context
        .flags
        .search
        .max_size
        .map_or(GENERATOR_SIZE, NonZeroUsize::get)
}
