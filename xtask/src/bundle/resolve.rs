//! Name resolution that errs towards finding too much: it knows modules and
//! imports, but not blocks or types.

use super::path_use::{Id, Want};
use super::tree::{Kind, LIBRARY_ROOT, SOLUTION_ROOT, Tree};
use std::collections::{BTreeSet, HashMap};

/// A module, or the module that an item is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Found {
    Module(Id),
    TypeIn(Id),
    ItemIn(Id),
}

impl Found {
    fn module(&self) -> Id {
        match *self {
            Self::Module(id) | Self::TypeIn(id) | Self::ItemIn(id) => id,
        }
    }
}

/// A longer chain of imports is not followed. What then fails to compile is bundled with every module, and a note.
const MOST_DEPTH: usize = 64;

/// Where a path ends, and the modules and imports on the way.
#[derive(Clone, Default)]
pub struct Trail {
    pub found: BTreeSet<Found>,
    pub modules: BTreeSet<Id>,
    pub imports: BTreeSet<usize>,
}

impl Trail {
    fn at(found: impl IntoIterator<Item = Found>) -> Self {
        let found = BTreeSet::from_iter(found);

        Self {
            modules: found.iter().map(Found::module).collect(),
            imports: BTreeSet::new(),
            found,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.found.extend(other.found);
        self.modules.extend(other.modules);
        self.imports.extend(other.imports);
    }
}

/// For one question: an answer that was cut short by a ring of imports may be wrong for the next.
pub struct Resolver<'a> {
    tree: &'a Tree,
    /// A lookup that is under way has an empty answer, which is what ends a ring.
    answers: HashMap<(Id, &'a str, Want, bool), Trail>,
    /// How many lookups are under way.
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            answers: HashMap::new(),
            depth: 0,
        }
    }

    pub fn import(&mut self, number: usize, want: Want) -> Trail {
        let import = &self.tree.imports[number];
        let want = if import.name.is_some() {
            want
        } else {
            Want::Parent
        };
        let mut trail = self.path(import.module, &import.path, want);
        trail.imports.insert(number);
        trail
    }

    pub fn path(&mut self, from: Id, path: &'a [String], want: Want) -> Trail {
        let tree = self.tree;
        let mut trail = Trail::at([Found::Module(from)]);
        for (at, name) in path.iter().enumerate() {
            let want = if at + 1 == path.len() {
                want
            } else {
                Want::Parent
            };
            let may_be_module = want.may_be_module();
            for found in std::mem::take(&mut trail.found) {
                trail.add(match (found, name.as_str()) {
                    (Found::TypeIn(_) | Found::ItemIn(_), _) => Trail::at([found]),
                    (_, "self") if may_be_module => Trail::at([found]),
                    (_, "crate") if may_be_module => {
                        Trail::at([Found::Module(tree.modules[from].root)])
                    }
                    (_, name) if may_be_module && at == 0 && tree.means_library(from, name) => {
                        Trail::at([Found::Module(LIBRARY_ROOT)])
                    }
                    (Found::Module(id), "super") => {
                        Trail::at(tree.modules[id].parent.map(Found::Module))
                    }
                    (Found::Module(id), name) => self.lookup(from, id, name, want),
                });
            }
        }
        trail
    }

    /// What `name` is in module `id`, as seen from module `from`.
    fn lookup(&mut self, from: Id, id: Id, name: &'a str, want: Want) -> Trail {
        let tree = self.tree;
        let module = &tree.modules[id];
        let sees_private =
            module.root == SOLUTION_ROOT || tree.ancestors(from).any(|outer| outer == id);
        let question = (id, name, want, sees_private);
        if let Some(answer) = self.answers.get(&question) {
            return answer.clone();
        }
        if self.depth == MOST_DEPTH {
            return Trail::default();
        }
        self.depth += 1;
        self.answers.insert(question, Trail::default());
        let mut trail = self.defined(id, name, want);
        // A module or a type that is defined here hides any import of its name.
        let hides_imports = want == Want::Parent && !trail.found.is_empty();
        if !hides_imports {
            for &number in &module.imports {
                let import = &tree.imports[number];
                if !import.is_reexport && !sees_private {
                    continue;
                }
                match &import.name {
                    Some(imported) if imported == name => trail.add(self.import(number, want)),
                    Some(_) => {}
                    None => trail.add(self.through_glob(number, name, want)),
                }
            }
        }
        self.depth -= 1;
        self.answers.insert(question, trail.clone());
        trail
    }

    /// What module `id` itself defines as `name`, without its imports.
    fn defined(&self, id: Id, name: &str, want: Want) -> Trail {
        let names = &self.tree.modules[id].names;
        let may_be_item = want != Want::Macro;
        let may_be_macro = matches!(want, Want::Macro | Want::Any);
        let mut found = Vec::new();
        if may_be_item && names.types.contains(name) {
            found.push(Found::TypeIn(id));
        }
        if may_be_item && names.other_items.contains(name) {
            found.push(Found::ItemIn(id));
        }
        if may_be_macro && names.macros.contains_key(name) {
            found.push(Found::ItemIn(id));
        }
        for &other in self.tree.named(name) {
            let module = &self.tree.modules[other];
            match module.kind {
                Kind::Module if want.may_be_module() && module.parent == Some(id) => {
                    found.push(Found::Module(other))
                }
                Kind::ExportedMacro { home }
                    if may_be_macro && (id == LIBRARY_ROOT || id == home) =>
                {
                    found.push(Found::ItemIn(other))
                }
                _ => {}
            }
        }
        Trail::at(found)
    }

    /// Looks behind a glob, and leaves no trail if the name is not there.
    fn through_glob(&mut self, number: usize, name: &'a str, want: Want) -> Trail {
        let from = self.tree.imports[number].module;
        let mut way = self.import(number, want);
        let mut behind = Trail::default();
        for source in std::mem::take(&mut way.found) {
            behind.add(match source {
                Found::Module(id) => self.lookup(from, id, name, want),
                // The variants of an enum.
                Found::TypeIn(id) | Found::ItemIn(id) => {
                    Trail::at(self.tree.modules[id].words.contains(name).then_some(source))
                }
            });
        }
        if !behind.modules.is_empty() {
            behind.add(way);
        }
        behind
    }
}
