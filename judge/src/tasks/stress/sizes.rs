//! The sizes that a generator or a validator is asked for.

/// The size for run `number` of `runs`, counted from 0. Sizes grow from 1 to `largest`.
///
/// With enough runs, every size comes. Otherwise each is a fixed factor above the
/// last, so that 1 to 10 get as many runs as 100 to 1,000, and the last tenth of
/// the runs are at `largest` itself.
pub fn size_at(number: usize, runs: usize, largest: usize) -> usize {
    if largest <= runs {
        return 1 + (number as u128 * largest as u128 / runs as u128) as usize;
    }
    let climb = runs - runs.div_ceil(10);
    if number >= climb {
        return largest;
    }
    (largest as f64).powf(number as f64 / climb as f64).round() as usize
}

/// Like [`size_at`], for a validator. A large input is slow, so there are 24 of those at most, and half have the `greatest` size.
pub fn cap_at(number: usize, runs: usize, greatest: i64) -> i64 {
    const TINY: usize = 12;
    let large = (runs / 3).min(24);
    let cap = match (number + large).checked_sub(runs) {
        None => size_at(number, runs - large, TINY),
        Some(nth) if nth < large / 2 => {
            TINY * size_at(
                nth + 1,
                large / 2 + 1,
                (greatest as usize / TINY).clamp(1, 1 << 20),
            )
        }
        Some(_) => return greatest,
    };
    greatest.min(cap as i64)
}

#[cfg(test)]
mod tests {
    fn sizes(runs: usize, largest: usize) -> Vec<usize> {
        (0..runs)
            .map(|number| super::size_at(number, runs, largest))
            .collect()
    }

    #[test]
    fn sizes_rise_to_the_largest_with_many_small_ones() {
        for runs in [1, 2, 7, 300] {
            for largest in [1, 2, 300, 301, 1_000_000, usize::MAX] {
                let sizes = sizes(runs, largest);
                assert!(sizes.is_sorted() && sizes[0] >= 1, "{sizes:?}");
                assert_eq!(sizes.last(), Some(&largest));
            }
        }
        assert_eq!(sizes(6, 3), [1, 1, 2, 2, 3, 3]);
        assert_eq!(sizes(4, 1000), [1, 10, 100, 1000]);
    }
}
