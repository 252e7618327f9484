//! Copying the kept text into one file, with its edits.

use super::LIBRARY;
use super::file::File;
use super::paths::{Import, Want};
use super::reach::Kept;
use super::tree::{Change, Edit, Id, Kind, LIBRARY_ROOT, SOLUTION_ROOT, Tree};
use anyhow::{Result, bail};
use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

/// The module that exported macros move to. On their own they cannot clash with modules or functions.
const MACROS: &str = "exported_macros";

#[derive(Default)]
pub struct Bundle<'a> {
    lines: Vec<Line<'a>>,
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

impl Bundle<'_> {
    pub fn text(&self) -> String {
        self.lines
            .iter()
            .flat_map(|line| [&line.text, "\n"])
            .collect()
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

pub fn bundle<'a>(tree: &'a Tree, kept: &Kept, header: &str) -> Result<Bundle<'a>> {
    let modules = || (0..tree.modules.len()).filter(|&id| kept.has(id));
    if let Some(refusal) = modules().find_map(|id| tree.modules[id].refusals.first()) {
        bail!("{refusal}");
    }
    let mut writer = Writer {
        tree,
        kept,
        macros: modules()
            .filter(|&id| tree.modules[id].kind == Kind::ExportedMacro)
            .collect(),
        bundle: Bundle::default(),
        line: Line::default(),
        indent: String::new(),
    };
    writer.put(&format!("{header}\n"));
    writer.module(SOLUTION_ROOT);
    if kept.has(LIBRARY_ROOT) {
        writer.put("\n\n");
        // Only at the root does this put the name in every module's scope.
        if tree.modules[LIBRARY_ROOT].needs_alloc && !tree.modules[SOLUTION_ROOT].needs_alloc {
            writer.put("extern crate alloc;\n\n");
        }
        writer.put(&format!(
            "#[allow(dead_code, unused_imports, unused_macros)]\nmod {LIBRARY}"
        ));
        writer.block(|writer| writer.module(LIBRARY_ROOT));
    }
    writer.put("\n");
    writer.bundle.lines.pop_if(|line| line.is_blank());
    Ok(writer.bundle)
}

struct Writer<'a, 'b> {
    tree: &'a Tree,
    kept: &'b Kept,
    macros: Vec<Id>,
    bundle: Bundle<'a>,
    /// The line being written.
    line: Line<'a>,
    indent: String,
}

