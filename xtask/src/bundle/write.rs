//! Copying the text of the selected modules into one file, and applying their edits.

use super::LIBRARY;
use super::check::check;
use super::file::SourceFile;
use super::lines::BundleText;
use super::path_use::{Import, ModuleId};
use super::reach::Selection;
use super::tree::{EditKind, LIBRARY_ROOT, Module, SOLUTION_ROOT, STD_MACROS, TextEdit, Tree};
use anyhow::Result;
use std::cmp::Reverse;
use std::ops::Range;

/// The warnings that the library can get once it is a module of which the solution uses only a part.
pub const UNUSED_LINTS: [&str; 3] = ["dead_code", "unused_imports", "unused_macros"];

/// The module that exported macros move to. There their names cannot clash with those of modules or functions.
const MACRO_MODULE: &str = "exported_macros";

/// Writes `header`, the solution, and then the library as a module.
/// With `allows_unused`, that module gets an `#[allow]` for [`UNUSED_LINTS`].
pub fn bundle<'a>(
    tree: &'a Tree,
    selection: &Selection,
    header: &str,
    allows_unused: bool,
) -> Result<BundleText<'a>> {
    check(tree, selection)?;
    let mut writer = BundleWriter {
        tree,
        selection,
        macros: selection
            .modules()
            .filter(|&id| tree.modules[id].is_exported_macro())
            .collect(),
        bundle: BundleText::default(),
    };
    writer.bundle.put(&format!("{header}\n"));

    if selection.has(LIBRARY_ROOT)
        && let Some(attribute) = &tree.recursion_limit
    {
        writer.bundle.put(&format!("{attribute}\n\n"));
    }
    writer.module(SOLUTION_ROOT);
    if selection.has(LIBRARY_ROOT) {
        writer.bundle.put("\n\n");
        // `extern crate alloc` puts `alloc` in every module's scope only if it is at the crate's root.
        if tree.modules[LIBRARY_ROOT].needs_alloc && !tree.modules[SOLUTION_ROOT].needs_alloc {
            writer.bundle.put("extern crate alloc;\n\n");
        }
        if allows_unused {
            writer
                .bundle
                .put(&format!("#[allow({})]\n", UNUSED_LINTS.join(", ")));
        }
        writer.bundle.put(&format!("mod {LIBRARY}"));
        writer.block(" {", |writer| writer.module(LIBRARY_ROOT));
    }
    Ok(writer.bundle.finish())
}

struct BundleWriter<'a, 'b> {
    tree: &'a Tree,
    selection: &'b Selection,
    /// The exported macros that were selected.
    macros: Vec<ModuleId>,
    bundle: BundleText<'a>,
}

