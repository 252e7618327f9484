//! Where a C or C++ source asks for other files.

use super::tokens::is_word;
use memchr::{memmem, memrchr2};

#[derive(Debug, PartialEq)]
pub enum Directive<'a> {
    /// `#include <name>`, `__has_include("name")` and the like.
    Named {
        name: &'a str,
        is_quoted: bool,
        /// Whether it is `#include_next`, which goes on past the first file of that name.
        is_next: bool,
    },
    /// A request whose file only the compiler can name, such as `#include MACRO`.
    Unknown,
}

/// The requests in `source`. Those under `#if 0` or in a block comment count too.
///
/// This is used on megabytes of system headers, so it only looks at the lines that have a keyword.
pub fn directives(source: &[u8]) -> Vec<Directive<'_>> {
    let mut found = Vec::new();
    for keyword in ["include", "import", "embed", "incbin"] {
        for at in memmem::find_iter(source, keyword) {
            let start = memrchr2(b'\n', b'\r', &source[..at]).map_or(0, |end| end + 1);
            let before = String::from_utf8_lossy(&source[start..at]);
            found.extend(read(&before, &source[at + keyword.len()..]));
        }
    }
    found
}

/// The request that a keyword makes, if any, given its line `before` it and the rest of the source `after` it.
fn read<'a>(before: &str, after: &'a [u8]) -> Option<Directive<'a>> {
    let is_next = after.starts_with(b"_next");
    let after = after.strip_prefix(b"_next").unwrap_or(after);
    if after.first().is_some_and(|&byte| is_word(byte.into())) {
        return None;
    }
    let mut rest = after.trim_ascii_start();
    let start = before.trim_start_matches('\u{feff}').trim();
    if let Some(head) = before.strip_suffix("__has_") {
        // A header for old compilers may define the macro itself.
        if head.trim_end().ends_with("define") {
            return None;
        }
        let Some(argument) = rest.strip_prefix(b"(") else {
            // `#ifdef __has_include` asks for nothing, but after `#define HAS __has_include` any line may.
            return head.contains("define ").then_some(Directive::Unknown);
        };
        rest = argument.trim_ascii_start();
    } else if before.ends_with('.') {
        // The assembler's `.incbin \"name\"`, inside a string.
        return rest.starts_with(b"\\\"").then_some(Directive::Unknown);
    } else if !(start == "#" || start == "%:" || start.contains('#') && start.contains("*/")) {
        return None;
    }
    let (name, is_quoted) = match rest.split_first() {
        Some((b'"', rest)) => (up_to(b'"', rest), true),
        Some((b'<', rest)) => (up_to(b'>', rest), false),
        _ if is_prose(rest) => return None,
        _ => (None, false),
    };
    Some(name.map_or(Directive::Unknown, |name| Directive::Named {
        name,
        is_quoted,
        is_next,
    }))
}

/// Whether `rest` cannot be a macro, as in a comment whose line starts with "#include's" or "#include this file".
fn is_prose(rest: &[u8]) -> bool {
    let mut words = rest.split(|&byte| !is_word(byte.into()));
    let first_length = words.next().map_or(0, <[u8]>::len);
    matches!(rest[first_length..], [b'\'', ..] | [b' ', b'a'..=b'z', ..])
}

/// The text before `end`, if that comes on the same line.
fn up_to(end: u8, text: &[u8]) -> Option<&str> {
    let length = text.iter().position(|&byte| byte == end || byte == b'\n')?;
    str::from_utf8(&text[..length])
        .ok()
        .filter(|_| text[length] == end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_ask_for_a_file_is_named_or_unknown() {
        for (source, expected) in [
            (
                "\u{feff}#include<a>\n  #  include \"b c.h\" // d",
                "<a> b c.h",
            ),
            ("/* x */ #include <a>\n%:include_next <b>", "<a> <b>+"),
            ("#if __has_include ( \"a\" ) && __has_include(<b>)", "a <b>"),
            ("#embed \"a\"", "a"),
            ("// #include <a>\nint include, includes; a.include(1);", ""),
            ("#ifdef __has_include\n#define __has_include(x) 0", ""),
            ("/*\n #include's nest, so\n #include this file */", ""),
            ("#include NAME\n#if __has_include(NAME)", "? ?"),
            ("#include \\\n<a>\n#include <b\n>", "? ?"),
            (
                "#define HAS __has_include\nasm(\".incbin \\\"a\\\"\");",
                "? ?",
            ),
        ] {
            let show = |directive| match directive {
                Directive::Named {
                    name,
                    is_quoted: true,
                    ..
                } => name.to_string(),
                Directive::Named {
                    name,
                    is_next: true,
                    ..
                } => format!("<{name}>+"),
                Directive::Named { name, .. } => format!("<{name}>"),
                Directive::Unknown => "?".into(),
            };
            let found = Vec::from_iter(directives(source.as_bytes()).into_iter().map(show));
            assert_eq!(found.join(" "), expected, "{source}");
        }
    }
}
