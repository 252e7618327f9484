//! Outputs that a more lenient comparison would accept.

use super::{Cause, Failure};
use crate::cases::reader;
use crate::compare::{Comparison, Leniency, Mode};
use crate::units::Tolerance;
use std::fs::File;
use std::io;

/// The errors that problems allow, the strictest first.
const TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-4, 1e-3, 1e-2];

/// The words at the mismatch suggest a leniency, and the whole output must then pass with it.
pub fn find(
    failure: &Failure,
    strict: Comparison,
    [expected, actual]: [String; 2],
) -> io::Result<Option<Cause>> {
    let passes = |leniency| -> io::Result<bool> {
        let lenient = Comparison {
            mode: Mode::Tokens,
            leniency,
        };
        let mut expected = reader::open(&failure.case.expected)?;
        Ok(lenient
            .run(&mut expected, File::open(failure.output)?)?
            .is_none())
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
    // A whole number that is off by one is plainly wrong, however large it is.
    if are_numbers && !expected.contains('.') {
        let is_same = actual
            .parse()
            .is_ok_and(|number: f64| format!("{number:.0}") == expected);
        return Ok((is_same && actual.contains('.')).then_some(Cause::NotWhole));
    }
    for tolerance in TOLERANCES
        .into_iter()
        .filter(|_| are_numbers)
        .flat_map(Tolerance::try_from)
    {
        if passes(Leniency {
            tolerance: Some(tolerance),
            ..strict.leniency
        })? {
            return Ok(Some(Cause::NearNumbers(tolerance)));
        }
    }
    Ok(None)
}