impl<'a> BundleWriter<'a, '_> {
    /// Writes `opening`, then whatever `inside` writes, indented, and then a closing brace.
    fn block(&mut self, opening: &str, inside: impl FnOnce(&mut Self)) {
        let opened = self.bundle.open(opening);
        inside(self);
        self.bundle.close(opened);
    }

    /// Copies the text of module `id`, and applies its edits.
    fn module(&mut self, id: ModuleId) {
        let module = &self.tree.modules[id];
        let file = &self.tree.files[module.file];
        let doctests = file.doctests();
        let mut edits: Vec<_> = module
            .edits
            .iter()
            .filter_map(|edit| self.action_for(file, edit))
            .collect();
        // Of the edits at one place, the macros go first, and then the longest edit.
        edits.sort_by_key(|(range, action)| {
            (
                range.start,
                !matches!(action, Action::Macros),
                Reverse(range.end),
            )
        });
        let mut at = module.range.start;
        for (range, action) in edits {
            // Skip an edit inside text that an earlier edit has already replaced.
            if range.start < at && range.end <= at && !matches!(action, Action::Macros) {
                continue;
            }
            self.bundle.copy(file, at..range.start, &doctests);
            at = at.max(range.end);
            match action {
                Action::Put(text) => {
                    if !file.text[range].ends_with('\n') {
                        self.bundle.mark_edited();
                    }
                    self.bundle.put(&text);
                }
                Action::Inline(child) => {
                    let opening = format!(" {{{}", &file.text[range][1..]);
                    self.block(&opening, |writer| writer.module(child));
                }
                Action::Body(child) => self.module(child),
                Action::Macros => self.exported_macros(),
            }
        }
        self.bundle.copy(file, at..module.range.end, &doctests);
        if module.root == SOLUTION_ROOT {
            self.import_all_macros();
        }
    }

    /// The range that an edit replaces and what goes there, or `None` if the text stays as it is.
    fn action_for(
        &self,
        file: &SourceFile,
        TextEdit { range, kind }: &TextEdit,
    ) -> Option<(Range<usize>, Action)> {
        let removal = || {
            (
                file.widen_to_lines(range.clone()),
                Action::Put(String::new()),
            )
        };
        let rest_of_line = file.text[range.end..].lines().next().unwrap_or_default();
        let action = match kind {
            EditKind::Replace(text) => Action::Put(text.clone()),
            EditKind::RemoveWithLines => return Some(removal()),
            EditKind::RemoveUnlessSelected(id) if self.selection.has(*id) => return None,
            EditKind::RemoveUnlessSelected(_) => return Some(removal()),
            EditKind::RemoveWithSpaces => {
                let spaces = rest_of_line.len() - rest_of_line.trim_start().len();
                return Some((range.start..range.end + spaces, Action::Put(String::new())));
            }
            // A comment after the `;` stays on the module's first line.
            EditKind::Inline(id) if rest_of_line.trim_start().starts_with("//") => {
                return Some((
                    range.start..range.end + rest_of_line.len(),
                    Action::Inline(*id),
                ));
            }
            EditKind::Inline(id) => Action::Inline(*id),
            EditKind::Body(id) => Action::Body(*id),
            EditKind::ExportedMacros => Action::Macros,
            EditKind::Reexport { imports, trees } => {
                let remaining: Vec<_> = imports
                    .clone()
                    .filter(|&number| self.selection.has_import(number))
                    .map(|number| &self.tree.imports[number])
                    .collect();
                let has_macro = remaining
                    .iter()
                    .any(|import| self.imports_exported_macro(import));
                if remaining.len() == imports.len() && !has_macro {
                    return None;
                }
                if remaining.is_empty() {
                    return Some(removal());
                }
                let text = reexport_text(&file.text[trees.clone()], &remaining, has_macro);
                return Some((trees.clone(), Action::Put(text)));
            }
        };
        Some((range.clone(), action))
    }

    fn imports_exported_macro(&self, import: &Import) -> bool {
        self.macros
            .iter()
            .any(|&id| import.path.last() == Some(&self.tree.modules[id].name))
    }

    /// Writes the module of exported macros, and imports each macro into the library's root.
    fn exported_macros(&mut self) {
        if self.macros.is_empty() {
            return;
        }
        self.bundle
            .put(&format!("\n#[macro_use]\npub(crate) mod {MACRO_MODULE}"));
        self.block(" {", |writer| {
            for id in writer.macros.clone() {
                writer.exported_macro(id);
            }
        });
        self.bundle.put("\n");
        self.import_macros("pub(crate) use", &format!("self::{MACRO_MODULE}"), |_| true);
    }

    /// Writes one macro, and the `use` that lets a path name it.
    fn exported_macro(&mut self, id: ModuleId) {
        let Module {
            name,
            cfg_attributes,
            ..
        } = &self.tree.modules[id];
        let import = if STD_MACROS.contains(&name.as_str()) {
            format!("own_{name} as {name}")
        } else {
            name.clone()
        };
        self.bundle.put(cfg_attributes);
        self.module(id);
        self.bundle.mark_edited();
        self.bundle
            .put(&format!("\n{cfg_attributes}pub(crate) use {import};\n\n"));
    }

    /// Writes the imports that replace `#[macro_use] extern crate` in one of the solution's modules.
    fn import_all_macros(&mut self) {
        if self.tree.imports_all_macros && !self.macros.is_empty() {
            let from = format!("crate::{LIBRARY}::{MACRO_MODULE}");
            self.bundle
                .put(&format!("\n#[allow(unused_imports)]\nuse {from}::*;\n"));
            // A glob import cannot override a macro of std's, so those are imported by name.
            self.import_macros("use", &from, |name| STD_MACROS.contains(&name));
        }
    }

    /// Writes a line such as `use from::name;` for each exported macro that `is_wanted`.
    fn import_macros(&mut self, keywords: &str, from: &str, is_wanted: fn(&str) -> bool) {
        for &id in &self.macros {
            let Module {
                name,
                cfg_attributes,
                ..
            } = &self.tree.modules[id];
            if is_wanted(name) {
                self.bundle
                    .put(&format!("{cfg_attributes}{keywords} {from}::{name};\n"));
            }
        }
        self.bundle.put("\n");
    }
}

/// What the writer puts in place of an edit's range.
enum Action {
    Put(String),
    Inline(ModuleId),
    Body(ModuleId),
    Macros,
}

/// Rewrites the re-export `original`, such as `pub use a::{b, c}`, so that it has only `imports`.
fn reexport_text(original: &str, imports: &[&Import], has_macro: bool) -> String {
    let visibility = if !original.starts_with("pub ") {
        format!("pub(in crate::{LIBRARY})")
    } else if has_macro {
        // A macro that is no longer exported cannot be re-exported as `pub`.
        "pub(crate)".into()
    } else {
        "pub".into()
    };
    let paths: Vec<_> = imports.iter().map(|import| import_text(import)).collect();
    match paths.as_slice() {
        [one] => format!("{visibility} use {one}"),
        many => format!("{visibility} use {{{}}}", many.join(", ")),
    }
}

/// One of the library's imports as it is written after `use`, such as `crate::stars_core::a::b as c`.
fn import_text(import: &Import) -> String {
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