impl<'a> Writer<'a, '_> {
    fn put(&mut self, text: &str) {
        text.split_inclusive('\n')
            .for_each(|piece| self.put_piece(piece));
    }

    fn put_piece(&mut self, piece: &str) {
        self.line.text += piece.trim_end_matches('\n');
        if !piece.ends_with('\n') {
            return;
        }
        let (mut line, lines) = (std::mem::take(&mut self.line), &mut self.bundle.lines);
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

    fn copy(&mut self, file: &'a File, range: Range<usize>, doctests: &[Range<usize>]) {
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

    fn block(&mut self, inside: impl FnOnce(&mut Self)) {
        let opening = &self.line.text;
        let own = opening[..opening.len() - opening.trim_start().len()].to_owned();
        self.put(" {\n");
        let inner = format!("{}{own}    ", self.indent);
        let outer = std::mem::replace(&mut self.indent, inner);
        inside(self);
        self.put("\n");
        self.indent = outer;
        self.put(&format!("{own}}}\n"));
    }

    fn module(&mut self, id: Id) {
        let module = &self.tree.modules[id];
        let file = &self.tree.files[module.file];
        let doctests = file.doctests();
        let mut edits: Vec<_> = module
            .edits
            .iter()
            .filter_map(|edit| self.settle(file, edit))
            .collect();
        edits.sort_by_key(|(range, action)| {
            (
                range.start,
                !matches!(action, Action::Macros),
                Reverse(range.end),
            )
        });
        let mut at = module.range.start;
        for (range, action) in edits {
            // An edit inside one that has been made has nothing left to change.
            if range.start < at && range.end <= at && !matches!(action, Action::Macros) {
                continue;
            }
            self.copy(file, at..range.start, &doctests);
            at = at.max(range.end);
            match action {
                Action::Put(text) => {
                    self.line.was_edited |= !file.text[range].ends_with('\n');
                    self.put(&text);
                }
                Action::Inline(child) => self.block(|writer| writer.module(child)),
                Action::Body(child) => self.module(child),
                Action::Macros => self.exported_macros(),
            }
        }
        self.copy(file, at..module.range.end, &doctests);
        if module.root == SOLUTION_ROOT && self.tree.imports_all_macros {
            let mut calls = module
                .mentions
                .iter()
                .filter(|mention| mention.want == Want::Macro);
            if calls.any(|call| self.is_exported_macro(&call.path[0])) {
                self.import_macros(
                    "#[allow(unused_imports)]\nuse",
                    &format!("crate::{LIBRARY}::{MACROS}"),
                );
            }
        }
    }

    /// What an edit comes to, now that it is known what is kept.
    fn settle(&self, file: &File, Edit { range, change }: &Edit) -> Option<(Range<usize>, Action)> {
        let removal = || (file.with_lines(range.clone()), Action::Put(String::new()));
        let action = match change {
            Change::Replace(text) => Action::Put(text.clone()),
            Change::Remove => return Some(removal()),
            Change::RemoveUnless(id) => return (!self.kept.has(*id)).then(removal),
            Change::Inline(id) => Action::Inline(*id),
            Change::Body(id) => Action::Body(*id),
            Change::ExportedMacros => Action::Macros,
            Change::Reexport { imports, trees } => {
                let kept = imports
                    .clone()
                    .filter(|&number| self.kept.has_import(number));
                let kept: Vec<_> = kept.map(|number| &self.tree.imports[number]).collect();
                // A macro that is no longer exported cannot be re-exported as `pub`.
                let has_macro = kept
                    .iter()
                    .flat_map(|import| import.path.last())
                    .any(|name| self.is_exported_macro(name));
                let spelled: Vec<_> = kept.iter().map(|import| spell(import)).collect();
                let text = match spelled.as_slice() {
                    _ if kept.len() == imports.len() && !has_macro => return None,
                    [] => return Some(removal()),
                    [one] => one.clone(),
                    many => format!("{{{}}}", many.join(", ")),
                };
                let visibility = if file.text[trees.clone()].starts_with("pub ") && !has_macro {
                    "pub"
                } else {
                    "pub(crate)"
                };
                return Some((
                    trees.clone(),
                    Action::Put(format!("{visibility} use {text}")),
                ));
            }
        };
        Some((range.clone(), action))
    }

    fn is_exported_macro(&self, name: &str) -> bool {
        self.macros
            .iter()
            .any(|&id| self.tree.modules[id].name == name)
    }

    fn exported_macros(&mut self) {
        if self.macros.is_empty() {
            return;
        }
        self.put(&format!("\n#[macro_use]\npub(crate) mod {MACROS}"));
        self.block(|writer| {
            for id in writer.macros.clone() {
                let module = &writer.tree.modules[id];
                writer.put(&module.conditions);
                writer.module(id);
                writer.line.was_edited = true;
                writer.put(&format!(
                    "\n{}pub(crate) use {};\n\n",
                    module.conditions, module.name
                ));
            }
        });
        self.import_macros("pub(crate) use", &format!("self::{MACROS}"));
    }

    fn import_macros(&mut self, keywords: &str, from: &str) {
        self.put("\n");
        for id in self.macros.clone() {
            let module = &self.tree.modules[id];
            self.put(&format!(
                "{}{keywords} {from}::{};\n",
                module.conditions, module.name
            ));
        }
        self.put("\n");
    }
}

enum Action {
    Put(String),
    Inline(Id),
    Body(Id),
    Macros,
}

/// One of the library's imports as a `use` tree.
fn spell(import: &Import) -> String {
    let mut path = import.path.clone();
    if path.first().is_some_and(|first| first == "crate") {
        path.insert(1, LIBRARY.into());
    }
    match &import.name {
        None => format!("{}::*", path.join("::")),
        Some(name) if path.last() == Some(name) => path.join("::"),
        Some(name) => format!("{} as {name}", path.join("::")),
    }
}
