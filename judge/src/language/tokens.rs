//! Splitting a source into tokens, so that comments and strings are not taken for code.

use super::Family;

/// The tokens of `source`, without its comments. A token is a word, a punctuation mark, or a whole string with its
/// quotes. In Python, a line end is one too.
pub fn tokens(family: Family, mut source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        if let Some(length) = comment_length(family, source) {
            source = &source[length..];
            continue;
        }
        let length = string_length(family, source).unwrap_or_else(|| word_length(family, source));
        let (token, rest) = source.split_at(length.max(first.len_utf8()));
        if !first.is_whitespace() || (family == Family::Python && first == '\n') {
            tokens.push(token);
        }
        source = rest;
    }
    tokens
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The length of the comment, or of the backslash and line end, that `source` starts with.
fn comment_length(family: Family, source: &str) -> Option<usize> {
    let is_python = family == Family::Python;
    if source.starts_with(if is_python { "#" } else { "//" }) {
        Some(source.find('\n').unwrap_or(source.len()))
    } else if let Some(rest) = source.strip_prefix("/*").filter(|_| !is_python) {
        Some(rest.find("*/").map_or(source.len(), |end| end + 4))
    } else {
        source.starts_with("\\\n").then_some(2)
    }
}

/// The length of the string that `source` starts with.
fn string_length(family: Family, source: &str) -> Option<usize> {
    if let Some(rest) = source.strip_prefix("R\"").filter(|_| family == Family::C) {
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
