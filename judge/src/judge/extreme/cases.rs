//! Making the extreme cases with their answers, or finding them made.

use super::{InputMaker, answer_fairly};
use crate::build::Program;
use crate::cases::planned::Plan;
use crate::cases::{Case, Check, reader};
use crate::judge::{Context, made};
use crate::model::{Dropped, ExtremeSummary, NoExtremes};
use crate::pool;
use crate::progress::Progress;
use crate::store::made::MadeFiles;
use anyhow::{Context as _, Result};
use serde::{Deserialize, Serialize};
use stars_extreme::{EXTREMES, Extreme};
use stars_run::Runner;
use stars_shape::InputSize;
use std::collections::HashSet;
use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

/// An input that is too much for the reference is made this many times smaller, up to `TRIES` times.
const SHRINKING: i64 = 4;
const TRIES: usize = 6;

/// No further large input is made once they have this many bytes together.
const MOST_BYTES: u64 = 200 << 20;

/// What came of making one case.
#[derive(Serialize, Deserialize)]
enum Fate {
    /// The validator allows no such input, as it allows no star where it reads no graph.
    Impossible,
    Dropped(Dropped),
    Made {
        size: Option<InputSize>,
        is_lowered: bool,
    },
}

struct Making<'a> {
    context: &'a Context,
    maker: &'a InputMaker,
    reference: Option<Program>,
    store: MadeFiles,
    /// The greatest size that the reference may still manage, as far as is known.
    cap: AtomicI64,
    bytes: AtomicU64,
}

/// Those of the `planned` extreme cases that can be made, and what is to be said of them.
pub fn make(
    context: &Context,
    maker: &InputMaker,
    planned: &[Case],
) -> Result<(Vec<Case>, ExtremeSummary)> {
    let (reference, answers) = made::reference(context)?.unzip();
    let limits = context.spec.limits(None, 0);
    let fingerprint = format!(
        "{} {answers:?} {:?} {}",
        maker.fingerprint, limits.cpu, limits.memory
    );
    let store = MadeFiles::of(&context.cache, "extreme".as_ref(), &fingerprint);
    let making = Making {
        context,
        maker,
        reference,
        store,
        cap: i64::MAX.into(),
        bytes: 0.into(),
    };
    let progress = Progress::start("making extreme cases", planned.len());
    let all = pool::on_runners(context.jobs(), planned.len(), |runner, number| {
        let made = making.find_or_make(runner, &planned[number])?;
        progress.advance();
        Ok(Continue(made))
    })?;
    context.cache.prune(&context.cache.made());

    let mut summary = ExtremeSummary {
        shortfall: (!maker.has_greatest_sizes()).then_some(NoExtremes::SizesNotReached),
        ..ExtremeSummary::default()
    };
    let (mut cases, mut inputs) = (Vec::new(), HashSet::new());
    let mut has_whole_size = false;
    for (fate, case) in all {
        match (fate, case) {
            (Fate::Dropped(why), _) => summary.dropped.push(why),
            // A made file is named after its content.
            (Fate::Made { size, is_lowered }, Some(case)) => {
                has_whole_size |= !is_lowered && extreme_of(&case).is_some_and(Extreme::is_large);
                summary.size = InputSize::larger(summary.size.take(), size);
                cases.extend(inputs.insert(case.input.clone()).then_some(case));
            }
            _ => {}
        }
    }
    if !has_whole_size && planned.iter().filter_map(extreme_of).any(Extreme::is_large) {
        summary.shortfall.get_or_insert(NoExtremes::ReferenceFailed);
    }
    Ok((cases, summary))
}

fn extreme_of(case: &Case) -> Option<&'static Extreme> {
    match case.plan.as_deref()? {
        Plan::Extreme(number) => EXTREMES.get(*number),
        _ => None,
    }
}

impl Making<'_> {
    fn find_or_make(&self, runner: &mut Runner, planned: &Case) -> Result<(Fate, Option<Case>)> {
        let extreme = extreme_of(planned).context("it is no extreme case")?;
        // A file that a cleaner has removed is made again, once.
        for _ in 0..2 {
            let fate = self
                .store
                .remembered(extreme.name, || self.make_one(runner, extreme))?;
            if !matches!(fate, Fate::Made { .. }) {
                return Ok((fate, None));
            }
            let [input, answer] =
                ["in", "out"].map(|end| self.store.find(&format!("{}.{end}", extreme.name)));
            if let Some(input) = input.filter(|_| answer.is_some() || self.reference.is_none()) {
                let (check, expected) = answer
                    .map_or((Check::Limits, Default::default()), |file| {
                        (Check::Answer, file.path)
                    });
                return Ok((
                    fate,
                    Some(Case {
                        input: input.path,
                        expected,
                        check,
                        ..planned.clone()
                    }),
                ));
            }
            self.store.forget(extreme.name)?;
        }
        Ok((Fate::Impossible, None))
    }

    fn make_one(&self, runner: &mut Runner, extreme: &Extreme) -> Result<Fate> {
        if extreme.is_large() && self.bytes.load(Relaxed) > MOST_BYTES {
            return Ok(Fate::Dropped(Dropped::NoRoom));
        }
        let [input, answer] = ["input", "answer"].map(|name| runner.file(name));
        let mut cap = self.cap.load(Relaxed);
        for _ in 0..TRIES {
            let Some(made) = self.maker.make(runner, &input, extreme, cap)? else {
                return Ok(if cap == i64::MAX {
                    Fate::Impossible
                } else {
                    Fate::Dropped(Dropped::ReferenceTooSlow)
                });
            };
            let dropped = match &self.reference {
                Some(reference) => answer_fairly(self.context, reference, runner, &input, &answer)?,
                None => None,
            };
            let size = made.size.as_ref().map_or(0, |size| size.value as i64);
            match dropped {
                None => {
                    self.store.keep(&format!("{}.in", extreme.name), &input)?;
                    if self.reference.is_some() {
                        self.store.keep(&format!("{}.out", extreme.name), &answer)?;
                    }
                    self.bytes.fetch_add(reader::size_hint(&input), Relaxed);
                    return Ok(Fate::Made {
                        size: made.size,
                        is_lowered: cap < i64::MAX,
                    });
                }
                Some(Dropped::ReferenceTooSlow)
                    if extreme.is_large() && size > 1 && size <= cap && made.can_shrink =>
                {
                    cap = size / SHRINKING;
                    // The random input speaks for the others, which would each wait for the reference in turn.
                    if extreme.name == "max-random" {
                        self.cap.fetch_min(cap, Relaxed);
                    }
                }
                Some(Dropped::ReferenceTooSlow) => break,
                Some(why) => return Ok(Fate::Dropped(why)),
            }
        }
        Ok(Fate::Dropped(Dropped::ReferenceTooSlow))
    }
}
