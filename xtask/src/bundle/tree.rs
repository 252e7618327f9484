//! The modules of a solution and of the library: what each defines, and how its text must change.

use super::LIBRARY;
use super::file::SourceFile;
use super::manifest::{CargoPackage, Manifests};
use super::names::{DefinedNames, Macro};
use super::path_use::{Import, ModuleId, PathUse};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// Macros of std that a library may define again. An exported macro with one of these names is
/// renamed `own_NAME` and imported as `NAME`. Otherwise, moving it to the top of the library
/// would hide std's macro from every module.
pub const STD_MACROS: [&str; 16] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "eprint",
    "eprintln",
    "format",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "vec",
    "write",
    "writeln",
];

pub const SOLUTION_ROOT: ModuleId = 0;
pub const LIBRARY_ROOT: ModuleId = 1;

/// Everything that was read from a solution and the library.
#[derive(Default)]
pub struct Tree {
    pub manifests: Manifests,
    /// The exported macros that test a feature which is on in only one of the two crates.
    pub macros_with_feature_conflict: Vec<String>,
    pub files: Vec<SourceFile>,
    pub modules: Vec<Module>,
    pub imports: Vec<Import>,
    /// Whether the solution has `#[macro_use] extern crate` for the library.
    pub imports_all_macros: bool,
    /// Whether the solution has any `extern crate` for the library.
    pub has_extern_crate: bool,
    /// The names that `extern crate ... as` gives the library, each with the root of the crate that uses it.
    pub library_aliases: Vec<(ModuleId, String)>,
    /// The library's `#![recursion_limit]`. It only works on a whole crate, so it moves to the bundle's top.
    pub recursion_limit: Option<String>,
    /// The modules and exported macros that have each name.
    pub by_name: HashMap<String, Vec<ModuleId>>,
}

/// A piece of source that is bundled or dropped as a whole: a module, or an exported macro.
#[derive(Default)]
pub struct Module {
    pub name: String,
    /// [`SOLUTION_ROOT`] or [`LIBRARY_ROOT`].
    pub root: ModuleId,
    /// `None` for the two roots and for macros.
    pub parent: Option<ModuleId>,
    pub kind: ModuleKind,
    /// The text of the `#[cfg]` attributes on the module and on the modules that enclose it.
    pub cfg_attributes: String,
    /// An index into `Tree::files`.
    pub file: usize,
    /// The module's bytes in that file.
    pub range: Range<usize>,
    pub edits: Vec<TextEdit>,

    pub names: DefinedNames,
    /// Indexes into `Tree::imports`.
    pub imports: Vec<usize>,
    /// Whether the module has `#[macro_use]`, which makes its macros visible outside it.
    pub has_macro_use: bool,
    pub path_uses: Vec<PathUse>,
    /// The identifiers in the module's text, including the names of methods that it calls.
    pub words: HashSet<String>,
    /// Whether the module has `extern crate alloc`.
    pub needs_alloc: bool,
    /// Why the module cannot be bundled. These are reported only if it is selected.
    pub errors: Vec<String>,
}

impl Module {
    pub fn is_exported_macro(&self) -> bool {
        matches!(self.kind, ModuleKind::ExportedMacro { .. })
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ModuleKind {
    #[default]
    Module,
    /// A module with an inner attribute such as `#![cfg(test)]`.
    CompiledOut,
    /// A `#[macro_export]` macro that is defined in module `home`. Rust puts such a macro at its
    /// crate's root, so the bundle moves it to the top of the library's module.
    ExportedMacro { home: ModuleId },
}

/// A change to a range of a module's text, which is made when the bundle is written.
pub struct TextEdit {
    pub range: Range<usize>,
    pub kind: EditKind,
}

pub enum EditKind {
    Replace(String),
    /// Removes the range and the spaces after it.
    RemoveWithSpaces,
    /// Removes the range. If it is alone on its lines, they go too, with the comments above them.
    RemoveWithLines,
    /// Like `RemoveWithLines`, but only if this module is left out of the bundle.
    RemoveUnlessSelected(ModuleId),
    /// Replaces the `;` of `mod name;` with a block that holds the module's file.
    Inline(ModuleId),
    /// Replaces the inside of `mod name { ... }` with that module's edited text.
    Body(ModuleId),
    /// Inserts the exported macros. They come before the library's items, so that those can call them.
    ExportedMacros,
    /// Rewrites a `pub use` item without the imports that lead to dropped modules.
    Reexport {
        /// The item's imports, as indexes into `Tree::imports`.
        imports: Range<usize>,
        /// The item's text, without its attributes and its `;`.
        trees: Range<usize>,
    },
}

impl Tree {
    /// The modules and exported macros called `name`.
    pub fn named(&self, name: &str) -> &[ModuleId] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Every `macro_rules!` macro called `name`, with the module that defines it.
    pub fn macros_named(&self, name: &str) -> impl Iterator<Item = (ModuleId, &Macro)> {
        let modules = self.modules.iter().enumerate();
        modules.filter_map(move |(id, module)| Some((id, module.names.macros.get(name)?)))
    }

    /// Whether a path in module `id` that starts with `name` starts at the library's root.
    pub fn means_library(&self, id: ModuleId, name: &str) -> bool {
        let root = self.modules[id].root;
        // An exported macro is expanded in the solution.
        let is_outside = root == SOLUTION_ROOT || self.modules[id].is_exported_macro();
        let is_alias = self
            .library_aliases
            .iter()
            .any(|(under, alias)| *under == root && alias == name);
        (name == LIBRARY && is_outside) || is_alias
    }

    /// The package that module `id` is in.
    pub fn package(&self, id: ModuleId) -> &CargoPackage {
        match self.modules[id].root {
            SOLUTION_ROOT => &self.manifests.solutions,
            _ => &self.manifests.library,
        }
    }

    /// The file that the text of module `id` is in.
    pub fn file(&self, id: ModuleId) -> &SourceFile {
        &self.files[self.modules[id].file]
    }

    pub fn add_import(&mut self, import: Import) {
        self.modules[import.module].imports.push(self.imports.len());
        self.imports.push(import);
    }

    /// Module `id` and the modules that enclose it, from the inside out.
    pub fn ancestors(&self, id: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(id), |&id| self.modules[id].parent)
    }

    pub fn edit(&mut self, id: ModuleId, range: Range<usize>, kind: EditKind) {
        self.modules[id].edits.push(TextEdit { range, kind });
    }

    /// Records why module `id` cannot be bundled, with the file and line of byte `at`.
    pub fn add_error(&mut self, id: ModuleId, at: usize, why: &str) {
        let place = self.file(id).locate(at);
        self.modules[id].errors.push(format!("{place}: {why}"));
    }
}
