//! Reading source files into a tree of modules.

use super::file::{RustToken, SourceFile, text_at};
use super::item::{Attribute, Item};
use super::manifest::Manifests;
use super::path_use::ModuleId;
use super::scan::PathScanner;
use super::tree::{EditKind, LIBRARY_ROOT, Module, ModuleKind, SOLUTION_ROOT, STD_MACROS, Tree};
use super::{LIBRARY, features};
use anyhow::Result;
use stars_judge::is_licence_notice;
use std::path::{Path, PathBuf};

/// The folders in which the files of a module's submodules are looked for.
struct Folders {
    /// The folder for a plain `mod name;`.
    by_name: PathBuf,
    /// The folder that a `#[path = "..."]` is relative to.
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
        add_names_from_macro_calls(&mut tree, id);
    }
    Ok(tree)
}

/// Adds the names that the macro calls in module `id` may define to that module's types.
fn add_names_from_macro_calls(tree: &mut Tree, id: ModuleId) {
    let mut defined = Vec::new();
    for call in &tree.modules[id].names.calls {
        let [called, arguments @ ..] = &call[..] else {
            continue;
        };
        if let Some(name) = called.path.last() {
            for (_, definition) in tree.macros_named(name) {
                defined.extend(definition.expand(arguments));
            }
        }
    }
    tree.modules[id].names.types.extend(defined);
}

/// Reads the file of module `id`. For a file such as `grid.rs`, `subfolder` is `grid`, where its
/// submodules are. For a `mod.rs` or a crate's root, they are beside the file and it is `None`.
fn read_file(tree: &mut Tree, id: ModuleId, path: &Path, subfolder: Option<&str>) -> Result<()> {
    let (file, tokens) = SourceFile::read(path)?;
    let (file, tokens, findings) =
        features::evaluate(&file, &tokens, tree.package(id), &tree.manifests.solutions)?;
    tree.modules[id].errors.extend(findings.errors);
    tree.macros_with_feature_conflict
        .extend(findings.macros_with_feature_conflict);
    tree.modules[id].file = tree.files.len();
    tree.modules[id].range = 0..file.text.len();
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

/// Reads the `tokens` of a module's file, or of its block.
fn read_items(tree: &mut Tree, id: ModuleId, mut tokens: &[RustToken], folders: &Folders) {
    let attributes = Attribute::take(&mut tokens, &["#", "!", "["]);
    read_inner_attributes(tree, id, &attributes);
    if tree.modules[id].kind == ModuleKind::CompiledOut {
        return;
    }
    let in_library = tree.modules[id].root == LIBRARY_ROOT;
    let library_name = if in_library { "self" } else { LIBRARY };
    for item in Item::all(tokens) {
        match item.keyword() {
            _ if item.is_compiled_out() => tree.edit(id, item.range(), EditKind::RemoveWithLines),
            Some("mod") => read_module(tree, id, &item, folders),
            Some("use") if in_library && !item.visibility.is_empty() => {
                PathScanner::new(tree, id).reexport(&item)
            }
            Some("macro_rules") if in_library && item.attribute("macro_export").is_some() => {
                read_exported_macro(tree, id, &item);
            }
            Some("extern") if text_at(item.body, 2) == library_name => {
                read_extern_library(tree, id, &item)
            }
            _ => read_plain_item(tree, id, &item),
        }
    }
}

/// Reads the `#![...]` attributes and `//!` comments at the top of a module.
fn read_inner_attributes(tree: &mut Tree, id: ModuleId, attributes: &[Attribute]) {
    if id == LIBRARY_ROOT {
        let at = attributes.last().map_or(0, |last| last.range.end);
        tree.edit(id, at..at, EditKind::ExportedMacros);
    }
    let has_notice = attributes
        .iter()
        .any(|attribute| doc_comment(tree.file(id), attribute).is_some_and(is_licence_notice));
    for attribute in attributes {
        tree.modules[id].has_macro_use |= attribute.name() == "macro_use";
        if attribute.is_compiled_out() {
            tree.modules[id].kind = ModuleKind::CompiledOut;
            return;
        }
        let is_part_of_notice = has_notice && doc_comment(tree.file(id), attribute).is_some();
        // The library's documentation and settings describe a whole crate, so the bundle drops them.
        if id == LIBRARY_ROOT && attribute.name() != "allow" && !is_part_of_notice {
            if attribute.name() == "recursion_limit" {
                tree.recursion_limit = Some(tree.file(id).text[attribute.range.clone()].into());
            }
            tree.edit(id, attribute.range.clone(), EditKind::RemoveWithLines);
        } else {
            PathScanner::new(tree, id).scan(attribute.content);
        }
    }
}

/// The text of `attribute`, if it was written as a doc comment.
fn doc_comment<'a>(file: &'a SourceFile, attribute: &Attribute) -> Option<&'a str> {
    let text = &file.text[attribute.range.clone()];
    (attribute.name() == "doc" && text.starts_with('/')).then_some(text)
}

