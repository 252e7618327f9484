//! How large each size may be. Conditions, sums and promises may allow less than a size's own bounds do: in
//! `n=1..100 m=1..1e5; m times edge(1..n) simple`, m is at most 4,950.

use super::style::{Sizes, Style};
use super::{Detail, Generator};
use crate::Shape;
use crate::syntax::Influence;

/// For each slot, the greatest size up to the style's for which an input fits. The sizes are raised all together, and
/// then one by one. `None` if no input fits without a longer search for its sizes.
pub fn fitting(shape: &Shape, style: Style) -> Option<Vec<i128>> {
    let count = shape.names.len();
    let (Sizes::At(goal) | Sizes::UpTo(goal)) = style.sizes else {
        return None;
    };
    let style = style.at_size(goal);
    let fits = |caps: &[i128]| Generator::run(shape, style, caps, Detail::Probe).is_ok();
    if fits(&vec![goal; count]) {
        return Some(vec![goal; count]);
    }
    let starts = (0..32)
        .map(|bits| 1 << bits)
        .take_while(|start| *start < goal);
    let mut caps = starts
        .map(|start| vec![start; count])
        .find(|caps| fits(caps))?;

    let sizes = Vec::from_iter((0..count).filter(|&slot| shape.role(slot) != Influence::Value));
    // Raising one size may make room for an earlier one, so each has a second turn.
    for group in [&sizes[..]]
        .into_iter()
        .chain(sizes.chunks(1))
        .chain(sizes.chunks(1))
    {
        let raised_to = |size| {
            let mut raised = caps.clone();
            group.iter().for_each(|&slot| raised[slot] = size);
            raised
        };
        let from = caps[*group.first()?];
        caps = raised_to(greatest_that_fits(from, goal, |size| {
            fits(&raised_to(size))
        }));
    }
    // A probe may have fitted only by moving a size a little. Sizes that fit as they are reach the very limit.
    let top = caps
        .iter()
        .copied()
        .filter(|cap| *cap < goal)
        .max()
        .unwrap_or(0);
    let lowered_by = |step| {
        Vec::from_iter(
            caps.iter()
                .map(|&cap| if cap < goal { cap.min(top - step) } else { cap }),
        )
    };
    let fits_at_once = |caps: &Vec<i128>| {
        Generator::run(shape, style, caps, Detail::Probe).is_ok_and(|made| made.waste == 0)
    };
    Some(
        (0..top.min(16))
            .map(lowered_by)
            .find(fits_at_once)
            .unwrap_or(caps),
    )
}

/// A binary search from a size that fits, up to `goal`.
fn greatest_that_fits(from: i128, goal: i128, fits: impl Fn(i128) -> bool) -> i128 {
    if fits(goal) {
        return goal;
    }
    let mut step = 1;
    while step < (goal - from) / 2 && fits(from + step) {
        step *= 2;
    }
    let mut found = from;
    while step > 0 {
        if step < goal - found && fits(found + step) {
            found += step;
        }
        step /= 2;
    }
    found
}
