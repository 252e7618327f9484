//! Which files a compiler read, and at which lines, from what it prints for `-E -dD -dI`.
//!
//! That is the source with every `#if` decided. It keeps each `#include` and `#define` that took effect, and a line
//! such as `# 1 "a.hpp" 1` says that the next is line 1 of a file which is entered (1) or returned to (2).

use stars_base::text;
use std::path::PathBuf;

/// One pass of the compiler through one file.
#[derive(Debug, Default)]
pub struct IncludeTree {
    pub file: PathBuf,
    /// The includes that took effect, in order.
    pub includes: Vec<Inclusion>,
    /// False if the file gave no code and no macro, as when it has been read before.
    pub has_effect: bool,
}

#[derive(Debug)]
pub struct Inclusion {
    /// Its line, or one a little later: clang counts the lines of a raw string twice.
    pub line: usize,
    /// The include as the compiler printed it, such as `#include "a.hpp"`.
    pub directive: String,
    /// `None` if a guard made the compiler skip the file.
    pub reading: Option<IncludeTree>,
}

impl IncludeTree {
    /// Its includes in the order of their lines, with those of the passes in which it includes itself. Of two on one
    /// line, the one that had an effect is kept.
    pub fn includes_of_all_passes(&self, own_name: &str) -> Vec<&Inclusion> {
        let mut all = Vec::new();
        for inclusion in &self.includes {
            match &inclusion.reading {
                Some(pass) if pass.file.to_string_lossy().trim_start_matches("./") == own_name => {
                    all.extend(pass.includes_of_all_passes(own_name))
                }
                _ => all.push(inclusion),
            }
        }
        all.sort_by_key(|each| {
            (
                each.line,
                !each
                    .reading
                    .as_ref()
                    .is_some_and(|reading| reading.has_effect),
            )
        });
        all.dedup_by(|a, b| (a.line, &a.directive) == (b.line, &b.directive));
        all
    }
}

/// A file that has been entered and not yet left.
#[derive(Default)]
struct OpenFile {
    reading: IncludeTree,
    line: usize,
}

/// The reading of the main source.
pub fn parse(preprocessed: &[u8]) -> IncludeTree {
    let mut current = OpenFile::default();
    let mut parents = Vec::new();
    for line in preprocessed
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii)
    {
        if let Some((number, file, flag)) = marker(line) {
            if flag == Some(b'1') {
                parents.push(std::mem::take(&mut current));
                current.reading.file = file;
            } else if flag == Some(b'2')
                && let Some(parent) = parents.pop()
            {
                let inner = std::mem::replace(&mut current, parent).reading;
                current.reading.has_effect |= inner.has_effect;
                if let Some(inclusion) = current.reading.includes.last_mut() {
                    inclusion.reading = Some(inner);
                }
            }
            current.line = number;
            continue;
        }
        if line.starts_with(b"#include") {
            current.reading.includes.push(Inclusion {
                line: current.line,
                directive: text::of_output(line),
                reading: None,
            });
        } else if !line.is_empty() {
            current.reading.has_effect = true;
        }
        current.line += 1;
    }
    current.reading
}

/// The line, the file and the first flag in `# LINE "FILE" FLAGS`.
pub fn marker(line: &[u8]) -> Option<(usize, PathBuf, Option<u8>)> {
    let rest = line.strip_prefix(b"# ")?;
    let open = rest.iter().position(|&byte| byte == b'"')?;
    let close = rest.iter().rposition(|&byte| byte == b'"')?;
    let number = str::from_utf8(&rest[..open]).ok()?.trim().parse().ok()?;
    let file = text::of_output(&unescaped(rest.get(open + 1..close)?));
    Some((number, file.into(), rest.get(close + 2).copied()))
}

/// Undoes `\\`, `\"`, and the octal numbers that clang writes for bytes outside ASCII.
fn unescaped(mut name: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    loop {
        let (byte, rest) = match name {
            [
                b'\\',
                a @ b'0'..=b'3',
                b @ b'0'..=b'7',
                c @ b'0'..=b'7',
                rest @ ..,
            ] => ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), rest),
            [b'\\', byte, rest @ ..] | [byte, rest @ ..] => (*byte, rest),
            [] => return bytes,
        };
        bytes.push(byte);
        name = rest;
    }
}
