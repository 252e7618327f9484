//! Reading source files into a tree of modules.

use super::file::{File, Token, is_notice, text_at};
use super::item::{Attribute, Item};
use super::manifest::Manifests;
use super::mention::Id;
use super::paths::Scanner;
use super::tree::{Change, Kind, LIBRARY_ROOT, Module, SOLUTION_ROOT, STD_MACROS, Tree};
use super::{LIBRARY, features};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Where a module's own modules are looked for.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

/// Reads a solution and the library, with every module that they declare.
pub fn read(solution: &Path, library: &Path, manifests: Manifests) -> Result<Tree> {
    let mut tree = Tree {
        manifests,
        ..Tree::default()
    };
    for root in [SOLUTION_ROOT, LIBRARY_ROOT] {
        tree.modules.push(Module {
            root,
            ..Module::default()
        });
    }
    read_file(&mut tree, SOLUTION_ROOT, solution, None)?;
    read_file(&mut tree, LIBRARY_ROOT, library, None)?;
    for id in 0..tree.modules.len() {
        expand_calls(&mut tree, id);
    }
    Ok(tree)
}

/// Adds the names that the module's macro calls define.
fn expand_calls(tree: &mut Tree, id: Id) {
    let mut defined = Vec::new();
    for call in &tree.modules[id].names.calls {
        let [called, arguments @ ..] = &call[..] else {
            continue;
        };
        if let Some(name) = called.path.last() {
            let bodies = tree
                .defining_macro(name)
                .map(|home| &tree.modules[home].names.macros[name]);
            defined.extend(bodies.flat_map(|body| body.expand(arguments)));
        }
    }
    tree.modules[id].names.types.extend(defined);
}

/// `subfolder` is where `name.rs`, unlike `mod.rs`, keeps its modules.
fn read_file(tree: &mut Tree, id: Id, path: &Path, subfolder: Option<&str>) -> Result<()> {
    let (file, tokens) = File::read(path)?;
    let (file, tokens, doubts) =
        features::settle(&file, &tokens, tree.package(id), &tree.manifests.solutions)?;
    tree.modules[id].refusals.extend(doubts.refusals);
    tree.two_faced_macros.extend(doubts.two_faced_macros);
    (tree.modules[id].file, tree.modules[id].range) = (tree.files.len(), 0..file.text.len());
    tree.files.push(file);
    let folder = path.with_file_name("");
    let by_name = folder.join(subfolder.unwrap_or_default());
    read_items(
        tree,
        id,
        &tokens,
        &Folders {
            by_name,
            by_path_attribute: folder,
        },
    );
    Ok(())
}

fn read_items(tree: &mut Tree, id: Id, mut tokens: &[Token], folders: &Folders) {
    let attributes = Attribute::take(&mut tokens, &["#", "!", "["]);
    if id == LIBRARY_ROOT {
        let at = attributes.last().map_or(0, |last| last.range.end);
        tree.edit(id, at..at, Change::ExportedMacros);
    }
    let text = &tree.files[tree.modules[id].file].text;
    let is_doc = |attribute: &Attribute| {
        attribute.name() == "doc" && text[attribute.range.clone()].starts_with('/')
    };
    let has_notice = attributes
        .iter()
        .any(|attribute| is_doc(attribute) && is_notice(&text[attribute.range.clone()]));
    let notice: Vec<_> = attributes
        .iter()
        .map(|attribute| has_notice && is_doc(attribute))
        .collect();
    for (attribute, is_notice) in attributes.into_iter().zip(notice) {
        tree.modules[id].shares_macros |= attribute.name() == "macro_use";
        if attribute.is_compiled_out() {
            tree.modules[id].kind = Kind::CompiledOut;
            return;
        }
        // The library's own documentation and settings are not for part of it.
        if id == LIBRARY_ROOT && attribute.name() != "allow" && !is_notice {
            if attribute.name() == "recursion_limit" {
                tree.crate_attribute =
                    Some(tree.files[tree.modules[id].file].text[attribute.range.clone()].into());
            }
            tree.edit(id, attribute.range, Change::Remove);
        } else {
            Scanner::new(tree, id).scan(attribute.content);
        }
    }
    while !tokens.is_empty() {
        let item = Item::first(tokens);
        tokens = &tokens[item.tokens.len()..];
        let in_library = tree.modules[id].root == LIBRARY_ROOT;
        match item.keyword() {
            _ if item.is_compiled_out() => tree.edit(id, item.range(), Change::Remove),
            Some("mod") => read_module(tree, id, &item, folders),
            Some("use") if in_library && !item.visibility.is_empty() => {
                Scanner::new(tree, id).reexport(&item)
            }
            Some("macro_rules") if in_library && item.attribute("macro_export").is_some() => {
                read_exported_macro(tree, id, &item);
            }
            Some("extern")
                if text_at(item.body, 2) == if in_library { "self" } else { LIBRARY } =>
            {
                read_extern_library(tree, id, &item);
            }
            _ => read_plain_item(tree, id, &item),
        }
    }
}

