//! Recognising a licence notice among the comments of a source.

const LICENCE_WORDS: [&str; 9] = [
    "copyright",
    "©",
    "license",
    "licence",
    "spdx",
    "public domain",
    "cc0",
    "저작권",
    "라이선스",
];

/// Whether a comment is about copyright or a licence. A bundle never drops such a comment.
pub fn is_licence_notice(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    LICENCE_WORDS.iter().any(|word| comment.contains(word))
}
