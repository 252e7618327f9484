//! A source file, and its tokens with their positions in the text.

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use stars_judge::is_licence_notice;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The deepest nesting of brackets that is accepted. Code that reads tokens recurses at each
/// bracket, so without a limit it could overflow the stack.
const MAX_DEPTH: usize = 200;

/// Words after a code fence that mark the block as Rust, so that rustdoc treats it as a test.
const DOCTEST_KINDS: [&str; 6] = [
    "rust",
    "ignore",
    "no_run",
    "should_panic",
    "compile_fail",
    "edition",
];

/// A word, a literal, a punctuation mark, or a whole group in brackets.
pub struct RustToken {
    /// For a group, only its opening bracket. `::` and `->` are one token each.
    pub text: String,
    /// Whether the token is an identifier or a keyword.
    pub is_word: bool,
    /// The token's bytes in the file's text.
    pub range: Range<usize>,
    /// The tokens between a group's brackets.
    pub inner: Vec<RustToken>,
}

/// The text of the token at `index`, or an empty string if there is no such token.
pub fn text_at(tokens: &[RustToken], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

/// The tokens inside the group at `index`. Any other token, or none, gives an empty list.
pub fn inner_at(tokens: &[RustToken], index: usize) -> &[RustToken] {
    tokens.get(index).map_or(&[], |group| &group.inner)
}

/// The identifiers and keywords among `tokens`: `a` and `b` for `a::b`.
pub fn words(tokens: &[RustToken]) -> Vec<String> {
    let words = tokens.iter().filter(|token| token.is_word);
    words.map(|token| token.text.clone()).collect()
}

impl RustToken {
    /// The value of a string literal that names a file or a feature. The only escape that is
    /// decoded is `\\`, which becomes `/`.
    pub fn string(&self) -> Option<String> {
        let quoted = self.text.trim_start_matches('r').trim_matches('#');
        let value = quoted.strip_prefix('"')?.strip_suffix('"')?;
        Some(value.replace("\\\\", "/"))
    }
}

pub struct SourceFile {
    pub path: PathBuf,
    /// The text as rustc reads it: without a byte order mark, and with LF line ends.
    pub text: String,
    /// The literals that contain a line end or a `/`. They must not be indented or taken for comments.
    literals: Vec<Range<usize>>,
    /// Where each `///` or `//!` comment starts.
    doc_lines: Vec<usize>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<(Self, Vec<RustToken>)> {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(
            path,
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
        )
    }

    pub fn parse(path: &Path, text: String) -> Result<(Self, Vec<RustToken>)> {
        let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            let line = error.span().start().line;
            anyhow!(
                "{}:{line}: not Rust: is a bracket or a quote left open?",
                path.display()
            )
        })?;
        let mut file = Self {
            path: path.into(),
            text,
            literals: Vec::new(),
            doc_lines: Vec::new(),
        };
        let tokens = file.convert(stream, 0)?;
        Ok((file, tokens))
    }

    /// Converts proc-macro2's tokens to [`RustToken`]s, and fills in `literals` and `doc_lines`.
    fn convert(&mut self, stream: TokenStream, depth: usize) -> Result<Vec<RustToken>> {
        anyhow::ensure!(
            depth <= MAX_DEPTH,
            "{}: brackets are nested over {MAX_DEPTH} deep",
            self.path.display()
        );
        let mut tokens: Vec<RustToken> = Vec::new();
        let mut is_joined = false;
        for tree in stream {
            let range = tree.span().byte_range();
            let (text, inner) = match &tree {
                TokenTree::Group(group) => {
                    let bracket = match group.delimiter() {
                        Delimiter::Brace => "{",
                        Delimiter::Bracket => "[",
                        _ => "(",
                    };
                    (bracket.to_owned(), self.convert(group.stream(), depth + 1)?)
                }
                other => (other.to_string(), Vec::new()),
            };
            // proc-macro2 turns a doc comment into `#[doc = "..."]`, and gives each token the comment's range.
            let source = &self.text[range.clone()];
            if text == "#" && source.starts_with("//") {
                self.doc_lines.push(range.start);
            } else if matches!(tree, TokenTree::Literal(_))
                && source.contains(['\n', '/'])
                && !source.starts_with('/')
            {
                self.literals.push(range.clone());
            }
            match tokens.last_mut() {
                Some(last)
                    if is_joined && matches!((&*last.text, &*text), (":", ":") | ("-", ">")) =>
                {
                    last.text += &text;
                    last.range.end = range.end;
                }
                _ => tokens.push(RustToken {
                    text,
                    is_word: matches!(tree, TokenTree::Ident(_)),
                    range,
                    inner,
                }),
            }
            is_joined =
                matches!(tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
        }
        Ok(tokens)
    }

    /// The place of byte `at` as `path:line`, for a message.
    pub fn locate(&self, at: usize) -> String {
        format!(
            "{}:{}",
            self.path.display(),
            1 + self.text[..at].matches('\n').count()
        )
    }

    pub fn is_inside_literal(&self, at: usize) -> bool {
        self.literals
            .iter()
            .any(|literal| literal.start < at && at < literal.end)
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..]
            .find('\n')
            .map_or(self.text.len(), |end| at + end + 1)
    }

    /// Widens `range` to whole lines, with the `//` comments just above them, except for a licence
    /// notice. A range that shares a line with other code is returned as it is.
    pub fn widen_to_lines(&self, range: Range<usize>) -> Range<usize> {
        let mut start = self.line_start(range.start);
        let end = self.line_end(range.end);
        let before = self.text[start..range.start].trim();
        let after = self.text[range.end..end].trim();
        let is_alone = before.is_empty() && (after.is_empty() || after.starts_with("//"));
        if !is_alone {
            return range;
        }
        let own_start = start;
        while start > 0 {
            let above = self.line_start(start - 1);
            let line = self.text[above..start].trim();
            let is_plain =
                line.starts_with("//") && !line.starts_with("///") && !line.starts_with("//!");
            if !is_plain || line.contains("*/") || self.is_inside_literal(above) {
                break;
            }
            start = above;
        }
        if is_licence_notice(&self.text[start..own_start]) {
            start = own_start;
        }
        start..end
    }

    /// The range of every comment. Comments on consecutive lines count as one.
    pub fn comments(&self) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        let mut at = 0;
        while let Some(offset) = self.text[at..].find('/') {
            let start = at + offset;
            let Some(length) = self.comment_length(start) else {
                at = start + 1;
                continue;
            };
            at = start + length;
            if let Some(last) = found.last_mut()
                && self.text[last.end..start].trim_matches([' ', '\t']) == "\n"
            {
                last.end = at;
            } else {
                found.push(start..at);
            }
        }
        found
    }

    /// The length of the comment that begins at `start`, if one does.
    fn comment_length(&self, start: usize) -> Option<usize> {
        if self.is_inside_literal(start) {
            return None;
        }
        let rest = &self.text[start..];
        match rest.get(..2)? {
            "//" => Some(rest.find('\n').unwrap_or(rest.len())),
            "/*" => Some(block_comment_length(rest)),
            _ => None,
        }
    }

    /// The range of each Rust example in a doc comment. Examples are tests, so the bundle drops them.
    pub fn doctests(&self) -> Vec<Range<usize>> {
        let whole_line = |&at: &usize| self.line_start(at)..self.line_end(at);
        let lines: Vec<_> = self.doc_lines.iter().map(whole_line).collect();
        let comments = lines.chunk_by(|line, next| line.end == next.start);
        comments
            .flat_map(|comment| self.doctests_in(comment))
            .collect()
    }

    /// The examples in the doc comment that has these `lines`. Each range includes the blank lines
    /// and any `# Example` section that lead up to the example.
    fn doctests_in(&self, lines: &[Range<usize>]) -> Vec<Range<usize>> {
        let texts: Vec<_> = lines
            .iter()
            .map(|line| doc_text(&self.text[line.clone()]))
            .collect();
        let fences: Vec<_> = (0..texts.len())
            .filter(|&at| texts[at].starts_with("```"))
            .collect();
        let mut found = Vec::new();
        let mut prose_start = 0;
        for &[open, close] in fences.as_chunks().0 {
            if opens_doctest(texts[open]) {
                let first = prose_start + lines_to_keep(&texts[prose_start..open]);
                found.push(lines[first].start..lines[close].end);
            }
            prose_start = close + 1;
        }
        found
    }
}

/// A line of a doc comment without its `///` or `//!`.
fn doc_text(line: &str) -> &str {
    line.trim().trim_start_matches(['/', '!']).trim()
}

/// Whether rustdoc tests the code block that starts with the line `fence`.
fn opens_doctest(fence: &str) -> bool {
    let kind = fence.trim_start_matches('`');
    kind.is_empty() || DOCTEST_KINDS.iter().any(|known| kind.starts_with(known))
}

/// How many lines of the `prose` above an example stay when the example is dropped.
fn lines_to_keep(mut prose: &[&str]) -> usize {
    if let Some(heading) = prose.iter().rposition(|line| line.starts_with("# "))
        && prose[heading].starts_with("# Example")
    {
        prose = &prose[..heading];
    }
    let last_with_text = prose.iter().rposition(|line| !line.is_empty());
    last_with_text.map_or(0, |last| last + 1)
}

/// The length of the `/* */` comment that `text` starts with. Such comments can be nested.
fn block_comment_length(text: &str) -> usize {
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 && at < text.len() {
        match text.as_bytes().get(at..at + 2) {
            Some(b"/*") => {
                depth += 1;
                at += 2;
            }
            Some(b"*/") => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    at
}
