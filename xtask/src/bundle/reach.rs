//! Which of the library's modules a solution reaches.
//!
//! This is name resolution that errs towards keeping: it knows modules and
//! imports, but not blocks or types.

use super::LIBRARY;
use super::paths::{Mention, Want};
use super::tree::{Id, Kind, LIBRARY_ROOT, SOLUTION_ROOT, Tree};
use std::collections::BTreeSet;

pub struct Kept {
    modules: BTreeSet<Id>,
    dropped_imports: BTreeSet<usize>,
}

impl Kept {
    pub fn all(tree: &Tree) -> Self {
        let ids = 0..tree.modules.len();
        Self {
            modules: ids
                .filter(|&id| tree.modules[id].kind != Kind::TestModule)
                .collect(),
            dropped_imports: BTreeSet::new(),
        }
    }

    pub fn reached(tree: &Tree) -> Self {
        let all = Self::all(tree).modules;
        let mut modules = all.clone();
        modules.retain(|&id| tree.modules[id].root == SOLUTION_ROOT);
        let mut used_imports = BTreeSet::new();
        let mut unread: Vec<_> = modules.iter().copied().collect();
        while let Some(id) = unread.pop() {
            let mut trail = Trail::of_module(tree, id);
            if unread.is_empty() {
                let extends = |&other: &Id| extends(tree, other, &modules);
                trail
                    .modules
                    .extend(all.difference(&modules).copied().filter(extends));
            }
            used_imports.extend(trail.imports);
            let needed = trail
                .modules
                .iter()
                .flat_map(|&id| tree.ancestors(id).chain([tree.modules[id].root]));
            unread.extend(needed.filter(|id| all.contains(id) && modules.insert(*id)));
        }
        let leads_nowhere = |&number: &usize| {
            let mut trail = Trail::new(tree);
            trail.import(number, Want::Any);
            !used_imports.contains(&number) && !trail.modules.iter().all(|id| modules.contains(id))
        };
        let dropped_imports = (0..tree.imports.len()).filter(leads_nowhere).collect();
        Self {
            modules,
            dropped_imports,
        }
    }

    pub fn has(&self, id: Id) -> bool {
        self.modules.contains(&id)
    }

    pub fn has_import(&self, number: usize) -> bool {
        !self.dropped_imports.contains(&number)
    }
}

/// Whether module `id`, which no path leads to, implements something for what is `kept`.
fn extends(tree: &Tree, id: Id, kept: &BTreeSet<Id>) -> bool {
    let module = &tree.modules[id];
    let is_about_kept = |mentions: &[Mention]| {
        let mut trail = Trail::new(tree);
        let found = mentions
            .iter()
            .flat_map(|mention| trail.path(id, &mention.path, mention.want));
        let owners: Vec<_> = found
            .map(|(Found::Module(owner) | Found::ItemOf(owner))| owner)
            .collect();
        !owners.is_empty() && owners.iter().all(|owner| kept.contains(owner))
    };
    module.impls.iter().any(|subject| is_about_kept(subject))
}

#[derive(Clone, Copy)]
enum Found {
    Module(Id),
    ItemOf(Id),
}

/// The modules and imports that resolving some paths has passed through.
struct Trail<'a> {
    tree: &'a Tree,
    modules: Vec<Id>,
    imports: Vec<usize>,
    /// The lookups under way, since imports can form a ring.
    open: Vec<(Id, &'a str)>,
}

