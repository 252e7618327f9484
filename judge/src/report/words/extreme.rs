//! What the extreme cases lack.

use crate::model::{Dropped, NoExtremes};
use crate::report::diagnostic::{Diagnostic, diagnostic};
use stars_base::text::{count, with_commas};

fn why_none(why: NoExtremes) -> &'static str {
    match why {
        NoExtremes::NoValidator => "the problem has no testlib validator",
        NoExtremes::NotBuilt => "its validator could not be built to run backwards",
        NoExtremes::NoLegalInput => "no input was found that its validator accepts",
        NoExtremes::SizesNotReached => {
            "no input of those sizes was found that its validator accepts"
        }
        NoExtremes::ReferenceFailed => {
            "the reference fails on them, or takes over half the time limit"
        }
    }
}

pub fn shortfall(why: NoExtremes, largest: Option<u64>) -> Diagnostic {
    let largest = largest.map_or(String::new(), |bytes| {
        format!(
            "the largest input had {} bytes, and ",
            with_commas(bytes.into())
        )
    });
    diagnostic(
        "not-the-greatest",
        format!(
            "{largest}the greatest sizes could not be made, since {}",
            why_none(why)
        ),
    )
    .help("describe the input to `stress` with --shape")
}

pub fn dropped(reasons: &[Dropped]) -> Diagnostic {
    let mut reasons = reasons.to_vec();
    reasons.sort();
    let part = |same: &[Dropped]| {
        let why = match same[0] {
            Dropped::Illegal => "the validator did not accept",
            Dropped::ReferenceFailed => "the reference failed on",
            Dropped::ReferenceTooSlow => "the reference was too slow on",
            Dropped::ReferencesDisagree => "the references disagree on",
            Dropped::CheckerFailed => "the checker failed on",
            Dropped::NoRoom => "the cache had no room for",
        };
        format!("{why} {}", same.len())
    };
    let parts = Vec::from_iter(reasons.chunk_by(|a, b| a == b).map(part));
    diagnostic(
        "dropped-made",
        format!(
            "{} went unjudged: {}",
            count(reasons.len() as u64, "made input"),
            parts.join(", and ")
        ),
    )
}
