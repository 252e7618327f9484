//! Telling a picture, whose lines may need padding, from an ordinary answer.

use super::Head;
use crate::cases::{Case, reader};
use std::io;

/// Whether the start of a case's expected output looks like a drawing.
pub fn expects_picture(case: &Case) -> io::Result<bool> {
    if !case.has_answer() {
        return Ok(false);
    }
    let head = Head::read(reader::open(&case.expected)?)?;
    Ok(is_picture(&String::from_utf8_lossy(&head.bytes)))
}

fn is_picture(text: &str) -> bool {
    let mut lines: Vec<_> = text.lines().map(str::trim_end).collect();
    lines.retain(|line| !line.is_empty());
    let [first, _, ..] = lines[..] else {
        return false;
    };
    let is_aligned = |line: &&str| line.starts_with(' ') || line.contains("  ");
    // A grid such as `#..#` draws its blanks as dots, so it has none to trim.
    let is_drawn = text.contains(['*', '#', '@', '|'])
        && !text.contains(|c: char| c.is_alphanumeric() || c == '.');
    let has_blanks = |line: &&str| line.contains(' ') || line.len() != first.len();
    lines.iter().any(is_aligned) || (is_drawn && lines.iter().any(has_blanks))
}

#[cfg(test)]
mod tests {
    use super::is_picture;

    #[test]
    fn drawings_are_pictures_and_ordinary_answers_are_not() {
        for text in [
            "  *\n * *\n*****\n",
            "*\n**\n***\n",
            "***\n* *\n***\n",
            " 1\n2 3\n",
            "A   A\nAAAAA\n",
        ] {
            assert!(is_picture(text), "{text}");
        }
        for text in [
            "",
            "*\n",
            "1 2 \n3\n",
            "YES\nNO\n",
            "Case #1: 2\nCase #2: 30\n",
            "#.\n.#\n\n#\n",
            "<\n==\n",
            "2 * 1 = 2\n2 * 2 = 4\n",
            "**\n##\n",
        ] {
            assert!(!is_picture(text), "{text}");
        }
    }
}
