//! Making a report the same in every run, for a snapshot of the whole of it.

use regex::Regex;

/// `text` without its times, its memory figures, and the digests in its paths.
pub fn masked(mut text: String) -> String {
    for (varying, mask) in [
        (r" +[\d.]+ ms +[\d.]+ MB", "  TIME MEMORY"),
        (r"\d+\.\d\d s", "N.NN s"),
        (r"-[0-9a-f]{8}\b", "-HASH"),
        // Only Linux can contain a program.
        (
            r"  note: this (machine has no Landlock|kernel is older)[^\n]*\n(    [^\n]*\n)*",
            "",
        ),
    ] {
        text = Regex::new(varying).unwrap().replace_all(&text, mask).into();
    }
    text
}
