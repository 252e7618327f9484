//! Putting the user's own headers in place of the lines that include them.

use super::include_tree::IncludeTree;
use super::{Inlined, MARK, compact};
use crate::build::Program;
use crate::language::Family;
use crate::language::tokens::{Piece, pieces};
use crate::site::Site;
use anyhow::{Context, Result, bail};
use stars_base::text;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

struct Inliner<'a> {
    program: &'a Program,
    /// What the compiler calls the source.
    main_name: &'a str,
    site: Site,
    is_compact: bool,
    /// The real paths of the user's headers that the build read.
    own_headers: Vec<PathBuf>,
    bundle: Inlined,
}

/// A line such as `#include "a.hpp" // why`.
struct Include<'a> {
    /// Such as `"a.hpp"` with its quotes, or the name of a macro.
    spelling: &'a str,
    /// What follows that on the line.
    rest: &'a str,
}

/// The source of `program` with the headers that its `reading` took from the user's folders.
pub fn inline(
    program: &Program,
    reading: &IncludeTree,
    site: Site,
    is_compact: bool,
) -> Result<Inlined> {
    let source = program.source().context("the judge did not build it")?;
    let mut inliner = Inliner {
        program,
        main_name: &source.file_name,
        site,
        is_compact,
        own_headers: program
            .own_headers()
            .iter()
            .flat_map(|header| header.canonicalize())
            .collect(),
        bundle: Inlined::default(),
    };
    inliner.put(MARK, &source.path, 1);
    inliner.file(&source.path, whole_lines(&source.text), reading)?;
    Ok(inliner.bundle)
}

fn whole_lines(text: &str) -> Vec<Option<String>> {
    text.lines().map(|line| Some(line.into())).collect()
}

/// The numbers of the lines that have a `#` which is in no string and no comment.
fn directive_lines(lines: &[Option<String>]) -> BTreeSet<usize> {
    let text =
        Vec::from_iter(lines.iter().map(|line| line.as_deref().unwrap_or_default())).join("\n");
    let mut found = BTreeSet::new();
    let mut number = 1;
    for (piece, text) in pieces(Family::C, &text) {
        if (piece, text) == (Piece::Token, "#") {
            found.insert(number);
        }
        number += text.matches('\n').count();
    }
    found
}

/// What stands before and after `#pragma once` on `line`, which may be parts of longer comments.
fn around_pragma_once(line: &str) -> Option<[&str; 2]> {
    line.match_indices('#').find_map(|(at, _)| {
        let rest = line[at + 1..].trim_start().strip_prefix("pragma")?;
        Some([&line[..at], rest.trim_start().strip_prefix("once")?])
    })
}

impl Inliner<'_> {
    fn put(&mut self, line: &str, file: &Path, number: usize) {
        self.bundle.text += line;
        self.bundle.text.push('\n');
        self.bundle
            .origins
            .push(format!("{}:{number}", file.display()));
    }

    /// Copies the `lines` of a file that the user knows as `shown`.
    fn file(
        &mut self,
        shown: &Path,
        lines: Vec<Option<String>>,
        reading: &IncludeTree,
    ) -> Result<()> {
        let directives = directive_lines(&lines);
        let mut replaced = BTreeMap::new();
        let mut last_found = 0;
        for inclusion in reading.includes_of_all_passes(self.main_name) {
            let inner = inclusion.reading.as_ref();
            let mut candidates = directives
                .iter()
                .rev()
                .filter(|&&number| last_found < number && number <= inclusion.line);
            let found = candidates.find_map(|&number| {
                let include = Include::parse(lines[number - 1].as_deref()?)?;
                include
                    .may_be(&inclusion.directive)
                    .then_some((number, include))
            });
            if let Some((number, include)) = found {
                last_found = number;
                if self.is_replaced(&include, inner) {
                    replaced.insert(number, (include, inner));
                }
            } else if let Some(inner) = inner.filter(|inner| self.is_own(&inner.file)) {
                bail!(
                    "{}:{}: cannot find the include of {}: write it on a line of its own, and take out any #line",
                    shown.display(),
                    inclusion.line,
                    inner.file.display()
                );
            }
        }
        for (number, line) in (1..).zip(&lines) {
            let Some(line) = line else { continue };
            if let Some((include, inner)) = replaced.get(&number) {
                if let Some(inner) = inner.filter(|inner| inner.has_effect) {
                    self.header(inner)?;
                }
                if !include.rest.is_empty() {
                    self.put(include.rest, shown, number);
                }
            } else if let Some(rest) =
                around_pragma_once(line).filter(|_| directives.contains(&number))
            {
                if !rest.concat().trim().is_empty() {
                    self.put(rest.concat().trim(), shown, number);
                }
            } else {
                self.put(line, shown, number);
            }
        }
        // The end of a file ends its last line, even after a backslash.
        if self.bundle.text.ends_with("\\\n") {
            self.put("", shown, lines.len());
        }
        Ok(())
    }

    fn header(&mut self, reading: &IncludeTree) -> Result<()> {
        let text = text::read(&reading.file)?.replace("\r\n", "\n");
        let lines = if self.is_compact {
            compact::lines(&text)
        } else {
            whole_lines(&text)
        };
        let source = self
            .program
            .source()
            .context("the judge did not build it")?;
        self.bundle.headers.push(reading.file.clone());
        self.file(&source.shown_header(&reading.file), lines, reading)
    }

    /// Whether an include names a header of the user's that the site lacks. `inner` is the compiler's reading of it.
    fn is_replaced(&self, include: &Include, inner: Option<&IncludeTree>) -> bool {
        let name = Path::new(include.spelling.trim_matches(['"', '<', '>']));
        let first = name.iter().next().unwrap_or_default().to_string_lossy();
        if self.site.provides_headers_in(&first) {
            return false;
        }
        if let Some(inner) = inner {
            return self.is_own(&inner.file);
        }
        // The compiler does not say which file it skipped, so that goes by the end of its name.
        let end = name
            .components()
            .rev()
            .take_while(|part| matches!(part, Component::Normal(_)));
        let end = PathBuf::from_iter(Vec::from_iter(end).iter().rev());
        let mut headers = self.own_headers.iter().chain(self.program.own_headers());
        headers.any(|header| header.ends_with(&end))
    }

    fn is_own(&self, file: &Path) -> bool {
        file.canonicalize()
            .is_ok_and(|real| self.own_headers.contains(&real))
    }
}

impl<'a> Include<'a> {
    /// Whether the compiler may have printed it as `directive`. A macro in it could stand for any name.
    fn may_be(&self, directive: &str) -> bool {
        directive.contains(self.spelling) || !self.spelling.starts_with(['"', '<'])
    }

    fn parse(line: &'a str) -> Option<Self> {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let rest = directive.strip_prefix("include")?.trim_start();
        let length = match rest.chars().next()? {
            '"' => rest[1..].find('"')? + 2,
            '<' => rest.find('>')? + 1,
            '\\' => return None,
            _ => rest.len(),
        };
        let (spelling, rest) = rest.split_at(length);
        Some(Self {
            spelling,
            rest: rest.trim(),
        })
    }
}
