//! Finding how an output differs from the accepted one. Only one line of each is in memory at a time.

use super::bands::{OutputReader, visit_lines};
use super::render::open;
use stars_judge::terminal::count;
use std::io::{self, BufRead};
use std::path::Path;

pub struct Change {
    /// The first line that differs, from 1.
    pub line: u64,
    /// The first character of that line that differs, from 1.
    pub column: usize,
    /// How much changed, such as "3 of 81 lines changed".
    pub extent: String,
    /// The one edit that explains the whole change, if any, such as "every line gained a trailing space".
    pub summary: Option<String>,
}

impl Change {
    /// Compares two output files. It returns `None` if they are equal.
    pub fn between(old: &Path, new: &Path) -> io::Result<Option<Self>> {
        let old_lines = visit_lines(&mut open(old)?, u64::MAX, |_| {})?;
        let new_lines = visit_lines(&mut open(new)?, u64::MAX, |_| {})?;
        let Some(found) = Differences::find(open(old)?, open(new)?)? else {
            return Ok(None);
        };
        let mut change = Self {
            line: found.first,
            column: found.column,
            extent: format!("{} of {} changed", found.count, count(old_lines, "line")),
            summary: None,
        };
        if old_lines == new_lines {
            let which = match found.count {
                1 => "that line",
                count if count == old_lines => "every line",
                _ => "each of them",
            };
            change.summary = found.edit.map(|edit| format!("{which} {edit}"));
            return Ok(Some(change));
        }

        // Lines were added or removed. Comparing the outputs with their ends lined up shows
        // how many lines at the end are unchanged.
        let shorter = old_lines.min(new_lines);
        let mut old = open(old)?;
        let mut new = open(new)?;
        visit_lines(&mut old, old_lines - shorter, |_| {})?;
        visit_lines(&mut new, new_lines - shorter, |_| {})?;
        let last = Differences::find(old, new)?.map_or(0, |found| found.last);
        let same_at_start = found.first - 1;
        let same_at_end = shorter - last.max(same_at_start);
        let unchanged = same_at_start + same_at_end;
        change.extent = match (old_lines - unchanged, new_lines - unchanged) {
            (0, added) => format!("{} added", count(added, "line")),
            (removed, 0) => format!("{} removed", count(removed, "line")),
            (from, to) => format!("{} became {}", count(from, "line"), count(to, "line")),
        };
        Ok(Some(change))
    }
}

/// The lines that differ when two outputs are read side by side.
struct Differences {
    first: u64,
    column: usize,
    last: u64,
    count: u64,
    /// The edit that every differing line has had, if they all had the same one.
    edit: Option<String>,
}

impl Differences {
    fn find(mut old: OutputReader, mut new: OutputReader) -> io::Result<Option<Self>> {
        let mut found: Option<Self> = None;
        for number in 1.. {
            let old_line = next_line(&mut old)?;
            let new_line = next_line(&mut new)?;
            if old_line.is_empty() && new_line.is_empty() {
                break;
            }
            if old_line == new_line {
                continue;
            }
            let found = found.get_or_insert_with(|| Self {
                first: number,
                column: first_different_column(&old_line, &new_line),
                last: number,
                count: 0,
                edit: describe_edit(&old_line, &new_line),
            });
            found.last = number;
            found.count += 1;
            if found.edit.is_some() && found.edit != describe_edit(&old_line, &new_line) {
                found.edit = None;
            }
        }
        Ok(found)
    }
}

/// The next line with its line end. It is empty at the end of the output.
pub fn next_line(output: &mut OutputReader) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    output.read_until(b'\n', &mut line)?;
    Ok(line)
}

/// The bytes of each character. A byte that is not UTF-8 counts as a character.
pub fn characters(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().split_inclusive(|_| true).map(str::as_bytes);
        valid.chain(chunk.invalid().chunks(1))
    })
}

fn first_different_column(old: &[u8], new: &[u8]) -> usize {
    let pairs = characters(old).zip(characters(new));
    1 + pairs.take_while(|(old, new)| old == new).count()
}

/// Describes a change such as "gained a trailing space". It is `None` unless only the line end,
/// only the leading spaces or only the trailing spaces changed.
fn describe_edit(old: &[u8], new: &[u8]) -> Option<String> {
    let (old, old_end) = split_line_end(old);
    let (new, new_end) = split_line_end(new);
    if old_end != new_end {
        return (old == new).then(|| match (old_end, new_end) {
            (_, "") => format!("lost its line end ({old_end})"),
            ("", _) => format!("gained a line end ({new_end})"),
            _ => format!("now ends with {new_end} instead of {old_end}"),
        });
    }
    let (verb, shorter, longer) = if old.len() < new.len() {
        ("gained", old, new)
    } else {
        ("lost", new, old)
    };
    let spaces = vec![b' '; longer.len() - shorter.len()];
    let side = if longer == [shorter, &spaces].concat() {
        "trailing"
    } else if longer == [&spaces, shorter].concat() {
        "leading"
    } else {
        return None;
    };
    Some(match spaces.len() {
        1 => format!("{verb} a {side} space"),
        _ => format!("{verb} {side} spaces"),
    })
}

/// A line's text, and the name of its line end, which is empty if it has none.
fn split_line_end(line: &[u8]) -> (&[u8], &'static str) {
    match line {
        [text @ .., b'\r', b'\n'] => (text, "CRLF"),
        [text @ .., b'\n'] => (text, "LF"),
        text => (text, ""),
    }
}

#[cfg(test)]
mod tests {
    use super::Change;
    use std::fs;

    #[test]
    fn a_change_has_its_place_its_extent_and_any_summary() {
        let dir = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| dir.path().join(name));
        fs::write(&old, "a별\nb\nb\nc\n").unwrap();
        for (text, expected) in [
            ("a달\nb\nb\nC\n", "1:2 2 of 4 lines changed"),
            (
                "a별 \nb \nb \nc \n",
                "1:3 4 of 4 lines changed, every line gained a trailing space",
            ),
            (
                "a별\n  b\n   b\nc\n",
                "2:1 2 of 4 lines changed, each of them gained leading spaces",
            ),
            ("a별\nb \n b\nc\n", "2:2 2 of 4 lines changed"),
            (
                "a별\nb\r\nb\nc\n",
                "2:2 1 of 4 lines changed, that line now ends with CRLF instead of LF",
            ),
            (
                "a별\nb\nb\nc",
                "4:2 1 of 4 lines changed, that line lost its line end (LF)",
            ),
            ("a별\nb b\nc\n", "2:2 2 lines became 1 line"),
            ("a별\nb\nc\n", "3:1 1 line removed"),
            ("\na별\nb\nb\nc\n", "1:1 1 line added"),
            ("a별\nb\nb\nc\nc\nc\n", "5:1 2 lines added"),
            ("", "1:1 4 lines removed"),
        ] {
            fs::write(&new, text).unwrap();
            let change = Change::between(&old, &new).unwrap().unwrap();
            let summary = change
                .summary
                .map_or(String::new(), |words| format!(", {words}"));
            let found = format!(
                "{}:{} {}{summary}",
                change.line, change.column, change.extent
            );
            assert_eq!(found, expected);
        }
        fs::write(&new, "a별\nb\nb\nc").unwrap();
        let summary = Change::between(&new, &old).unwrap().unwrap().summary;
        assert_eq!(summary.unwrap(), "that line gained a line end (LF)");
        assert!(Change::between(&old, &old).unwrap().is_none());
    }
}
