//! The warnings of a C or C++ compiler, as notes.

use super::Flavour;
use super::source::Source;
use crate::model::Note;

/// The warnings that are shown after every build, since programs with these nearly always fail. The third is clang's
/// name for the second.
const SERIOUS: [&str; 4] = [
    "[-Wreturn-type",
    "[-Wreturn-local-addr",
    "[-Wreturn-stack-address",
    "[-Wformat",
];

const MAX_SHOWN: usize = 10;

/// Reads lines such as `Main.cpp:2:5: warning: no return statement [-Wreturn-type]`.
pub fn notes(message: &str, source: &Source, flavour: Flavour) -> Vec<Note> {
    let read = |text: &str| {
        let (place, warning) = text
            .strip_prefix(&source.file_name)?
            .split_once(": warning: ")?;
        let is_serious = SERIOUS.iter().any(|flag| warning.contains(flag));
        let location = source.location(place.split(':').nth(1)?.parse().ok()?)?;
        if !is_serious && flavour != Flavour::Debug {
            return None;
        }
        Some(Note::Warning {
            location,
            text: warning.into(),
        })
    };
    let mut notes: Vec<_> = message.lines().filter_map(read).collect();
    notes.dedup();
    if notes.len() > MAX_SHOWN {
        let rest = notes.split_off(MAX_SHOWN);
        notes.push(Note::MoreWarnings(rest.len()));
    }
    notes
}
