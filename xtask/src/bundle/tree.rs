//! The modules of a solution and of the library: what each defines, and how its text must change.

use super::LIBRARY;
use super::file::File;
use super::manifest::{Manifests, Package};
use super::names::{Macro, Names};
use super::path_use::{Id, Import, Mention};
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

pub const SOLUTION_ROOT: Id = 0;
pub const LIBRARY_ROOT: Id = 1;

#[derive(Default)]
pub struct Tree {
    pub manifests: Manifests,
    /// Exported macros whose features differ between the solution and the library.
    pub two_faced_macros: Vec<String>,
    pub files: Vec<File>,
    pub modules: Vec<Module>,
    pub imports: Vec<Import>,
    /// Whether the solution has `#[macro_use] extern crate` for the library.
    pub imports_all_macros: bool,
    /// Whether the solution has `extern crate` for the library at all.
    pub is_linked_by_name: bool,
    /// What `extern crate ... as` calls the library, under each root.
    pub library_aliases: Vec<(Id, String)>,
    /// The library's `#![recursion_limit]`, which only works on a whole crate.
    pub crate_attribute: Option<String>,
    pub by_name: HashMap<String, Vec<Id>>,
}

/// A stretch of text that is kept or dropped whole: a module, or an exported macro.
#[derive(Default)]
pub struct Module {
    pub name: String,
    pub root: Id,
    /// `None` for the two roots and for macros.
    pub parent: Option<Id>,
    pub kind: Kind,
    /// The `#[cfg]` attributes on it and on the modules round it.
    pub conditions: String,
    pub file: usize,
    pub range: Range<usize>,
    pub edits: Vec<Edit>,

    pub names: Names,
    pub imports: Vec<usize>,
    /// Whether it has `#[macro_use]`.
    pub shares_macros: bool,
    pub mentions: Vec<Mention>,
    pub words: HashSet<String>,
    pub needs_alloc: bool,
    /// Why it cannot be bundled. That only matters if it is reached.
    pub refusals: Vec<String>,
}

impl Module {
    pub fn is_exported_macro(&self) -> bool {
        matches!(self.kind, Kind::ExportedMacro { .. })
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Module,
    CompiledOut,
    /// `#[macro_export]` puts a macro at its crate's root, so it is moved to the library's.
    ExportedMacro {
        home: Id,
    },
}

pub struct Edit {
    pub range: Range<usize>,
    pub change: Change,
}

pub enum Change {
    Replace(String),
    /// Takes the spaces after it too.
    Erase,
    /// Takes its lines and comments with it.
    Remove,
    /// The same, unless the module is kept.
    RemoveUnless(Id),
    /// The `;` of `mod name;` becomes a block with the module's file in it.
    Inline(Id),
    /// The inside of `mod name { ... }`.
    Body(Id),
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
    pub fn named(&self, name: &str) -> &[Id] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Every `macro_rules!` macro called `name`, with the module that defines it.
    pub fn macros_named(&self, name: &str) -> impl Iterator<Item = (Id, &Macro)> {
        let modules = self.modules.iter().enumerate();
        modules.filter_map(move |(id, module)| Some((id, module.names.macros.get(name)?)))
    }

    /// Whether a path in module `id` that starts with `name` starts at the library's root.
    pub fn means_library(&self, id: Id, name: &str) -> bool {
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
    pub fn package(&self, id: Id) -> &Package {
        match self.modules[id].root {
            SOLUTION_ROOT => &self.manifests.solutions,
            _ => &self.manifests.library,
        }
    }

    /// The file that the text of module `id` is in.
    pub fn file(&self, id: Id) -> &File {
        &self.files[self.modules[id].file]
    }

    pub fn add_import(&mut self, import: Import) {
        self.modules[import.module].imports.push(self.imports.len());
        self.imports.push(import);
    }

    /// `id` and the modules round it, from the inside out.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.modules[id].parent)
    }

    pub fn edit(&mut self, id: Id, range: Range<usize>, change: Change) {
        self.modules[id].edits.push(Edit { range, change });
    }

    pub fn refuse(&mut self, id: Id, at: usize, why: &str) {
        let place = self.file(id).locate(at);
        self.modules[id].refusals.push(format!("{place}: {why}"));
    }
}
