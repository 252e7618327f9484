//! The sizes that a generator is asked for.

/// The size for run `number` of `runs`: from 1 towards `largest`, never skipping one.
pub fn size_at(number: usize, runs: usize, largest: usize) -> usize {
    1 + (number as u128 * largest.min(runs) as u128 / runs as u128) as usize
}
