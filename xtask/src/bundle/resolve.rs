//! Finding the modules that a path such as `grid::Grid::new` refers to and passes through.
//!
//! The resolver knows modules and imports, but not blocks or types. When in doubt it finds too
//! much, which only makes the bundle longer.

use super::path_use::{ModuleId, NameKind};
use super::tree::{LIBRARY_ROOT, ModuleKind, SOLUTION_ROOT, Tree};
use std::collections::{BTreeSet, HashMap};

/// What a path refers to: a module, or a type or other item in a module.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Definition {
    Module(ModuleId),
    TypeIn(ModuleId),
    ItemIn(ModuleId),
}

impl Definition {
    fn module(&self) -> ModuleId {
        match *self {
            Self::Module(id) | Self::TypeIn(id) | Self::ItemIn(id) => id,
        }
    }
}

/// The longest chain of imports that is followed. If a module is missed because of this limit,
/// the bundle fails to compile and is made again with every module.
const MAX_DEPTH: usize = 64;

/// What a path may refer to, and the modules and imports that are needed to get there.
#[derive(Clone, Default)]
pub struct Resolution {
    pub definitions: BTreeSet<Definition>,
    pub modules: BTreeSet<ModuleId>,
    pub imports: BTreeSet<usize>,
}

impl Resolution {
    fn at(definitions: impl IntoIterator<Item = Definition>) -> Self {
        let definitions = BTreeSet::from_iter(definitions);
        Self {
            modules: definitions.iter().map(Definition::module).collect(),
            imports: BTreeSet::new(),
            definitions,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.definitions.extend(other.definitions);
        self.modules.extend(other.modules);
        self.imports.extend(other.imports);
    }
}

/// Resolves one path or import. Make a new one each time: a cached lookup that was cut short by
/// a cycle of imports may be wrong for another path.
pub struct Resolver<'a> {
    tree: &'a Tree,
    /// The results of [`Self::lookup`]. A lookup in progress has an empty entry, which ends a cycle of imports.
    cache: HashMap<(ModuleId, &'a str, NameKind, bool), Resolution>,
    /// How many lookups are under way.
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            cache: HashMap::new(),
            depth: 0,
        }
    }

    /// Resolves `Tree::imports[number]`.
    pub fn import(&mut self, number: usize, kind: NameKind) -> Resolution {
        let import = &self.tree.imports[number];
        let kind = if import.name.is_some() {
            kind
        } else {
            NameKind::Parent
        };
        let mut resolution = self.path(import.module, &import.path, kind);
        resolution.imports.insert(number);
        resolution
    }

    /// Resolves a `path` that is written in module `from`.
    pub fn path(&mut self, from: ModuleId, path: &'a [String], kind: NameKind) -> Resolution {
        let tree = self.tree;
        let mut resolution = Resolution::at([Definition::Module(from)]);
        for (at, name) in path.iter().enumerate() {
            let kind = if at + 1 == path.len() {
                kind
            } else {
                NameKind::Parent
            };
            let may_be_module = kind.may_be_module();
            for definition in std::mem::take(&mut resolution.definitions) {
                resolution.add(match (definition, name.as_str()) {
                    (Definition::TypeIn(_) | Definition::ItemIn(_), _) => {
                        Resolution::at([definition])
                    }
                    (_, "self") if may_be_module => Resolution::at([definition]),
                    (_, "crate") if may_be_module => {
                        Resolution::at([Definition::Module(tree.modules[from].root)])
                    }
                    (_, name) if may_be_module && at == 0 && tree.means_library(from, name) => {
                        Resolution::at([Definition::Module(LIBRARY_ROOT)])
                    }
                    (Definition::Module(id), "super") => {
                        Resolution::at(tree.modules[id].parent.map(Definition::Module))
                    }
                    (Definition::Module(id), name) => self.lookup(from, id, name, kind),
                });
            }
        }
        resolution
    }

    /// Resolves `name` in module `id`, through those of its imports that module `from` can see.
    fn lookup(
        &mut self,
        from: ModuleId,
        id: ModuleId,
        name: &'a str,
        kind: NameKind,
    ) -> Resolution {
        let tree = self.tree;
        let module = &tree.modules[id];
        let sees_private =
            module.root == SOLUTION_ROOT || tree.ancestors(from).any(|outer| outer == id);
        let key = (id, name, kind, sees_private);
        if let Some(cached) = self.cache.get(&key) {
            return cached.clone();
        }
        if self.depth == MAX_DEPTH {
            return Resolution::default();
        }
        self.depth += 1;
        self.cache.insert(key, Resolution::default());
        let mut resolution = self.defined(id, name, kind);
        // A module or a type that is defined here hides any import of its name.
        let hides_imports = kind == NameKind::Parent && !resolution.definitions.is_empty();
        if !hides_imports {
            for &number in &module.imports {
                let import = &tree.imports[number];
                if !import.is_reexport && !sees_private {
                    continue;
                }
                match &import.name {
                    Some(imported) if imported == name => resolution.add(self.import(number, kind)),
                    Some(_) => {}
                    None => resolution.add(self.through_glob(number, name, kind)),
                }
            }
        }
        self.depth -= 1;
        self.cache.insert(key, resolution.clone());
        resolution
    }

    /// What module `id` itself defines as `name`, without its imports.
    fn defined(&self, id: ModuleId, name: &str, kind: NameKind) -> Resolution {
        let names = &self.tree.modules[id].names;
        let may_be_item = kind != NameKind::Macro;
        let may_be_macro = matches!(kind, NameKind::Macro | NameKind::Any);
        let mut definitions = Vec::new();
        if may_be_item && names.types.contains(name) {
            definitions.push(Definition::TypeIn(id));
        }
        if may_be_item && names.other_items.contains(name) {
            definitions.push(Definition::ItemIn(id));
        }
        if may_be_macro && names.macros.contains_key(name) {
            definitions.push(Definition::ItemIn(id));
        }
        for &other in self.tree.named(name) {
            let module = &self.tree.modules[other];
            match module.kind {
                ModuleKind::Module if kind.may_be_module() && module.parent == Some(id) => {
                    definitions.push(Definition::Module(other))
                }
                ModuleKind::ExportedMacro { home }
                    if may_be_macro && (id == LIBRARY_ROOT || id == home) =>
                {
                    definitions.push(Definition::ItemIn(other))
                }
                _ => {}
            }
        }
        Resolution::at(definitions)
    }

    /// Resolves `name` through the glob import `number`. If the name is not there, the result is
    /// empty, so that the glob alone does not bring its module into the bundle.
    fn through_glob(&mut self, number: usize, name: &'a str, kind: NameKind) -> Resolution {
        let from = self.tree.imports[number].module;
        let mut glob = self.import(number, kind);
        let mut behind_glob = Resolution::default();
        for source in std::mem::take(&mut glob.definitions) {
            behind_glob.add(match source {
                Definition::Module(id) => self.lookup(from, id, name, kind),
                // This is `use Enum::*`. Variants are not recorded, so any word in the enum's module may be one.
                Definition::TypeIn(id) | Definition::ItemIn(id)
                    if self.tree.modules[id].words.contains(name) =>
                {
                    Resolution::at([source])
                }
                Definition::TypeIn(_) | Definition::ItemIn(_) => Resolution::default(),
            });
        }
        if !behind_glob.modules.is_empty() {
            behind_glob.add(glob);
        }
        behind_glob
    }
}
