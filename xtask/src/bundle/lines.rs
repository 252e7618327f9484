//! The text of a bundle, in which each line remembers the file and the place that it came from.

use super::file::SourceFile;
use std::ops::Range;
use std::path::Path;

#[derive(Default)]
pub struct BundleText<'a> {
    lines: Vec<BundleLine<'a>>,
    /// The line being written.
    line: BundleLine<'a>,
    /// The spaces that are added before each new line.
    indent: String,
}

#[derive(Default)]
struct BundleLine<'a> {
    text: String,
    /// The file and the byte that the line was copied from. A line that the bundler wrote has none.
    origin: Option<(&'a SourceFile, usize)>,
    /// Whether the line starts inside a string literal, so that its indentation must not change.
    is_verbatim: bool,
    /// Whether an edit changed the line. If that left it blank, it is dropped.
    was_edited: bool,
}

/// What is needed to close a block that [`BundleText::open`] began.
pub struct OpenBlock {
    /// What the bundle added to each line before the block.
    outer_indent: String,
    /// How far the block's first line was indented in its own file.
    brace_indent: String,
}

impl BundleLine<'_> {
    fn is_blank(&self) -> bool {
        !self.is_verbatim && self.text.trim().is_empty()
    }
}

impl<'a> BundleText<'a> {
    /// Appends text that the bundler wrote itself.
    pub fn put(&mut self, text: &str) {
        text.split_inclusive('\n')
            .for_each(|piece| self.put_piece(piece));
    }

    /// Appends `piece`, which has a line end only as its last character, if at all.
    fn put_piece(&mut self, piece: &str) {
        self.line.text += piece.trim_end_matches('\n');
        if !piece.ends_with('\n') {
            return;
        }
        let mut line = std::mem::take(&mut self.line);
        let lines = &mut self.lines;
        // Removing an item leaves blank lines in pairs and at the edges of blocks, so those are dropped.
        if line.is_blank() {
            line.text.clear();
            let is_surplus = lines
                .last()
                .is_none_or(|last| last.is_blank() || last.text.ends_with('{'));
            if line.was_edited || is_surplus {
                return;
            }
        } else if !line.is_verbatim {
            lines.pop_if(|last| last.is_blank() && line.text.trim() == "}");
            line.text.insert_str(0, &self.indent);
        }
        lines.push(line);
    }

    /// Appends a `range` of `file`, leaving out the lines that are in `doctests`.
    pub fn copy(&mut self, file: &'a SourceFile, range: Range<usize>, doctests: &[Range<usize>]) {
        let mut at = range.start;
        let text = file.text.get(range).unwrap_or_default();
        for piece in text.split_inclusive('\n') {
            if self.line.origin.is_none() {
                self.line.origin = Some((file, at));
                self.line.is_verbatim = file.is_inside_literal(at);
            }
            if !doctests.iter().any(|doctest| doctest.contains(&at)) {
                self.put_piece(piece);
            }
            at += piece.len();
        }
    }

    /// Marks the current line, so that it is dropped if it ends up blank.
    pub fn mark_edited(&mut self) {
        self.line.was_edited = true;
    }

    /// Ends the current line with `opening`, such as ` {`, and indents the lines until [`Self::close`].
    pub fn open(&mut self, opening: &str) -> OpenBlock {
        let text = &self.line.text;
        let brace_indent = text[..text.len() - text.trim_start().len()].to_owned();
        self.put(&format!("{opening}\n"));
        let outer_indent = self.indent.clone();
        self.indent = format!("{outer_indent}{brace_indent}    ");
        OpenBlock {
            outer_indent,
            brace_indent,
        }
    }

    pub fn close(&mut self, block: OpenBlock) {
        self.put("\n");
        self.indent = block.outer_indent;
        self.put(&format!("{}}}\n", block.brace_indent));
    }

    pub fn finish(mut self) -> Self {
        self.put("\n");
        self.lines.pop_if(|line| line.is_blank());
        self
    }

    pub fn text(&self) -> String {
        self.lines
            .iter()
            .flat_map(|line| [&line.text, "\n"])
            .collect()
    }

    /// Replaces each line with the line of the same number in `stripped`, trimmed, and drops those
    /// that are blank. The header, and lines from a file that `is_exempt`, stay as they are.
    pub fn strip(&mut self, stripped: &str, is_exempt: impl Fn(&SourceFile) -> bool) {
        let ends_in_literal: Vec<_> = self
            .lines
            .iter()
            .skip(1)
            .map(|next| next.is_verbatim)
            .chain([false])
            .collect();
        let mut replacements = stripped.split('\n').zip(ends_in_literal);
        let mut exempt = true;
        self.lines.retain_mut(|line| {
            let (mut text, ends_in_literal) = replacements.next().unwrap_or_default();
            exempt = line.origin.map_or(exempt, |(file, _)| is_exempt(file));
            if exempt {
                return true;
            }
            if !line.is_verbatim {
                text = text.trim_start();
            }
            if !ends_in_literal {
                text = text.trim_end();
            }
            line.text = text.into();
            !line.is_blank()
        });
    }

    /// The place that each line came from, as `file:line`.
    pub fn origins(&self) -> Vec<String> {
        let place = |(line, number): (&BundleLine, usize)| match line.origin {
            Some((file, at)) => file.locate(at),
            None => format!("line {number} of the bundle"),
        };
        self.lines.iter().zip(1..).map(place).collect()
    }

    /// Rewrites a compiler's `message` about the bundle `file` so that it points at the original sources.
    pub fn translate_locations(&self, message: &str, file: &Path) -> String {
        let prefix = format!("{}:", file.display());
        let translate = |line: &str| {
            let (before, place) = line.split_once(&prefix)?;
            let number: usize = place.split(':').next()?.parse().ok()?;
            let (file, at) = self.lines.get(number.checked_sub(1)?)?.origin?;
            Some(format!(
                "{before}{} (line {number} of the bundle)",
                file.locate(at)
            ))
        };
        message
            .lines()
            .map(|line| translate(line).unwrap_or(line.into()) + "\n")
            .collect()
    }
}
