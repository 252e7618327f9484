//! Where the time or the memory of a TLE or an MLE went, as it is shown.

use super::evidence::{ERROR_LINES, at_line};
use super::terminal::{BAD, NOTE, count, escape, excerpt, quoted};
use super::wrap::wrapped;
use crate::model::{BusyRecursion, Profile, Resource};
use stars_base::text::with_commas;

/// The cause, if the run has shown one, and then the lines.
pub fn text(profile: &Profile) -> String {
    let recursion = profile
        .sampled
        .as_ref()
        .ok()
        .and_then(|sampled| sampled.recursion.as_ref());
    let cause = recursion
        .map(of_recursion)
        .or(profile.tiny_input.map(of_tiny_input));
    let mut text = cause
        .map(|cause| wrapped(&format!("  {cause}\n")))
        .unwrap_or_default();
    let lines = match &profile.sampled {
        Ok(sampled) => &sampled.lines,
        Err(error) => {
            return text
                + "\n  A second run could not be sampled:\n"
                + &quoted(excerpt(error.as_bytes(), ERROR_LINES));
        }
    };
    for (number, (location, percent)) in lines.iter().enumerate() {
        let mut message = match profile.resource {
            Resource::Time => format!("{percent}% of the time went here"),
            Resource::Memory => format!("{percent}% of the memory was taken here"),
        };
        let mut label = format!("{NOTE}note{NOTE:#}");
        if number == 0 {
            text.push('\n');
            label = format!("{BAD}error{BAD:#}");
            message += if profile.is_from_cpython {
                ", in up to 2 s under CPython"
            } else {
                ", in a run of up to 2 s"
            };
        }
        text += &at_line(location, &label, &message);
    }
    text
}

fn of_recursion(recursion: &BusyRecursion) -> String {
    let function = escape(&recursion.function);
    let calls = with_commas(recursion.calls.into());
    if recursion.repeats_itself() {
        let repeats = with_commas(recursion.repeats.into());
        format!(
            "The recursion of {function} is called again and again with the same arguments: {repeats} of {calls} counted calls \
             worked out a result that it had had before. Keep its results, as functools.cache does."
        )
    } else {
        format!(
            "The recursion of {function} made {calls} calls in just a part of the run. If its work grows exponentially, keep \
             its results, or leave out the branches that cannot help."
        )
    }
}

fn of_tiny_input(size: u64) -> String {
    format!(
        "The input has only {}, so suspect an endless loop, or work that grows exponentially or with the size of a number.",
        count(size, "byte")
    )
}
