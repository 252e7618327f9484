//! The warnings of a C or C++ compiler, as notes.

use super::Flavour;
use super::source::Source;
use crate::model::Note;

/// Shown after every build, since programs with these nearly always fail. clang has its own name for one.
const SERIOUS: [&str; 4] = [
    "[-Wreturn-type",
    "[-Wreturn-local-addr",
    "[-Wreturn-stack-address",
    "[-Wformat",
];

const MOST: usize = 10;

/// Reads lines such as `Main.cpp:2:5: warning: no return statement [-Wreturn-type]`.
pub fn notes(message: &str, source: &Source, flavour: Flavour) -> Vec<Note> {
    let read = |text: &str| {
        let (place, warning) = text
            .strip_prefix(&source.file_name)?
            .split_once(": warning: ")?;
        let is_serious = SERIOUS.iter().any(|flag| warning.contains(flag));
        let location = source.location(place.split(':').nth(1)?.parse().ok()?)?;
        (is_serious || flavour == Flavour::Debug).then(|| Note::Warning {
            location,
            text: warning.into(),
            is_serious,
        })
    };
    let mut notes: Vec<_> = message.lines().filter_map(read).collect();
    notes.dedup();
    if notes.len() > MOST {
        let rest = notes.split_off(MOST);
        notes.push(Note::MoreWarnings(rest.len()));
    }
    notes
}