/// Starts a module or a macro that is declared by `item` in `outer`.
fn declare(tree: &mut Tree, outer: Id, item: &Item, kind: Kind) -> Id {
    let Module {
        root,
        file,
        ref conditions,
        ..
    } = tree.modules[outer];
    let own = item
        .attributes
        .iter()
        .filter(|attribute| attribute.name() == "cfg");
    let own = own.map(|attribute| format!("{}\n", &tree.files[file].text[attribute.range.clone()]));
    tree.modules.push(Module {
        name: item.name().into(),
        root,
        parent: (kind == Kind::Module).then_some(outer),
        kind,
        conditions: conditions.clone() + &own.collect::<String>(),
        file,
        range: item.range(),
        shares_macros: item.attribute("macro_use").is_some(),
        ..Module::default()
    });
    let id = tree.modules.len() - 1;
    tree.by_name.entry(item.name().into()).or_default().push(id);
    id
}

fn read_module(tree: &mut Tree, parent: Id, item: &Item, folders: &Folders) {
    let id = declare(tree, parent, item, Kind::Module);
    tree.edit(parent, item.range(), Change::RemoveUnless(id));
    let mut path = None;
    for attribute in &item.attributes {
        if attribute.name() == "path" {
            path = attribute.content.last().and_then(Token::string);
            tree.edit(parent, attribute.range.clone(), Change::Erase);
        } else {
            Scanner::new(tree, parent).scan(attribute.content);
        }
    }
    Scanner::new(tree, parent).scan(item.visibility);
    let path = path.map(|path| folders.by_path_attribute.join(path));
    let name = item.name().trim_start_matches("r#");
    let Some(end) = item.body.last() else { return };
    if end.text == "{" {
        let inside = end.range.start + 1..end.range.end - 1;
        tree.modules[id].range = inside.clone();
        tree.edit(parent, inside, Change::Body(id));
        let folder = path.unwrap_or(folders.by_name.join(name));
        let folders = Folders {
            by_name: folder.clone(),
            by_path_attribute: folder,
        };
        return read_items(tree, id, &end.inner, &folders);
    }
    if end.text != ";" {
        return tree.refuse(parent, end.range.start, "a module needs `;` or a block");
    }
    tree.edit(parent, end.range.clone(), Change::Inline(id));
    let in_folder = folders.by_name.join(name).join("mod.rs");
    let (path, subfolder) = match path {
        Some(path) => (path, None),
        None if in_folder.exists() => (in_folder, None),
        None => (folders.by_name.join(format!("{name}.rs")), Some(name)),
    };
    let real = path.canonicalize().ok();
    let is_open = |id: Id| tree.files[tree.modules[id].file].path.canonicalize().ok() == real;
    if tree.ancestors(parent).any(is_open) {
        tree.refuse(id, end.range.start, "this module includes itself");
    } else if let Err(error) = read_file(tree, id, &path, subfolder) {
        tree.refuse(id, end.range.start, &format!("{error:#}"));
    }
}

fn read_exported_macro(tree: &mut Tree, outer: Id, item: &Item) {
    let id = declare(tree, outer, item, Kind::ExportedMacro { home: outer });
    tree.modules[id].range = tree.files[tree.modules[id].file].with_lines(item.range());
    tree.edit(outer, item.range(), Change::Remove);
    let mut calls_own_macros = false;
    for attribute in &item.attributes {
        if matches!(attribute.name(), "macro_export" | "cfg") {
            calls_own_macros |= text_at(attribute.arguments(), 0) == "local_inner_macros";
            tree.edit(id, attribute.range.clone(), Change::Erase);
        }
    }
    Scanner {
        calls_own_macros,
        ..Scanner::new(tree, id)
    }
    .scan(item.tokens);
    let Module {
        names, mentions, ..
    } = &mut tree.modules[id];
    names.add(item, mentions);
    if let Some(name) = item
        .body
        .get(2)
        .filter(|name| STD_MACROS.contains(&&*name.text))
    {
        tree.edit(
            id,
            name.range.clone(),
            Change::Replace(format!("own_{}", name.text)),
        );
    }
}

/// `extern crate` has nothing left to name. Paths that start with its new name are redirected.
fn read_extern_library(tree: &mut Tree, id: Id, item: &Item) {
    tree.is_linked_by_name |= tree.modules[id].root == SOLUTION_ROOT;
    tree.imports_all_macros |= item.attribute("macro_use").is_some();
    if text_at(item.body, 3) == "as" {
        tree.library_aliases
            .push((tree.modules[id].root, text_at(item.body, 4).into()));
    }
    tree.edit(id, item.range(), Change::Remove);
}

fn read_plain_item(tree: &mut Tree, id: Id, item: &Item) {
    let before = tree.modules[id].mentions.len();
    Scanner::new(tree, id).scan(item.tokens);
    let module = &mut tree.modules[id];
    module.needs_alloc |= item.keyword() == Some("extern") && text_at(item.body, 2) == "alloc";
    module.names.add(item, &module.mentions[before..]);
}
