//! A bundle's text as lines that know where they came from.

use super::file::File;
use std::ops::Range;
use std::path::Path;

#[derive(Default)]
pub struct Bundle<'a> {
    lines: Vec<Line<'a>>,
    /// The line being written.
    line: Line<'a>,
    indent: String,
}

#[derive(Default)]
struct Line<'a> {
    text: String,
    origin: Option<(&'a File, usize)>,
    /// It starts inside a literal, so its whitespace is data.
    is_verbatim: bool,
    was_edited: bool,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        !self.is_verbatim && self.text.trim().is_empty()
    }
}

impl<'a> Bundle<'a> {
    pub fn put(&mut self, text: &str) {
        text.split_inclusive('\n')
            .for_each(|piece| self.put_piece(piece));
    }

    fn put_piece(&mut self, piece: &str) {
        self.line.text += piece.trim_end_matches('\n');
        if !piece.ends_with('\n') {
            return;
        }
        let (mut line, lines) = (std::mem::take(&mut self.line), &mut self.lines);
        // Removals leave blank lines in pairs, and at the edges of blocks.
        if line.is_blank() {
            line.text.clear();
            if line.was_edited
                || lines
                    .last()
                    .is_none_or(|last| last.is_blank() || last.text.ends_with('{'))
            {
                return;
            }
        } else if !line.is_verbatim {
            lines.pop_if(|last| last.is_blank() && line.text.trim() == "}");
            line.text.insert_str(0, &self.indent);
        }
        lines.push(line);
    }

    /// Copies part of a file, but for its `doctests`.
    pub fn copy(&mut self, file: &'a File, range: Range<usize>, doctests: &[Range<usize>]) {
        let mut at = range.start;
        for piece in file
            .text
            .get(range)
            .unwrap_or_default()
            .split_inclusive('\n')
        {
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

    /// Says that the current line is to vanish if nothing is left on it.
    pub fn mark_edited(&mut self) {
        self.line.was_edited = true;
    }

    /// Ends the current line with `opening`, and indents what follows. Returns what [`Self::close`] needs.
    pub fn open(&mut self, opening: &str) -> (String, String) {
        let text = &self.line.text;
        let own = text[..text.len() - text.trim_start().len()].to_owned();
        self.put(&format!("{opening}\n"));
        let inner = format!("{}{own}    ", self.indent);
        (std::mem::replace(&mut self.indent, inner), own)
    }

    pub fn close(&mut self, (outer, own): (String, String)) {
        self.put("\n");
        self.indent = outer;
        self.put(&format!("{own}}}\n"));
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

    /// Takes each line from `bare`, which has as many, without the spaces round it.
    /// The header, and what comes from a file that `is_spared`, stay as they are.
    pub fn strip(&mut self, bare: &str, is_spared: impl Fn(&File) -> bool) {
        let ends_in_literal: Vec<_> = self
            .lines
            .iter()
            .skip(1)
            .map(|next| next.is_verbatim)
            .chain([false])
            .collect();
        let mut replacements = bare.split('\n').zip(ends_in_literal);
        let mut spared = true;
        self.lines.retain_mut(|line| {
            let (mut text, ends_in_literal) = replacements.next().unwrap_or_default();
            spared = line.origin.map_or(spared, |(file, _)| is_spared(file));
            if spared {
                return true;
            }
            if !line.is_verbatim {
                text = text.trim_start();
            }
            line.text = if ends_in_literal {
                text
            } else {
                text.trim_end()
            }
            .into();
            !line.is_blank()
        });
    }

    /// `file:line` for each line.
    pub fn origins(&self) -> Vec<String> {
        let place = |(line, number): (&Line, usize)| match line.origin {
            Some((file, at)) => file.locate(at),
            None => format!("line {number} of the bundle"),
        };
        self.lines.iter().zip(1..).map(place).collect()
    }

    /// Turns each `file:line:column` in a compiler's `message` into the place that the line came from.
    pub fn trace(&self, message: &str, file: &Path) -> String {
        let prefix = format!("{}:", file.display());
        let traced = |line: &str| {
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
            .map(|line| traced(line).unwrap_or(line.into()) + "\n")
            .collect()
    }
}
