//! The flags of Kattis's default checker.

use crate::compare::Leniency;
use anyhow::{Context, Result, bail};
use stars_base::units::Tolerance;

pub fn leniency(flags: &[String]) -> Result<Leniency> {
    let mut leniency = Leniency {
        ignore_case: true,
        ..Leniency::default()
    };
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let mut error = || {
            let number = words.next().and_then(|word| word.parse::<Tolerance>().ok());
            number.with_context(|| format!("{flag} needs a number after it"))
        };
        let so_far = leniency.tolerance.unwrap_or(Tolerance {
            absolute: 0.0,
            relative: 0.0,
        });
        match flag.as_str() {
            "case_sensitive" => leniency.ignore_case = false,
            "space_change_sensitive" => leniency.exact_spaces = true,
            "float_tolerance" => leniency.tolerance = Some(error()?),
            "float_absolute_tolerance" => {
                leniency.tolerance = Some(Tolerance {
                    absolute: error()?.absolute,
                    ..so_far
                })
            }
            "float_relative_tolerance" => {
                leniency.tolerance = Some(Tolerance {
                    relative: error()?.relative,
                    ..so_far
                })
            }
            _ => bail!("the default checker has no flag {flag}"),
        }
    }
    Ok(leniency)
}
