//! Fitting a report into 80 columns. Paths and commands are never broken, so that they can be clicked and pasted.

use anstream::adapter::strip_str;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub const COLUMNS: usize = 80;

/// The columns that `text` takes on a terminal, without its colours.
pub fn width(text: &str) -> usize {
    strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// `text` with each long line broken at its spaces. The rest of such a line is indented by two more.
pub fn wrapped(text: &str) -> String {
    let wrap = |line: &str| match line.strip_suffix('\n') {
        Some(line) => wrapped_line(line) + "\n",
        None => wrapped_line(line),
    };
    text.split_inclusive('\n').map(wrap).collect()
}

/// Like [`wrapped`], for a line such as `FILE:LINE: error: MESSAGE`. The file's path does not count, so that the line
/// which an editor reads keeps most of the message.
pub fn after_path(path: &str, rest: &str) -> String {
    path.to_owned() + &wrapped(rest)
}

fn wrapped_line(line: &str) -> String {
    if width(line) <= COLUMNS {
        return line.into();
    }
    let words = line.trim_start_matches(' ');
    let mut text = line[..line.len() - words.len()].to_owned();
    let indent = " ".repeat(text.len().min(COLUMNS / 4) + 2);
    let mut used = text.len();
    let most = COLUMNS - indent.len();
    let parts = Vec::from_iter(words.split(' ').flat_map(|word| parts_of(word, most)));
    for (at, part) in parts.iter().enumerate() {
        // A flag stays with its value, as in `--tolerance 1e-6`.
        let value = parts.get(at + 1).filter(|_| part.starts_with("--"));
        let needed = width(part) + value.map_or(0, |value| 1 + width(value));
        if at > 0 && used + 1 + needed > COLUMNS {
            text = format!("{}\n{indent}", text.trim_end());
            used = indent.len();
        } else if at > 0 {
            text.push(' ');
            used += 1;
        }
        used += width(part);
        text += part;
    }
    text
}

/// `word`, or its parts of `most` columns each if it is longer than that and is no path.
fn parts_of(word: &str, most: usize) -> Vec<String> {
    if width(word) <= most || word.contains(['/', '\\', '\x1b']) {
        return vec![word.into()];
    }
    folded(word, most)
}

/// `text`, which has no colours, cut into parts of up to `most` columns.
pub fn folded(text: &str, most: usize) -> Vec<String> {
    let mut parts = Vec::new();
    let mut part = String::new();
    let mut used = 0;
    for c in text.chars() {
        let columns = c.width().unwrap_or(0);
        if used + columns > most {
            parts.push(std::mem::take(&mut part));
            used = 0;
        }
        part.push(c);
        used += columns;
    }
    parts.push(part);
    parts
}

/// `text`, which has no colours, ended with `...` if it is wider than `most` columns.
pub fn clipped(text: &str, most: usize) -> String {
    if width(text) <= most {
        return text.into();
    }
    folded(text, most.saturating_sub(3)).remove(0) + "..."
}

/// The rows of a terminal that `text` takes. A line with a long path takes several.
pub fn height(text: &str) -> usize {
    text.lines()
        .map(|line| width(line).div_ceil(COLUMNS).max(1))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    #[test]
    fn a_line_breaks_at_a_space_and_a_path_never_does() {
        let words = "word ".repeat(15);
        assert_eq!(
            wrapped(&format!("  {words}end\n")),
            format!("  {words}end\n")
        );
        assert_eq!(
            wrapped(&format!("  {words}\x1b[1mmore\x1b[0m\n")),
            format!("  {}\n    \x1b[1mmore\x1b[0m\n", words.trim())
        );
        assert!(wrapped(&format!("{words}--x 1e-6")).ends_with("word\n  --x 1e-6"));
        let path = "a/".repeat(50);
        assert_eq!(wrapped(&format!("see {path}")), format!("see\n  {path}"));
        assert_eq!(clipped("별별별별", 7), "별별...");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_words_fit_and_none_is_lost(line in " {0,4}([a별]{1,30} {1,2}|a{70,200} ){0,9}") {
            let text = wrapped(&line);
            prop_assert!(text.lines().all(|line| width(line) <= COLUMNS), "{}", text);
            prop_assert_eq!(text.replace([' ', '\n'], ""), line.replace(' ', ""));
        }
    }
}
