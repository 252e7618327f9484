//! Which of the library's modules a solution reaches.

use super::mention::{Id, Mention, Want};
use super::resolve::{Found, Resolver, Trail};
use super::tree::{Kind, LIBRARY_ROOT, SOLUTION_ROOT, Tree};
use std::collections::{BTreeSet, HashSet};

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

    pub fn reached(tree: &Tree) -> Self {
        let all = Self::all(tree).modules;
        let mut modules = all.clone();
        modules.retain(|&id| tree.modules[id].root == SOLUTION_ROOT);
        let mut used_imports = BTreeSet::new();
        let mut unread: Vec<_> = modules.iter().copied().collect();
        while let Some(id) = unread.pop() {
            let mut trail = uses(tree, id);
            if unread.is_empty() {
                let is_linked = modules.contains(&LIBRARY_ROOT);
                let extends = |&other: &Id| {
                    extends(tree, other, &modules) || (is_linked && acts_unasked(tree, other))
                };
                trail
                    .modules
                    .extend(all.difference(&modules).copied().filter(extends));
            }
            // `extern crate` links the library, whether or not anything in it is named.
            trail.modules.extend(
                (tree.is_linked_by_name && all.iter().any(|&id| acts_unasked(tree, id)))
                    .then_some(LIBRARY_ROOT),
            );
            used_imports.extend(trail.imports);
            let needed = trail
                .modules
                .iter()
                .flat_map(|&id| tree.ancestors(id).chain([tree.modules[id].root]));
            unread.extend(needed.filter(|id| all.contains(id) && modules.insert(*id)));
        }
        let leads_nowhere = |&number: &usize| {
            let way = Resolver::new(tree).import(number, Want::Any).modules;
            let import = &tree.imports[number];
            let package = tree.package(import.module);
            let is_foreign = import.is_reexport
                && import
                    .path
                    .first()
                    .is_some_and(|first| package.is_outside_crate(first));
            !used_imports.contains(&number) && (is_foreign || !way.is_subset(&modules))
        };
        let dropped_imports = (0..tree.imports.len()).filter(leads_nowhere).collect();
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

/// All that the text of module `id` leads to.
fn uses(tree: &Tree, id: Id) -> Trail {
    let (mut trail, module) = (Trail::default(), &tree.modules[id]);
    let paths: HashSet<_> = module
        .mentions
        .iter()
        .map(|mention| (&mention.path[..], mention.want))
        .collect();
    for (path, want) in paths {
        trail.add(Resolver::new(tree).path(id, path, want));
        // A macro is also in scope in the text that follows it.
        if let ([name], Want::Macro) = (path, want) {
            let is_in_scope = |&other: &Id| match tree.modules[other].kind {
                Kind::ExportedMacro { .. } => {
                    module.root == LIBRARY_ROOT || tree.imports_all_macros
                }
                _ => tree.modules[other].shares_macros && tree.modules[other].root == module.root,
            };
            let is_own = module.names.macros.contains_key(name);
            trail.modules.extend(
                tree.defining_macro(name)
                    .filter(|other| !is_own && is_in_scope(other)),
            );
        }
    }
    for &number in module
        .imports
        .iter()
        .filter(|&&number| !tree.imports[number].is_reexport)
    {
        trail.add(Resolver::new(tree).import(number, Want::Any));
    }
    // Using a member uses its trait, which a glob may bring in unnamed.
    for (name, members) in tree.modules.iter().flat_map(|module| &module.names.traits) {
        if members.iter().any(|member| module.words.contains(member)) {
            trail.add(Resolver::new(tree).path(id, std::slice::from_ref(name), Want::Item));
        }
    }
    trail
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
    let called = module
        .names
        .calls
        .iter()
        .filter_map(|call| call.first()?.path.last());
    let mut bodies = called.flat_map(|name| {
        tree.defining_macro(name)
            .map(move |home| &tree.modules[home].names.macros[name])
    });
    !module.is_exported_macro()
        && (has_mark(&module.mentions) || bodies.any(|body| has_mark(&body.mentions)))
}

/// Whether module `id`, which no path leads to, implements something for what is `kept`.
fn extends(tree: &Tree, id: Id, kept: &BTreeSet<Id>) -> bool {
    let names = &tree.modules[id].names;
    names.impls.iter().chain(&names.calls).any(|subject| {
        let owners = owners(tree, id, subject, 4);
        !owners.is_empty() && owners.is_subset(kept)
    })
}

/// The modules that define the types and traits in `subject`, looking `depth` aliases and macros deep.
fn owners(tree: &Tree, from: Id, subject: &[Mention], depth: u32) -> BTreeSet<Id> {
    let mut found = BTreeSet::new();
    for Mention { path, want, .. } in subject {
        let (Some(name), 1..) = (path.last(), depth) else {
            continue;
        };
        for end in Resolver::new(tree).path(from, path, *want).found {
            match end {
                Found::TypeIn(owner) => found.extend([owner]),
                Found::ItemIn(home) => {
                    let alias = tree.modules[home].names.aliases.get(name);
                    found.extend(
                        alias
                            .iter()
                            .flat_map(|meant| owners(tree, home, meant, depth - 1)),
                    );
                }
                Found::Module(_) => {}
            }
        }
        for home in tree.defining_macro(name).filter(|_| *want == Want::Macro) {
            let body = &tree.modules[home].names.macros[name].mentions;
            found.extend(owners(tree, from, body, depth - 1));
        }
    }
    found
}
