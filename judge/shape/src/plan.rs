//! Which inputs a search tries, and in which order: from the least sizes to the greatest.

use super::generate::{Dice, Edges, Forms, Held, Sizes, Style, Values};
use super::syntax::{Influence, Part};
use super::{Shape, ShapeError};
use crate::InputSize;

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
    Values::Few,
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
    /// The largest size that an input can have if none goes above `most`. Fails for a shape that no input fits, or whose
    /// inputs can be too large for a case.
    pub fn greatest_size(&self, most: i128) -> Result<Option<InputSize>, ShapeError> {
        let mut greatest = None;
        for style in self.largest_styles(most) {
            greatest = InputSize::larger(greatest, self.size_of(style)?);
        }
        Ok(greatest)
    }

    /// The style of one input with random values.
    pub fn style(&self, scale: Scale, seed: u64) -> Result<Style, ShapeError> {
        let greatest = self
            .greatest_size(i128::MAX)?
            .map_or(TINY, |size| size.value.max(0));
        let sizes = match scale {
            Scale::Tiny => Sizes::UpTo(TINY),
            Scale::Medium => Sizes::At((greatest / 2).min(4 * greatest.isqrt())),
            Scale::Max => Sizes::At(i128::MAX),
        };
        Ok(Style {
            seed,
            ..style(sizes, Values::Random)
        })
    }

    /// The styles of `runs` inputs, whose seeds count up from `first_seed`. No size goes above `most`.
    pub fn plan(&self, runs: usize, first_seed: u64, most: i128) -> Result<Vec<Style>, ShapeError> {
        let greatest = self
            .greatest_size(most)?
            .map_or(most, |size| size.value.min(most));
        // A large input takes far longer than a tiny one, so most of any further runs are tiny.
        let weight = runs.min(USUAL_RUNS) + runs.saturating_sub(USUAL_RUNS) / 16;
        let mut largest = self.largest_styles(most);
        largest.splice(
            VALUES.len()..VALUES.len(),
            self.special_styles(&self.parts, false, most),
        );
        let largest_count = (weight * largest.len())
            .div_ceil(USUAL_RUNS)
            .min(runs.div_ceil(2));
        let medium_count = weight / 6;

        let mut styles = tiny_styles(runs - medium_count - largest_count, most);
        styles.extend(medium_styles(
            medium_count,
            greatest,
            &mut Dice::new(first_seed),
        ));
        styles.extend(largest.into_iter().cycle().take(largest_count));
        for (number, style) in styles.iter_mut().enumerate() {
            style.seed = first_seed.wrapping_add(number as u64);
        }
        Ok(styles)
    }

    /// Each kind of value with every size at `most`, then each form of a line alone, and then some sizes at their least.
    fn largest_styles(&self, most: i128) -> Vec<Style> {
        let largest = |values| style(Sizes::At(most), values);
        let mut styles = Vec::new();
        for (values, edges) in VALUES.into_iter().zip(EDGES.into_iter().cycle()) {
            styles.push(Style {
                edges,
                ..largest(values)
            });
        }
        let form_count = most_forms(&self.parts);
        let mut choices = Vec::from_iter((0..form_count).map(Forms::Only));
        if form_count > 1 {
            choices.push(Forms::InTurn);
        }
        styles.extend(choices.into_iter().map(|forms| Style {
            forms,
            ..largest(Values::Wide)
        }));
        let holds = self.ways_to_hold();
        for (values, edges) in VALUES.into_iter().zip(EDGES) {
            styles.extend(holds.iter().map(|&held| Style {
                held,
                edges,
                ..largest(values)
            }));
        }
        styles
    }

    /// The largest inputs that only suit some `parts`: a table, a word or a graph. The parts may be `repeated`.
    fn special_styles(&self, parts: &[Part], repeated: bool, most: i128) -> Vec<Style> {
        let largest = |values| style(Sizes::At(most), values);
        let mut styles = Vec::new();
        for part in parts {
            match part {
                Part::Repetition(repetition) => {
                    styles.extend(repetition.graph.iter().filter(|graph| !graph.is_tree).map(
                        |_| Style {
                            edges: Edges::Chain,
                            ..largest(Values::Least)
                        },
                    ));
                    styles.extend(self.special_styles(&repetition.parts, true, most));
                }
                Part::Line(forms) => {
                    for field in forms.iter().flat_map(|form| &form.fields) {
                        if field.is_word() {
                            styles.push(largest(Values::Palindrome));
                            styles.extend(field.bounds.is_range().then(|| Style {
                                held: Held::Half(field.slot),
                                ..largest(Values::Least)
                            }));
                        } else if repeated && field.array.is_some() {
                            styles.push(largest(Values::Slope));
                        }
                    }
                }
            }
        }
        let firsts = styles
            .iter()
            .enumerate()
            .filter(|(place, style)| !styles[..*place].contains(style));
        firsts.map(|(_, style)| *style).collect()
    }

    fn ways_to_hold(&self) -> Vec<Held> {
        let sizes = Vec::from_iter(
            (0..self.names.len()).filter(|&slot| self.role(slot) == Influence::Count),
        );
        let mut ways = Vec::new();
        if sizes.len() > 1 {
            ways.extend(sizes.iter().copied().map(Held::One));
        }
        if sizes.len() > 2 {
            ways.extend(sizes.iter().copied().map(Held::AllBut));
        }
        ways
    }
}

fn style(sizes: Sizes, values: Values) -> Style {
    Style {
        seed: 1,
        sizes,
        held: Held::None,
        values,
        edges: Edges::Random,
        forms: Forms::Mixed,
    }
}

/// The most forms that any line has.
fn most_forms(parts: &[Part]) -> usize {
    let count = |part: &Part| match part {
        Part::Line(forms) => forms.len(),
        Part::Repetition(repetition) => most_forms(&repetition.parts),
    };
    parts.iter().map(count).max().unwrap_or(0)
}

/// Small values come first, since a brute force may take as long as its values are large.
fn tiny_styles(count: usize, most: i128) -> Vec<Style> {
    let tiny = TINY.min(most);
    let mut styles = vec![style(Sizes::Least, Values::Small); count.div_ceil(20)];
    styles.resize(count.div_ceil(2), style(Sizes::UpTo(tiny), Values::Small));
    let at_least = [
        Values::Least,
        Values::Greatest,
        Values::Random,
        Values::Extreme,
    ];
    styles.extend(at_least.map(|values| style(Sizes::Least, values)));
    for &values in VALUES.iter().cycle().take(count) {
        let sizes = match values {
            // A sum overflows only if it has enough terms.
            Values::Greatest | Values::Least => Sizes::At(tiny),
            _ => Sizes::UpTo((2 * TINY).min(most)),
        };
        styles.push(style(sizes, values));
    }
    styles.truncate(count);
    styles
}

/// Sizes from just above tiny to below `greatest`, which grow by about the same factor each time.
fn medium_styles(count: usize, greatest: i128, dice: &mut Dice) -> Vec<Style> {
    let greatest = greatest.clamp(1, 1 << 120);
    let most_bits = greatest.ilog2().max(4) as usize;
    let mut styles = Vec::new();
    for number in 0..count {
        let power = 1 << (3 + (most_bits - 3) * number / count);
        let size = greatest.min(power + dice.below(power));
        let sizes = match number % 4 {
            // With one size for all, rows and columns would always be equal.
            0 => Sizes::UpTo(greatest.min(2 * size)),
            _ => Sizes::At(size),
        };
        styles.push(Style {
            edges: EDGES[number % EDGES.len()],
            ..style(sizes, VALUES[number % VALUES.len()])
        });
    }
    styles
}
