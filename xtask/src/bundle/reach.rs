//! Which of the library's modules a solution reaches.

use super::path_use::{Id, Mention, Want};
use super::resolve::{Found, Resolver, Trail};
use super::tree::{Kind, LIBRARY_ROOT, SOLUTION_ROOT, Tree};
use std::collections::{BTreeSet, HashSet};

/// How many levels of type aliases and macros are followed to find what an `impl` is about.
const MAX_ALIAS_DEPTH: u32 = 4;

pub struct Kept {
    modules: BTreeSet<Id>,
    dropped_imports: BTreeSet<usize>,
}

impl Kept {
    pub fn all(tree: &Tree) -> Self {
        let ids = 0..tree.modules.len();
        Self {
            modules: ids
                .filter(|&id| tree.modules[id].kind != Kind::CompiledOut)
                .collect(),
            dropped_imports: BTreeSet::new(),
        }
    }

    /// Selects the solution's modules, then those that they need, and so on until nothing is added.
    pub fn reached(tree: &Tree) -> Self {
        let all = Self::all(tree).modules;
        // `extern crate` links the library, whether or not anything in it is named.
        let needs_library = tree.is_linked_by_name && all.iter().any(|&id| acts_unasked(tree, id));
        let mut modules = all.clone();
        modules.retain(|&id| tree.modules[id].root == SOLUTION_ROOT);
        let mut used_imports = BTreeSet::new();
        let mut unread: Vec<_> = modules.iter().copied().collect();
        while let Some(id) = unread.pop() {
            let trail = uses(tree, id);
            used_imports.extend(trail.imports);
            let mut needed = trail.modules;
            if unread.is_empty() {
                let others = all.difference(&modules).copied();
                needed
                    .extend(others.filter(|&other| is_needed_without_path(tree, other, &modules)));
            }
            if needs_library {
                needed.insert(LIBRARY_ROOT);
            }
            for inner in needed {
                for id in tree.ancestors(inner).chain([tree.modules[inner].root]) {
                    if all.contains(&id) && modules.insert(id) {
                        unread.push(id);
                    }
                }
            }
        }
        let dropped_imports = (0..tree.imports.len())
            .filter(|number| !used_imports.contains(number))
            .filter(|&number| leads_outside(tree, number, &modules))
            .collect();
        Self {
            modules,
            dropped_imports,
        }
    }

    /// The selected modules, in the order in which they were read.
    pub fn modules(&self) -> impl Iterator<Item = Id> {
        self.modules.iter().copied()
    }

    pub fn has(&self, id: Id) -> bool {
        self.modules.contains(&id)
    }

    pub fn has_import(&self, number: usize) -> bool {
        !self.dropped_imports.contains(&number)
    }
}

/// Whether import `number` re-exports another crate, or goes through a module that is not `selected`.
fn leads_outside(tree: &Tree, number: usize, selected: &BTreeSet<Id>) -> bool {
    let import = &tree.imports[number];
    if import.is_reexport
        && let Some(first) = import.path.first()
        && tree.package(import.module).is_outside_crate(first)
    {
        return true;
    }
    let trail = Resolver::new(tree).import(number, Want::Any);
    !trail.modules.is_subset(selected)
}

/// The modules and imports that the text of module `id` needs.
fn uses(tree: &Tree, id: Id) -> Trail {
    let module = &tree.modules[id];
    let mut trail = Trail::default();
    let paths: HashSet<_> = module
        .mentions
        .iter()
        .map(|mention| (&mention.path[..], mention.want))
        .collect();
    for (path, want) in paths {
        trail.add(Resolver::new(tree).path(id, path, want));
        // `#[macro_use]` puts a macro in scope without any import.
        if let ([name], Want::Macro) = (path, want)
            && !module.names.macros.contains_key(name)
        {
            for (home, _) in tree.macros_named(name) {
                if sees_macros_of(tree, id, home) {
                    trail.modules.insert(home);
                }
            }
        }
    }
    for &number in &module.imports {
        if !tree.imports[number].is_reexport {
            trail.add(Resolver::new(tree).import(number, Want::Any));
        }
    }
    // A call such as `x.gcd(y)` needs its trait, which a glob import may bring in without naming it.
    for (name, members) in tree.modules.iter().flat_map(|module| &module.names.traits) {
        if members.iter().any(|member| module.words.contains(member)) {
            trail.add(Resolver::new(tree).path(id, std::slice::from_ref(name), Want::Item));
        }
    }
    trail
}

/// Whether module `caller` can call the macros of module `home` without importing them.
fn sees_macros_of(tree: &Tree, caller: Id, home: Id) -> bool {
    let root = tree.modules[caller].root;
    let home = &tree.modules[home];
    if home.is_exported_macro() {
        root == LIBRARY_ROOT || tree.imports_all_macros
    } else {
        home.shares_macros && home.root == root
    }
}

/// Whether the `selected` modules need module `id` although none of their paths leads to it.
fn is_needed_without_path(tree: &Tree, id: Id, selected: &BTreeSet<Id>) -> bool {
    extends(tree, id, selected) || (selected.contains(&LIBRARY_ROOT) && acts_unasked(tree, id))
}

/// Whether module `id` has what changes a program by being linked into it, such as an allocator.
fn acts_unasked(tree: &Tree, id: Id) -> bool {
    const MARKS: [&str; 5] = [
        "global_allocator",
        "no_mangle",
        "export_name",
        "link_section",
        "global_asm",
    ];
    let has_mark = |mentions: &[Mention]| {
        let mut names = mentions.iter().filter_map(|mention| mention.path.last());
        names.any(|name| MARKS.contains(&name.as_str()))
    };
    let module = &tree.modules[id];
    if module.is_exported_macro() {
        return false;
    }
    let calls_macro_with_mark = |call: &Vec<Mention>| {
        let Some(name) = call.first().and_then(|called| called.path.last()) else {
            return false;
        };
        tree.macros_named(name)
            .any(|(_, definition)| has_mark(&definition.mentions))
    };
    has_mark(&module.mentions) || module.names.calls.iter().any(calls_macro_with_mark)
}

/// Whether module `id`, which no path leads to, implements something for what is `kept`.
fn extends(tree: &Tree, id: Id, kept: &BTreeSet<Id>) -> bool {
    let names = &tree.modules[id].names;
    names.impls.iter().chain(&names.calls).any(|subject| {
        let owners = owners(tree, id, subject, MAX_ALIAS_DEPTH);
        !owners.is_empty() && owners.is_subset(kept)
    })
}

/// The modules that define the types and traits among the paths `subject` of module `from`.
/// It looks through at most `depth` levels of type aliases and macros.
fn owners(tree: &Tree, from: Id, subject: &[Mention], depth: u32) -> BTreeSet<Id> {
    let mut modules = BTreeSet::new();
    if depth == 0 {
        return modules;
    }
    for Mention { path, want, .. } in subject {
        let Some(name) = path.last() else { continue };
        for end in Resolver::new(tree).path(from, path, *want).found {
            match end {
                Found::TypeIn(owner) => {
                    modules.insert(owner);
                }
                Found::ItemIn(home) => {
                    if let Some(aliased) = tree.modules[home].names.aliases.get(name) {
                        modules.extend(owners(tree, home, aliased, depth - 1));
                    }
                }
                Found::Module(_) => {}
            }
        }
        if *want == Want::Macro {
            for (_, definition) in tree.macros_named(name) {
                modules.extend(owners(tree, from, &definition.mentions, depth - 1));
            }
        }
    }
    modules
}
