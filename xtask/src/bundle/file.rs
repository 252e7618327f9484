//! A source file, and its tokens with their positions in the text.

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

const MOST_DEPTH: usize = 200;

const DOCTEST_KINDS: [&str; 6] = [
    "rust",
    "ignore",
    "no_run",
    "should_panic",
    "compile_fail",
    "edition",
];

pub struct Token {
    /// A group has its opening bracket. `::` and `->` are one token each.
    pub text: String,
    pub is_word: bool,
    pub range: Range<usize>,
    /// What a group holds.
    pub inner: Vec<Token>,
}

/// The text of the token at `index`, or nothing past either end.
pub fn text_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

impl Token {
    /// The value of a string literal, as far as a file name needs.
    pub fn string(&self) -> Option<String> {
        let quoted = self.text.trim_start_matches('r').trim_matches('#');
        let value = quoted.strip_prefix('"')?.strip_suffix('"')?;
        Some(value.replace("\\\\", "/"))
    }
}

pub struct File {
    pub path: PathBuf,
    /// As rustc reads it: without a BOM, and with LF line ends.
    pub text: String,
    /// The literals that span lines, or have what could start a comment.
    literals: Vec<Range<usize>>,
    /// Where each `///` or `//!` comment starts.
    doc_lines: Vec<usize>,
}

impl File {
    pub fn read(path: &Path) -> Result<(Self, Vec<Token>)> {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(
            path,
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
        )
    }

    pub fn parse(path: &Path, text: String) -> Result<(Self, Vec<Token>)> {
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

    fn convert(&mut self, stream: TokenStream, depth: usize) -> Result<Vec<Token>> {
        // All that reads the tokens later recurses too.
        anyhow::ensure!(
            depth <= MOST_DEPTH,
            "{}: brackets are nested over {MOST_DEPTH} deep",
            self.path.display()
        );
        let mut tokens: Vec<Token> = Vec::new();
        let mut is_joined = false;
        for tree in stream {
            let range = tree.span().byte_range();
            let (mut text, mut inner) = (String::new(), Vec::new());
            match &tree {
                TokenTree::Group(group) => {
                    text.push(match group.delimiter() {
                        Delimiter::Brace => '{',
                        Delimiter::Bracket => '[',
                        _ => '(',
                    });
                    inner = self.convert(group.stream(), depth + 1)?;
                }
                other => text = other.to_string(),
            }
            // A doc comment comes as `#[doc = "..."]`, each token with the comment's range.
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
                _ => tokens.push(Token {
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

    /// `path:line` for a position.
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

    /// Widens what stands alone on its lines to those lines, with its plain comments.
    pub fn with_lines(&self, range: Range<usize>) -> Range<usize> {
        let (mut start, end) = (self.line_start(range.start), self.line_end(range.end));
        let after = self.text[range.end..end].trim();
        if !self.text[start..range.start].trim().is_empty()
            || !(after.is_empty() || after.starts_with("//"))
        {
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
        if is_notice(&self.text[start..own_start]) {
            start = own_start;
        }
        start..end
    }

    /// Every comment. Lines of comment that follow one another are one.
    pub fn comments(&self) -> Vec<Range<usize>> {
        let (mut found, mut at) = (Vec::<Range<usize>>::new(), 0);
        while let Some(start) = self.text[at..].find('/').map(|slash| at + slash) {
            let rest = &self.text[start..];
            let length = match rest.get(..2) {
                _ if self.is_inside_literal(start) => 0,
                Some("//") => rest.find('\n').unwrap_or(rest.len()),
                Some("/*") => block_comment_length(rest),
                _ => 0,
            };
            at = start + length.max(1);
            match found.last_mut() {
                _ if length == 0 => {}
                Some(last) if self.text[last.end..start].trim_matches([' ', '\t']) == "\n" => {
                    last.end = at
                }
                _ => found.push(start..at),
            }
        }
        found
    }

    /// The examples in doc comments, with their headings: they are tests.
    pub fn doctests(&self) -> Vec<Range<usize>> {
        let lines: Vec<_> = self
            .doc_lines
            .iter()
            .map(|&at| self.line_start(at)..self.line_end(at))
            .collect();
        let said = |line: &Range<usize>| {
            self.text[line.clone()]
                .trim()
                .trim_start_matches(['/', '!'])
                .trim()
        };
        let mut found = Vec::new();
        for comment in lines.chunk_by(|a, b| a.end == b.start) {
            let fences: Vec<_> = (0..comment.len())
                .filter(|&at| said(&comment[at]).starts_with("```"))
                .collect();
            let mut prose = 0;
            for &[open, close] in fences.as_chunks().0 {
                let before = &comment[std::mem::replace(&mut prose, close + 1)..open];
                let kind = said(&comment[open]).trim_start_matches('`');
                if !kind.is_empty() && !DOCTEST_KINDS.iter().any(|known| kind.starts_with(known)) {
                    continue;
                }
                let heading = before.iter().rposition(|line| said(line).starts_with("# "));
                let heading = heading.filter(|&at| said(&before[at]).starts_with("# Example"));
                let kept = &before[..heading.unwrap_or(before.len())];
                let kept = kept
                    .iter()
                    .rposition(|line| !said(line).is_empty())
                    .map_or(0, |last| last + 1);
                found.push(before.get(kept).unwrap_or(&comment[open]).start..comment[close].end);
            }
        }
        found
    }
}

/// Whether a comment is about copyright or a licence, and so must go wherever the code does.
pub fn is_notice(comment: &str) -> bool {
    let words = [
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
    let comment = comment.to_lowercase();
    words.iter().any(|word| comment.contains(word))
}

/// Block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        match text.as_bytes().get(at..at + 2) {
            Some(b"/*") => (depth, at) = (depth + 1, at + 2),
            Some(b"*/") => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}