impl<'a> Trail<'a> {
    fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            modules: Vec::new(),
            imports: Vec::new(),
            open: Vec::new(),
        }
    }

    fn of_module(tree: &'a Tree, id: Id) -> Self {
        let (mut trail, module) = (Self::new(tree), &tree.modules[id]);
        for Mention { path, want, .. } in &module.mentions {
            trail.path(id, path, *want);
            // A macro is also in scope in all the text that follows it.
            if let ([name], Want::Macro, false) =
                (&path[..], want, module.local_macros.contains_key(&path[0]))
            {
                let in_scope = |other: &Id| match &tree.modules[*other] {
                    other if other.kind == Kind::ExportedMacro => {
                        other.name == *name
                            && (module.root == LIBRARY_ROOT || tree.imports_all_macros)
                    }
                    other => {
                        other.shares_macros
                            && other.root == module.root
                            && other.local_macros.contains_key(name)
                    }
                };
                trail
                    .modules
                    .extend((0..tree.modules.len()).filter(in_scope));
            }
        }
        for (number, import) in tree.imports.iter().enumerate() {
            if import.module == id && !import.is_reexport {
                trail.import(number, Want::Any);
            }
        }
        // Calling a method uses its trait, which a glob may bring in unnamed.
        for (name, methods) in tree.modules.iter().flat_map(|module| &module.traits) {
            if methods.iter().any(|method| module.words.contains(method)) {
                trail.lookup(id, id, name, Want::Item);
            }
        }
        trail
    }

    fn import(&mut self, number: usize, want: Want) -> Vec<Found> {
        let import = &self.tree.imports[number];
        self.imports.push(number);
        self.path(
            import.module,
            &import.path,
            if import.name.is_some() {
                want
            } else {
                Want::Parent
            },
        )
    }

    fn path(&mut self, from: Id, path: &'a [String], want: Want) -> Vec<Found> {
        let root = self.tree.modules[from].root;
        let mut found = vec![Found::Module(from)];
        for (at, name) in path.iter().enumerate() {
            let want = if at + 1 == path.len() {
                want
            } else {
                Want::Parent
            };
            let step = |found| match (found, name.as_str()) {
                (Found::ItemOf(_), _) => vec![found],
                (_, "crate" | "self" | LIBRARY) if want == Want::Item && path.len() == 1 => {
                    Vec::new()
                }
                (_, "self") => vec![found],
                (_, "crate") => vec![Found::Module(root)],
                (_, LIBRARY) if root == SOLUTION_ROOT => {
                    self.modules.push(LIBRARY_ROOT);
                    vec![Found::Module(LIBRARY_ROOT)]
                }
                (Found::Module(id), "super") => self.tree.modules[id]
                    .parent
                    .map(Found::Module)
                    .into_iter()
                    .collect(),
                (Found::Module(id), name) => self.lookup(from, id, name, want),
            };
            found = found.into_iter().flat_map(step).collect();
        }
        found
    }

    /// What `name` is in module `id`, as seen from module `from`.
    fn lookup(&mut self, from: Id, id: Id, name: &'a str, want: Want) -> Vec<Found> {
        if self.open.contains(&(id, name)) {
            return Vec::new();
        }
        let tree = self.tree;
        let mut found = self.defined(id, name, want);
        self.modules.extend(
            found
                .iter()
                .map(|(Found::Module(id) | Found::ItemOf(id))| id),
        );
        if tree.modules[id].macro_items.contains(name) {
            self.modules.push(id);
        }
        if want == Want::Parent && !found.is_empty() {
            return found;
        }
        // Resolving one glob's path through the others would try them in every order.
        let may_use_globs = self.open.iter().filter(|(open, _)| *open == id).count() < 2;
        self.open.push((id, name));
        let sees_private = tree.ancestors(from).any(|outer| outer == id);
        for (number, import) in tree.imports.iter().enumerate() {
            let is_public = import.is_reexport || tree.modules[id].root == SOLUTION_ROOT;
            if import.module == id && (is_public || sees_private) {
                match &import.name {
                    Some(imported) if imported == name => found.extend(self.import(number, want)),
                    None if may_use_globs => found.extend(self.through_glob(number, name, want)),
                    _ => {}
                }
            }
        }
        self.open.pop();
        found
    }

    fn defined(&self, id: Id, name: &str, want: Want) -> Vec<Found> {
        let module = &self.tree.modules[id];
        let is_item = want != Want::Macro && module.items.contains(name);
        let is_macro =
            matches!(want, Want::Macro | Want::Any) && module.local_macros.contains_key(name);
        let mut found = Vec::from_iter((is_item || is_macro).then_some(Found::ItemOf(id)));
        for (other_id, other) in self
            .tree
            .modules
            .iter()
            .enumerate()
            .filter(|(_, other)| other.name == name)
        {
            match (other.kind, want) {
                (Kind::Module, Want::Parent | Want::Any) if other.parent == Some(id) => {
                    found.push(Found::Module(other_id));
                }
                (Kind::ExportedMacro, Want::Macro | Want::Any) if id == LIBRARY_ROOT => {
                    found.push(Found::ItemOf(other_id));
                }
                _ => {}
            }
        }
        found
    }

    /// Looks behind a glob, and leaves no trail if the name is not there.
    fn through_glob(&mut self, number: usize, name: &'a str, want: Want) -> Vec<Found> {
        let from = self.tree.imports[number].module;
        let before = (self.modules.len(), self.imports.len());
        let sources = self.import(number, want);
        let reached = (self.modules.len(), self.imports.len());
        let mut found = Vec::new();
        for source in sources {
            match source {
                Found::Module(id) => found.extend(self.lookup(from, id, name, want)),
                // The variants of an enum.
                Found::ItemOf(id) => {
                    found.extend(self.tree.modules[id].words.contains(name).then_some(source))
                }
            }
        }
        if found.is_empty() && reached == (self.modules.len(), self.imports.len()) {
            self.modules.truncate(before.0);
            self.imports.truncate(before.1);
        }
        found
    }
}