/// Adds an empty entry to the tree for the module or exported macro that `item` declares in `outer`.
fn declare(tree: &mut Tree, outer: ModuleId, item: &Item, kind: ModuleKind) -> ModuleId {
    let Module { root, file, .. } = tree.modules[outer];
    let mut cfg_attributes = tree.modules[outer].cfg_attributes.clone();
    for attribute in &item.attributes {
        if attribute.name() == "cfg" {
            cfg_attributes += &tree.files[file].text[attribute.range.clone()];
            cfg_attributes.push('\n');
        }
    }
    tree.modules.push(Module {
        name: item.name().into(),
        root,
        parent: (kind == ModuleKind::Module).then_some(outer),
        kind,
        cfg_attributes,
        file,
        range: item.range(),
        has_macro_use: item.attribute("macro_use").is_some(),
        ..Module::default()
    });
    let id = tree.modules.len() - 1;
    tree.by_name.entry(item.name().into()).or_default().push(id);
    id
}

/// Reads a `mod name { ... }`, or a `mod name;` and its file.
fn read_module(tree: &mut Tree, parent: ModuleId, item: &Item, folders: &Folders) {
    let id = declare(tree, parent, item, ModuleKind::Module);
    tree.edit(parent, item.range(), EditKind::RemoveUnlessSelected(id));
    let mut path = None;
    for attribute in &item.attributes {
        if attribute.name() == "path" {
            path = attribute.content.last().and_then(RustToken::string);
            tree.edit(parent, attribute.range.clone(), EditKind::RemoveWithSpaces);
        } else {
            PathScanner::new(tree, parent).scan(attribute.content);
        }
    }
    PathScanner::new(tree, parent).scan(item.visibility);
    let path = path.map(|path| folders.by_path_attribute.join(path));
    let name = item.name().trim_start_matches("r#");
    let Some(end) = item.body.last() else { return };
    if end.text == "{" {
        let inside = end.range.start + 1..end.range.end - 1;
        tree.modules[id].range = inside.clone();
        tree.edit(parent, inside, EditKind::Body(id));
        let folder = path.unwrap_or(folders.by_name.join(name));
        let folders = Folders {
            by_name: folder.clone(),
            by_path_attribute: folder,
        };
        return read_items(tree, id, &end.inner, &folders);
    }
    if end.text != ";" {
        return tree.add_error(parent, end.range.start, "a module needs `;` or a block");
    }
    tree.edit(parent, end.range.clone(), EditKind::Inline(id));
    let in_folder = folders.by_name.join(name).join("mod.rs");
    let (path, subfolder) = match path {
        Some(path) => (path, None),
        None if in_folder.exists() => (in_folder, None),
        None => (folders.by_name.join(format!("{name}.rs")), Some(name)),
    };
    if is_being_read(tree, parent, &path) {
        tree.add_error(id, end.range.start, "this module includes itself");
    } else if let Err(error) = read_file(tree, id, &path, subfolder) {
        tree.add_error(id, end.range.start, &format!("{error:#}"));
    }
}

/// Whether `path` is the file of module `id` or of a module that encloses it.
fn is_being_read(tree: &Tree, id: ModuleId, path: &Path) -> bool {
    let real_path = path.canonicalize().ok();
    tree.ancestors(id)
        .any(|outer| tree.file(outer).path.canonicalize().ok() == real_path)
}

/// Reads a `#[macro_export]` macro of the library, which moves out of `outer` in the bundle.
fn read_exported_macro(tree: &mut Tree, outer: ModuleId, item: &Item) {
    let id = declare(tree, outer, item, ModuleKind::ExportedMacro { home: outer });
    tree.modules[id].range = tree.file(id).widen_to_lines(item.range());
    tree.edit(outer, item.range(), EditKind::RemoveWithLines);
    let mut has_local_inner_macros = false;
    for attribute in &item.attributes {
        if matches!(attribute.name(), "macro_export" | "cfg") {
            has_local_inner_macros |= text_at(attribute.arguments(), 0) == "local_inner_macros";
            tree.edit(id, attribute.range.clone(), EditKind::RemoveWithSpaces);
        }
    }
    let mut scanner = PathScanner::new(tree, id);
    scanner.has_local_inner_macros = has_local_inner_macros;
    scanner.scan(item.tokens);
    let module = &mut tree.modules[id];
    module.names.add(item, &module.path_uses);
    if let Some(name) = item.body.get(2)
        && STD_MACROS.contains(&name.text.as_str())
    {
        tree.edit(
            id,
            name.range.clone(),
            EditKind::Replace(format!("own_{}", name.text)),
        );
    }
}

/// Removes an `extern crate` of the library, which is no longer a crate in the bundle.
/// A name given with `as` is recorded, so that paths which start with it can be rewritten.
fn read_extern_library(tree: &mut Tree, id: ModuleId, item: &Item) {
    tree.has_extern_crate |= tree.modules[id].root == SOLUTION_ROOT;
    tree.imports_all_macros |= item.attribute("macro_use").is_some();
    if text_at(item.body, 3) == "as" {
        tree.library_aliases
            .push((tree.modules[id].root, text_at(item.body, 4).into()));
    }
    tree.edit(id, item.range(), EditKind::RemoveWithLines);
}

fn read_plain_item(tree: &mut Tree, id: ModuleId, item: &Item) {
    let before = tree.modules[id].path_uses.len();
    PathScanner::new(tree, id).scan(item.tokens);
    let module = &mut tree.modules[id];
    module.needs_alloc |= item.keyword() == Some("extern") && text_at(item.body, 2) == "alloc";
    module.names.add(item, &module.path_uses[before..]);
}
