//! The modules of a solution and of the library: what each defines, and how its text must change.

use super::LIBRARY;
use super::file::SourceFile;
use super::manifest::{CargoPackage, Manifests};
use super::names::{DefinedNames, Macro};
use super::path_use::{Import, ModuleId, PathUse};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// An exported macro with one of these names is defined as `own_NAME` and then
/// imported, or moving it would hide std's macro from the whole library.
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

#[derive(Default)]
pub struct Tree {
    pub manifests: Manifests,
    /// Exported macros whose features differ between the solution and the library.
    pub macros_with_feature_conflict: Vec<String>,
    pub files: Vec<SourceFile>,
    pub modules: Vec<Module>,
    pub imports: Vec<Import>,
    /// Whether the solution has `#[macro_use] extern crate` for the library.
    pub imports_all_macros: bool,
    /// Whether the solution has `extern crate` for the library at all.
    pub has_extern_crate: bool,
    /// What `extern crate ... as` calls the library, under each root.
    pub library_aliases: Vec<(ModuleId, String)>,
    /// The library's `#![recursion_limit]`, which only works on a whole crate.
    pub recursion_limit: Option<String>,
    pub by_name: HashMap<String, Vec<ModuleId>>,
}

/// A stretch of text that is kept or dropped whole: a module, or an exported macro.
#[derive(Default)]
pub struct Module {
    pub name: String,
    pub root: ModuleId,
    /// `None` for the two roots and for macros.
    pub parent: Option<ModuleId>,
    pub kind: ModuleKind,
    /// The `#[cfg]` attributes on it and on the modules round it.
    pub cfg_attributes: String,
    pub file: usize,
    pub range: Range<usize>,
    pub edits: Vec<Edit>,

    pub names: DefinedNames,
    pub imports: Vec<usize>,
    /// Whether it has `#[macro_use]`.
    pub has_macro_use: bool,
    pub path_uses: Vec<PathUse>,
    pub words: HashSet<String>,
    pub needs_alloc: bool,
    /// Why it cannot be bundled. That only matters if it is reached.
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
    CompiledOut,
    /// `#[macro_export]` puts a macro at its crate's root, so it is moved to the library's.
    ExportedMacro {
        home: ModuleId,
    },
}

pub struct Edit {
    pub range: Range<usize>,
    pub kind: EditKind,
}

pub enum EditKind {
    Replace(String),
    /// Takes the spaces after it too.
    RemoveWithSpaces,
    /// Takes its lines and comments with it.
    RemoveWithLines,
    /// The same, unless the module is kept.
    RemoveUnlessSelected(ModuleId),
    /// The `;` of `mod name;` becomes a block with the module's file in it.
    Inline(ModuleId),
    /// The inside of `mod name { ... }`.
    Body(ModuleId),
    /// Where the exported macros go: ahead of all the library's items, so that those see them.
    ExportedMacros,
    /// A `pub use` item, which loses the imports that lead to dropped modules.
    Reexport {
        imports: Range<usize>,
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

    /// `id` and the modules round it, from the inside out.
    pub fn ancestors(&self, id: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(id), |&id| self.modules[id].parent)
    }

    pub fn edit(&mut self, id: ModuleId, range: Range<usize>, kind: EditKind) {
        self.modules[id].edits.push(Edit { range, kind });
    }

    pub fn add_error(&mut self, id: ModuleId, at: usize, why: &str) {
        let place = self.file(id).locate(at);
        self.modules[id].errors.push(format!("{place}: {why}"));
    }
}
