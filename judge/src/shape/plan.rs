//! Which inputs a search tries, and in which order: from the least sizes to the greatest.

use super::generate::{Dice, Edges, Sizes, Style, Values};
use super::syntax::Role;
use super::{Shape, ShapeError};
use crate::model::InputSize;

/// The sizes of a tiny input go up to this.
const TINY: i128 = 6;

/// A plan of this many inputs has each style of the least and the greatest sizes once.
pub const USUAL_RUNS: usize = 60;

/// The kinds of value in the order of their use. Those that most often find a failure come first.
const VALUES: [Values; 8] = [
    Values::Random,
    Values::Greatest,
    Values::Rising,
    Values::Narrow,
    Values::Least,
    Values::Falling,
    Values::Extreme,
    Values::Small,
];

/// Its length has no factor in common with that of `VALUES`, so that every pair of the two comes in time.
const EDGES: [Edges; 3] = [Edges::Random, Edges::Path, Edges::Star];

/// How large an input `generate` makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Tiny,
    Medium,
    Max,
}

impl Shape {
    /// The largest size that an input can have, if it has any size. Fails for a shape that no input fits, or whose
    /// inputs can be too large for a case.
    pub fn greatest_size(&self) -> Result<Option<InputSize>, ShapeError> {
        let mut greatest: Option<InputSize> = None;
        for held in self.sizes_to_hold() {
            for values in [Values::Least, Values::Greatest] {
                let size = self.sketch(Style {
                    held,
                    values,
                    ..style(1, Sizes::At(i128::MAX))
                })?;
                greatest = InputSize::larger(greatest, size);
            }
        }
        Ok(greatest)
    }

    /// The style of one input with random values.
    pub fn style(&self, scale: Scale, seed: u64) -> Result<Style, ShapeError> {
        let greatest = self.greatest_size()?.map_or(TINY, |size| size.value.max(0));
        let sizes = match scale {
            Scale::Tiny => Sizes::UpTo(TINY),
            Scale::Medium => Sizes::At((greatest / 2).min(4 * greatest.isqrt())),
            Scale::Max => Sizes::At(i128::MAX),
        };
        Ok(style(seed, sizes))
    }

    /// The styles of `runs` inputs, whose seeds count up from `first_seed`. No size goes above `most`.
    pub fn plan(
        &self,
        runs: usize,
        first_seed: u64,
        most: Option<i128>,
    ) -> Result<Vec<Style>, ShapeError> {
        let most = most.unwrap_or(i128::MAX);
        let greatest = self
            .greatest_size()?
            .map_or(most, |size| size.value.min(most));
        // A large input takes far longer than a tiny one, so most of any further runs are tiny.
        let weight = runs.min(USUAL_RUNS) + runs.saturating_sub(USUAL_RUNS) / 16;
        let mut largest = self.largest_styles(most);
        let least_count = weight / 10;
        let medium_count = weight / 5;
        let largest_count = (weight * largest.len())
            .div_ceil(USUAL_RUNS)
            .min(runs.div_ceil(3));
        let tiny_count = runs - least_count - medium_count - largest_count;

        // Small values come first, since a brute force may take as long as its values are large.
        let mut small = vec![(Sizes::UpTo(TINY.min(most)), Values::Small); tiny_count / 2];
        let at_least = [
            Values::Least,
            Values::Small,
            Values::Random,
            Values::Greatest,
            Values::Extreme,
        ];
        let mut least = at_least
            .iter()
            .cycle()
            .map(|&values| (Sizes::Least, values));
        small.splice(..0, least.by_ref().take(least_count.min(2)));
        small.extend(least.take(least_count.saturating_sub(2)));
        for &values in VALUES.iter().cycle().take(tiny_count - tiny_count / 2) {
            let sizes = match values {
                // A sum overflows only if it has enough terms.
                Values::Greatest | Values::Least => Sizes::At(TINY.min(most)),
                _ => Sizes::UpTo((2 * TINY).min(most)),
            };
            small.push((sizes, values));
        }
        let medium = medium_sizes(medium_count, greatest, &mut Dice::new(first_seed));
        small.extend(medium.into_iter().zip(VALUES.into_iter().cycle()));

        let mut styles = Vec::new();
        for ((sizes, values), &edges) in small.into_iter().zip(EDGES.iter().cycle()) {
            // The few tiny paths and stars come by chance.
            let is_tiny = matches!(sizes, Sizes::UpTo(size) if size <= 2 * TINY);
            styles.push(Style {
                values,
                edges: if is_tiny { Edges::Random } else { edges },
                ..style(0, sizes)
            });
        }
        largest = Vec::from_iter(largest.into_iter().cycle().take(largest_count));
        styles.extend(largest);
        for (number, style) in styles.iter_mut().enumerate() {
            style.seed = first_seed.wrapping_add(number as u64);
        }
        Ok(styles)
    }

    /// Each kind of value with every size at `most`, and then each size in turn held at its least.
    fn largest_styles(&self, most: i128) -> Vec<Style> {
        let plain = style(0, Sizes::At(most));
        let mut styles = Vec::new();
        for (values, edges) in VALUES.into_iter().zip(EDGES.into_iter().cycle()) {
            styles.push(Style {
                values,
                edges,
                ..plain
            });
        }
        let held = &self.sizes_to_hold()[1..];
        for (values, edges) in VALUES.into_iter().zip(EDGES) {
            styles.extend(held.iter().map(|&held| Style {
                held,
                values,
                edges,
                ..plain
            }));
        }
        styles
    }

    /// `None`, and then each size if there are several.
    fn sizes_to_hold(&self) -> Vec<Option<usize>> {
        let slots = 0..self.names.len();
        let mut sizes = Vec::from_iter(
            slots
                .filter(|&slot| self.role(slot) == Role::Count)
                .map(Some),
        );
        if sizes.len() == 1 {
            sizes.clear();
        }
        sizes.insert(0, None);
        sizes
    }
}

fn style(seed: u64, sizes: Sizes) -> Style {
    Style {
        seed,
        sizes,
        held: None,
        values: Values::Random,
        edges: Edges::Random,
    }
}

/// `count` sizes from just above tiny to below `greatest`, which grow by about the same factor each time.
fn medium_sizes(count: usize, greatest: i128, dice: &mut Dice) -> Vec<Sizes> {
    let greatest = greatest.clamp(1, 1 << 120);
    let most_bits = greatest.ilog2().max(4) as usize;
    let mut sizes = Vec::new();
    for number in 0..count {
        let power = 1 << (3 + (most_bits - 3) * number / count);
        let size = greatest.min(power + dice.below(power));
        sizes.push(match number % 3 {
            // With one size for all, rows and columns would always be equal.
            1 => Sizes::UpTo(greatest.min(2 * size)),
            _ => Sizes::At(size),
        });
    }
    sizes
}
