//! The keys that a package's format does not have. Most do no harm, but a slip for one that bears on verdicts does.

use crate::model::{Note, Refusal};
use crate::problem::{Layer, Setting};
use std::path::Path;

/// A key that bears on verdicts: how it may have been written, how it should be, and what it sets.
pub type VitalKey = (&'static str, &'static str, Setting);

/// Gives `layer` a gap for each of the `unknown` keys of `file` that is close to a `vital` one, and a note on the rest.
pub fn record(layer: &mut Layer, file: &Path, unknown: Vec<String>, vital: &[VitalKey]) {
    let mut harmless = Vec::new();
    for key in unknown {
        match vital.iter().find(|(spelling, ..)| is_slip(&key, spelling)) {
            Some(&(_, meant, setting)) => {
                let (file, flag) = (file.into(), setting.flag());
                layer.gaps.push((
                    setting,
                    Refusal::MisspeltKey {
                        file,
                        key,
                        meant,
                        flag,
                    },
                ));
            }
            None => harmless.push(key),
        }
    }
    if !harmless.is_empty() {
        layer.notes.push(Note::UnknownKeys(file.into(), harmless));
    }
}

/// Whether they differ by a letter or two, apart from letter case and the marks between words.
fn is_slip(key: &str, spelling: &str) -> bool {
    let plain = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let most = if spelling.len() < 8 { 1 } else { 2 };
    strsim::osa_distance(&plain(key), &plain(spelling)) <= most
}
