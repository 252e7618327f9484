//! The one check that a bundle means what its source meant: the preprocessor must make the same code of both.

use super::Inlined;
use super::include_tree::marker;
use anyhow::{Result, bail};

/// Fails unless the `original` and the `bundled` source differ only in spaces. Both have been preprocessed.
pub fn ensure(original: &[u8], bundled: &[u8], bundle: &Inlined) -> Result<()> {
    let mut original = code(original);
    for (byte, line) in code(bundled) {
        if original.next().map(|(byte, _)| byte) != Some(byte) {
            return refuse(bundle, line);
        }
    }
    original
        .next()
        .map_or(Ok(()), |_| refuse(bundle, usize::MAX))
}

/// Blames the last `__has_include` up to `line` of the bundle, since that is nearly always the cause, or else that line.
fn refuse(bundle: &Inlined, line: usize) -> Result<()> {
    let lines = Vec::from_iter(bundle.text.lines().zip(&bundle.origins).take(line));
    if let Some((_, origin)) = lines
        .iter()
        .rfind(|(text, _)| text.contains("__has_include"))
    {
        bail!(
            "{origin}: this `__has_include` finds a header of yours that the site lacks, so the two would build different programs\n\
             Take the test out if the site is to get that header, or put `#ifdef LOCAL` in its place if it is for debugging."
        );
    }
    let origin = lines.last().map_or("", |(_, origin)| origin);
    bail!(
        "{origin}: with your headers in place, the code would change here, so it cannot be bundled"
    )
}

/// Each byte of the code but for spaces, with the line of the main file that it is on, or that includes it.
fn code(preprocessed: &[u8]) -> impl Iterator<Item = (u8, usize)> {
    let (mut depth, mut next_line) = (0usize, 1);
    preprocessed
        .split(|&byte| byte == b'\n')
        .flat_map(move |text| {
            let line = next_line;
            if let Some((number, _, flag)) = marker(text.trim_ascii()) {
                depth = match flag {
                    Some(b'1') => depth + 1,
                    Some(b'2') => depth.saturating_sub(1),
                    _ => depth,
                };
                next_line = if depth == 0 { number } else { line };
            } else if depth == 0 {
                next_line += 1;
            }
            // A macro counts where it is used. `#pragma` is the only directive that reaches the compiler.
            let is_code = !text.starts_with(b"#") || text.starts_with(b"#pragma");
            let bytes = text
                .iter()
                .filter(move |byte| is_code && !byte.is_ascii_whitespace());
            bytes.map(move |&byte| (byte, line))
        })
}
