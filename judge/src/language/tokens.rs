//! Splitting a source into tokens, so that comments and strings are not taken for code.

use super::Family;

/// A part of a source.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    /// A word, a punctuation mark, or a whole string with its quotes.
    Token,
    /// One character of white space.
    Space,
    Comment,
    /// A backslash and a line end, which join two lines.
    Continuation,
}

/// All of `source`, in order.
pub fn pieces(family: Family, mut source: &str) -> Vec<(Piece, &str)> {
    let mut pieces = Vec::new();
    while let Some(first) = source.chars().next() {
        let (piece, length) = if let Some(length) = comment_length(family, source) {
            (Piece::Comment, length)
        } else if source.starts_with("\\\n") {
            (Piece::Continuation, 2)
        } else if first.is_whitespace() {
            (Piece::Space, first.len_utf8())
        } else {
            let length =
                string_length(family, source).unwrap_or_else(|| word_length(family, source));
            (Piece::Token, length.max(first.len_utf8()))
        };
        let (text, rest) = source.split_at(length);
        pieces.push((piece, text));
        source = rest;
    }
    pieces
}

/// The tokens of `source`. In Python, a line end is one too.
pub fn tokens(family: Family, source: &str) -> Vec<&str> {
    let is_token = |(piece, text): &(Piece, &str)| {
        *piece == Piece::Token || family == Family::Python && *text == "\n"
    };
    let tokens = pieces(family, source).into_iter().filter(is_token);
    tokens.map(|(_, text)| text).collect()
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The length of the comment that `source` starts with.
fn comment_length(family: Family, source: &str) -> Option<usize> {
    let is_python = family == Family::Python;
    if source.starts_with(if is_python { "#" } else { "//" }) {
        // In C, a backslash at the end of the line makes the comment go on.
        let mut ends = source.match_indices('\n').map(|(at, _)| at);
        let end = ends.find(|&at| family != Family::C || !source[..at].ends_with('\\'));
        return Some(end.unwrap_or(source.len()));
    }
    let rest = source.strip_prefix("/*").filter(|_| !is_python)?;
    Some(rest.find("*/").map_or(source.len(), |end| end + 4))
}

/// The length of the string that `source` starts with.
fn string_length(family: Family, source: &str) -> Option<usize> {
    let mut raw_starts = ["R\"", "u8R\"", "uR\"", "UR\"", "LR\""].into_iter();
    if family == Family::C
        && let Some(rest) = raw_starts.find_map(|start| source.strip_prefix(start))
    {
        let open = rest.bytes().take(17).position(|byte| byte == b'(')?;
        let end = format!("){}\"", &rest[..open]);
        return Some(source.find(&end).map_or(source.len(), |at| at + end.len()));
    }
    let quotes: &[&str] = match family {
        Family::Python => &["\"\"\"", "'''", "\"", "'"],
        Family::Java | Family::Kotlin => &["\"\"\"", "\"", "'"],
        Family::Node | Family::Go => &["\"", "'", "`"],
        Family::C | Family::Rust | Family::Other => &["\"", "'"],
    };
    let quote = quotes.iter().find(|quote| source.starts_with(**quote))?;
    let mut rest = source[quote.len()..].chars();
    while !rest.as_str().starts_with(quote) {
        match rest.next()? {
            '\\' => drop(rest.next()),
            // The quote did not start a string. It may be an apostrophe or a Rust lifetime.
            '\n' if ["\"", "'"].contains(quote) => return None,
            _ => {}
        }
    }
    Some(source.len() - rest.as_str().len() + quote.len())
}

/// The length of the word that `source` starts with, or 0.
fn word_length(family: Family, source: &str) -> usize {
    // Outside a string, an escaped quote does not start one.
    if source.starts_with("\\\"") || source.starts_with("\\'") {
        return 2;
    }
    let is_c_number = family == Family::C && source.starts_with(|c: char| c.is_ascii_digit());
    let rest = source.trim_start_matches(|c| is_word(c) || (is_c_number && c == '\''));
    source.len() - rest.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_strings_stay_whole() {
        for (family, source, expected) in [
            (
                Family::C,
                r#"f(1'000, '"') /* a */ R"x()")x" // b"#,
                r#"f ( 1'000 , '"' ) R"x()")x""#,
            ),
            (
                Family::Python,
                "a = \\\n'#' # b\n\"\"\"c\n\"\"\"//d",
                "a = '#' \n \"\"\"c\n\"\"\" / / d",
            ),
            (
                Family::Node,
                "`a\n// b` \"\\\"\" /* open",
                "`a\n// b` \"\\\"\"",
            ),
            (Family::C, r#"\"\" R"(a"#, r#"\" \" R"(a"#),
            (Family::Rust, "&'a b\nc", "& ' a b c"),
        ] {
            assert_eq!(tokens(family, source).join(" "), expected);
        }
    }
}
