//! Selecting the modules of the library that a solution needs.

use super::path_use::{ModuleId, NameKind, PathUse};
use super::resolve::{Definition, Resolution, Resolver};
use super::tree::{LIBRARY_ROOT, ModuleKind, SOLUTION_ROOT, Tree};
use std::collections::{BTreeSet, HashSet};

/// How many levels of type aliases and macros are followed to find what an `impl` is about.
const MAX_ALIAS_DEPTH: u32 = 4;

/// The modules and imports that go into a bundle.
pub struct Selection {
    modules: BTreeSet<ModuleId>,
    dropped_imports: BTreeSet<usize>,
}

impl Selection {
    /// Selects every module, except those that are compiled out.
    pub fn all(tree: &Tree) -> Self {
        let ids = 0..tree.modules.len();
        Self {
            modules: ids
                .filter(|&id| tree.modules[id].kind != ModuleKind::CompiledOut)
                .collect(),
            dropped_imports: BTreeSet::new(),
        }
    }

    /// Selects the solution's modules, then those that they need, and so on until nothing is added.
    pub fn reached(tree: &Tree) -> Self {
        let all = Self::all(tree).modules;
        // `extern crate` links the library, whether or not anything in it is named.
        let needs_library =
            tree.has_extern_crate && all.iter().any(|&id| has_link_time_effect(tree, id));
        let mut modules = all.clone();
        modules.retain(|&id| tree.modules[id].root == SOLUTION_ROOT);
        let mut used_imports = BTreeSet::new();
        let mut unread: Vec<_> = modules.iter().copied().collect();
        while let Some(id) = unread.pop() {
            let resolution = needs_of(tree, id);
            used_imports.extend(resolution.imports);
            let mut needed = resolution.modules;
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
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> {
        self.modules.iter().copied()
    }

    pub fn has(&self, id: ModuleId) -> bool {
        self.modules.contains(&id)
    }

    pub fn has_import(&self, number: usize) -> bool {
        !self.dropped_imports.contains(&number)
    }
}

/// Whether import `number` re-exports another crate, or goes through a module that is not `selected`.
fn leads_outside(tree: &Tree, number: usize, selected: &BTreeSet<ModuleId>) -> bool {
    let import = &tree.imports[number];
    if import.is_reexport
        && let Some(first) = import.path.first()
        && tree.package(import.module).is_outside_crate(first)
    {
        return true;
    }
    let resolution = Resolver::new(tree).import(number, NameKind::Any);
    !resolution.modules.is_subset(selected)
}

/// The modules and imports that the text of module `id` needs.
fn needs_of(tree: &Tree, id: ModuleId) -> Resolution {
    let module = &tree.modules[id];
    let mut resolution = Resolution::default();
    let paths: HashSet<_> = module
        .path_uses
        .iter()
        .map(|path_use| (&path_use.path[..], path_use.kind))
        .collect();
    for (path, kind) in paths {
        resolution.add(Resolver::new(tree).path(id, path, kind));
        // `#[macro_use]` puts a macro in scope without any import.
        if let ([name], NameKind::Macro) = (path, kind)
            && !module.names.macros.contains_key(name)
        {
            for (home, _) in tree.macros_named(name) {
                if sees_macros_of(tree, id, home) {
                    resolution.modules.insert(home);
                }
            }
        }
    }
    for &number in &module.imports {
        if !tree.imports[number].is_reexport {
            resolution.add(Resolver::new(tree).import(number, NameKind::Any));
        }
    }
    // A call such as `x.gcd(y)` needs its trait, which a glob import may bring in without naming it.
    for (name, members) in tree.modules.iter().flat_map(|module| &module.names.traits) {
        if members.iter().any(|member| module.words.contains(member)) {
            resolution.add(Resolver::new(tree).path(
                id,
                std::slice::from_ref(name),
                NameKind::Item,
            ));
        }
    }
    resolution
}

/// Whether module `caller` can call the macros of module `home` without importing them.
fn sees_macros_of(tree: &Tree, caller: ModuleId, home: ModuleId) -> bool {
    let root = tree.modules[caller].root;
    let home = &tree.modules[home];
    if home.is_exported_macro() {
        root == LIBRARY_ROOT || tree.imports_all_macros
    } else {
        home.has_macro_use && home.root == root
    }
}

/// Whether the `selected` modules need module `id` although none of their paths leads to it.
fn is_needed_without_path(tree: &Tree, id: ModuleId, selected: &BTreeSet<ModuleId>) -> bool {
    has_impl_for(tree, id, selected)
        || (selected.contains(&LIBRARY_ROOT) && has_link_time_effect(tree, id))
}

/// Whether module `id` changes a program just by being linked into it, as a global allocator does.
fn has_link_time_effect(tree: &Tree, id: ModuleId) -> bool {
    const MARKS: [&str; 5] = [
        "global_allocator",
        "no_mangle",
        "export_name",
        "link_section",
        "global_asm",
    ];
    let has_mark = |path_uses: &[PathUse]| {
        let mut names = path_uses.iter().filter_map(|path_use| path_use.path.last());
        names.any(|name| MARKS.contains(&name.as_str()))
    };
    let module = &tree.modules[id];
    if module.is_exported_macro() {
        return false;
    }
    let calls_macro_with_mark = |call: &Vec<PathUse>| {
        let Some(name) = call.first().and_then(|called| called.path.last()) else {
            return false;
        };
        tree.macros_named(name)
            .any(|(_, definition)| has_mark(&definition.path_uses))
    };
    has_mark(&module.path_uses) || module.names.calls.iter().any(calls_macro_with_mark)
}

/// Whether module `id` has an `impl` whose types and traits all come from `selected` modules.
/// A macro call among its items counts too, since it may expand to an `impl`.
fn has_impl_for(tree: &Tree, id: ModuleId, selected: &BTreeSet<ModuleId>) -> bool {
    let names = &tree.modules[id].names;
    names.impls.iter().chain(&names.calls).any(|subject| {
        let defining_modules = defining_modules(tree, id, subject, MAX_ALIAS_DEPTH);
        !defining_modules.is_empty() && defining_modules.is_subset(selected)
    })
}

/// The modules that define the types and traits among the paths `subject` of module `from`.
/// It looks through at most `depth` levels of type aliases and macros.
fn defining_modules(
    tree: &Tree,
    from: ModuleId,
    subject: &[PathUse],
    depth: u32,
) -> BTreeSet<ModuleId> {
    let mut modules = BTreeSet::new();
    if depth == 0 {
        return modules;
    }
    for PathUse { path, kind, .. } in subject {
        let Some(name) = path.last() else { continue };
        for definition in Resolver::new(tree).path(from, path, *kind).definitions {
            match definition {
                Definition::TypeIn(owner) => {
                    modules.insert(owner);
                }
                Definition::ItemIn(home) => {
                    if let Some(aliased) = tree.modules[home].names.aliases.get(name) {
                        modules.extend(defining_modules(tree, home, aliased, depth - 1));
                    }
                }
                Definition::Module(_) => {}
            }
        }
        if *kind == NameKind::Macro {
            for (_, definition) in tree.macros_named(name) {
                modules.extend(defining_modules(
                    tree,
                    from,
                    &definition.path_uses,
                    depth - 1,
                ));
            }
        }
    }
    modules
}
