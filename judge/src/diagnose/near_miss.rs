//! Outputs that a more lenient comparison would accept.

use super::{Cause, FailedRun, Window};
use crate::cases::{Case, reader};
use crate::compare::{Comparison, Leniency, Mode};
use stars_base::text;
use stars_base::units::Tolerance;
use std::io;
use std::path::Path;

/// The errors that problems allow, the strictest first.
const TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-4, 1e-3, 1e-2];

/// The leniency that would accept the output, as a cause. The `expected` and `actual` words at the mismatch suggest
/// one, and the whole output must then pass with it.
pub fn find(
    failure: &FailedRun,
    strict: Comparison,
    [expected, actual]: [String; 2],
) -> io::Result<Option<Cause>> {
    let passes = |leniency| {
        let mode = Mode::Tokens;
        failure
            .case
            .accepts(failure.output, Comparison { mode, leniency })
    };
    if expected == actual {
        return Ok(None);
    }
    if expected.eq_ignore_ascii_case(&actual)
        && passes(Leniency {
            ignore_case: true,
            ..strict.leniency
        })?
    {
        return Ok(Some(Cause::LetterCase));
    }
    let are_numbers = [&expected, &actual]
        .iter()
        .all(|word| word.parse::<f64>().is_ok());
    if !are_numbers {
        return Ok(None);
    }
    // A whole number that is off by one is plainly wrong, however large it is.
    if !expected.contains('.') {
        let is_same = actual
            .parse()
            .is_ok_and(|number: f64| format!("{number:.0}") == expected);
        return Ok((is_same && actual.contains('.')).then_some(Cause::NotWhole));
    }
    for tolerance in TOLERANCES.into_iter().flat_map(Tolerance::try_from) {
        if passes(Leniency {
            tolerance: Some(tolerance),
            ..strict.leniency
        })? {
            let given = strict.leniency.tolerance;
            return Ok(Some(
                given.map_or(Cause::NearNumbers(tolerance), Cause::FewDigits),
            ));
        }
    }
    Ok(None)
}

/// Whether `output` has the expected words, but for small errors in its numbers.
pub fn numbers_agree(case: &Case, output: &Path) -> io::Result<bool> {
    let [.., loosest] = TOLERANCES;
    let mut comparison = Mode::Tokens.strictly();
    comparison.leniency.tolerance = Tolerance::try_from(loosest).ok();
    case.accepts(output, comparison)
}

/// Whether the output is a picture whose lines are padded to one width, and the expected
/// file is that picture as an editor would save it: with no space at the end of any line.
pub fn is_trimmed_picture(
    failure: &FailedRun,
    expected: &Window,
    actual: &Window,
) -> io::Result<bool> {
    let widths = |window: &Window| -> Vec<u64> {
        let lengths = window.rows.iter().map(|row| row.length);
        lengths.filter(|&length| length > 0).collect()
    };
    let is_rectangle = |widths: &[u64]| widths.iter().all(|width| *width == widths[0]);
    if !is_rectangle(&widths(actual)) || is_rectangle(&widths(expected)) {
        return Ok(false);
    }
    let mut has_padding = false;
    text::for_each_line(reader::open(&failure.case.expected)?, |line| {
        has_padding |= line.ends_with(b" \n");
        Ok(())
    })?;
    Ok(!has_padding
        && failure
            .case
            .accepts(failure.output, Mode::Lines.strictly())?)
}
