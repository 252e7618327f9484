//! The modules of a solution and of the library: what each defines, and how its text must change.

use super::LIBRARY;
use super::file::{File, Token, text_at};
use super::item::{Attribute, Item, span};
use super::paths::{Import, Mention, Scanner};
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

pub type Id = usize;
pub const SOLUTION_ROOT: Id = 0;
pub const LIBRARY_ROOT: Id = 1;

#[derive(Default)]
pub struct Tree {
    pub files: Vec<File>,
    pub modules: Vec<Module>,
    pub imports: Vec<Import>,
    /// Whether the solution has `#[macro_use] extern crate` for the library.
    pub imports_all_macros: bool,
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

    pub items: HashSet<String>,
    /// The names in macro calls that stand where items do, and so may define them.
    pub macro_items: HashSet<String>,
    /// Each macro that is not exported, and the paths in it.
    pub local_macros: HashMap<String, Vec<Mention>>,
    /// Whether it has `#[macro_use]`.
    pub shares_macros: bool,
    /// Each trait's name, and its methods.
    pub traits: Vec<(String, Vec<String>)>,
    /// For each `impl`, the paths in its trait and its type.
    pub impls: Vec<Vec<Mention>>,
    pub mentions: Vec<Mention>,
    pub words: HashSet<String>,
    pub needs_alloc: bool,
    /// Why it cannot be bundled. That only matters if it is reached.
    pub refusals: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Module,
    TestModule,
    /// `#[macro_export]` puts a macro at its crate's root, so it is moved to the library's.
    ExportedMacro,
}

pub struct Edit {
    pub range: Range<usize>,
    pub change: Change,
}

pub enum Change {
    Replace(String),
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

/// Where a module's own modules are looked for.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

impl Tree {
    pub fn read(solution: &Path, library: &Path) -> Result<Self> {
        let mut tree = Self::default();
        for root in [SOLUTION_ROOT, LIBRARY_ROOT] {
            tree.modules.push(Module {
                root,
                ..Module::default()
            });
        }
        tree.read_file(SOLUTION_ROOT, solution, None)?;
        tree.read_file(LIBRARY_ROOT, library, None)?;
        Ok(tree)
    }

    /// `id` and the modules round it, from the inside out.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.modules[id].parent)
    }

    pub fn edit(&mut self, id: Id, range: Range<usize>, change: Change) {
        self.modules[id].edits.push(Edit { range, change });
    }

    pub fn refuse(&mut self, id: Id, at: usize, why: &str) {
        let place = self.files[self.modules[id].file].locate(at);
        self.modules[id].refusals.push(format!("{place}: {why}"));
    }

    /// `subfolder` is where `name.rs`, unlike `mod.rs`, keeps its modules.
    fn read_file(&mut self, id: Id, path: &Path, subfolder: Option<&str>) -> Result<()> {
        let (file, tokens) = File::read(path)?;
        (self.modules[id].file, self.modules[id].range) = (self.files.len(), 0..file.text.len());
        self.files.push(file);
        let folder = path.with_file_name("");
        let by_name = folder.join(subfolder.unwrap_or_default());
        self.read_items(
            id,
            &tokens,
            &Folders {
                by_name,
                by_path_attribute: folder,
            },
        );
        Ok(())
    }

    fn read_items(&mut self, id: Id, mut tokens: &[Token], folders: &Folders) {
        let attributes = Attribute::take(&mut tokens, &["#", "!", "["]);
        if id == LIBRARY_ROOT {
            let at = attributes.last().map_or(0, |last| last.range.end);
            self.edit(id, at..at, Change::ExportedMacros);
        }
        for attribute in attributes {
            self.modules[id].shares_macros |= attribute.name() == "macro_use";
            if attribute.is_test_only() {
                self.modules[id].kind = Kind::TestModule;
                return;
            }
            // The library's own documentation and settings are not for part of it.
            if id == LIBRARY_ROOT && attribute.name() != "allow" {
                self.edit(id, attribute.range, Change::Remove);
            } else {
                Scanner::new(self, id).scan(attribute.content);
            }
        }
        while !tokens.is_empty() {
            let item = Item::first(tokens);
            tokens = &tokens[item.tokens.len()..];
            let in_library = self.modules[id].root == LIBRARY_ROOT;
            match item.keyword() {
                _ if item.is_test_only() => self.edit(id, item.range(), Change::Remove),
                Some("mod") => self.read_module(id, &item, folders),
                Some("use") if in_library && !item.visibility.is_empty() => {
                    Scanner::new(self, id).reexport(&item)
                }
                Some("macro_rules") if in_library && item.attribute("macro_export").is_some() => {
                    self.read_exported_macro(id, &item);
                }
                Some("extern") if text_at(item.body, 2) == LIBRARY => {
                    self.read_extern_library(id, &item)
                }
                _ => self.read_plain_item(id, &item),
            }
        }
    }

    /// Starts a module or a macro that is declared by `item` in `outer`.
    fn declare(&mut self, outer: Id, item: &Item, kind: Kind) -> Id {
        let Module {
            root,
            file,
            ref conditions,
            ..
        } = self.modules[outer];
        let own = item
            .attributes
            .iter()
            .filter(|attribute| attribute.name() == "cfg");
        let own =
            own.map(|attribute| format!("{}\n", &self.files[file].text[attribute.range.clone()]));
        self.modules.push(Module {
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
        self.modules.len() - 1
    }

    fn read_module(&mut self, parent: Id, item: &Item, folders: &Folders) {
        let id = self.declare(parent, item, Kind::Module);
        self.edit(parent, item.range(), Change::RemoveUnless(id));
        let mut path = None;
        for attribute in &item.attributes {
            if attribute.name() == "path" {
                path = attribute.content.last().and_then(Token::string);
                self.edit(
                    parent,
                    attribute.range.clone(),
                    Change::Replace(String::new()),
                );
            } else {
                Scanner::new(self, parent).scan(attribute.content);
            }
        }
        Scanner::new(self, parent).scan(item.visibility);
        let path = path.map(|path| folders.by_path_attribute.join(path));
        let name = item.name().trim_start_matches("r#");
        let Some(end) = item.body.last() else { return };
        if end.text == "{" {
            let inside = end.range.start + 1..end.range.end - 1;
            self.modules[id].range = inside.clone();
            self.edit(parent, inside, Change::Body(id));
            let folder = path.unwrap_or(folders.by_name.join(name));
            let folders = Folders {
                by_name: folder.clone(),
                by_path_attribute: folder,
            };
            return self.read_items(id, &end.inner, &folders);
        }
        self.edit(parent, end.range.clone(), Change::Inline(id));
        let in_folder = folders.by_name.join(name).join("mod.rs");
        let (path, subfolder) = match path {
            Some(path) => (path, None),
            None if in_folder.exists() => (in_folder, None),
            None => (folders.by_name.join(format!("{name}.rs")), Some(name)),
        };
        let real = path.canonicalize().ok();
        let is_open = |id: Id| self.files[self.modules[id].file].path.canonicalize().ok() == real;
        if self.ancestors(parent).any(is_open) {
            self.refuse(id, end.range.start, "this module includes itself");
        } else if let Err(error) = self.read_file(id, &path, subfolder) {
            self.refuse(id, end.range.start, &format!("{error:#}"));
        }
    }

    fn read_exported_macro(&mut self, outer: Id, item: &Item) {
        let id = self.declare(outer, item, Kind::ExportedMacro);
        self.modules[id].range = self.files[self.modules[id].file].with_lines(item.range());
        self.edit(outer, item.range(), Change::Remove);
        let mut calls_own_macros = false;
        for attribute in &item.attributes {
            if matches!(attribute.name(), "macro_export" | "cfg") {
                calls_own_macros |= text_at(attribute.arguments(), 0) == "local_inner_macros";
                self.edit(id, attribute.range.clone(), Change::Replace(String::new()));
            }
        }
        Scanner {
            calls_own_macros,
            ..Scanner::new(self, id)
        }
        .scan(item.tokens);
    }

    /// `extern crate stars_core;` has nothing left to name, but it may rename.
    fn read_extern_library(&mut self, id: Id, item: &Item) {
        self.imports_all_macros |= item.attribute("macro_use").is_some();
        let (text, name) = match (text_at(item.body, 3), text_at(item.body, 4)) {
            ("as", name) => (format!("use crate::{LIBRARY} as {name};"), name),
            _ => return self.edit(id, item.range(), Change::Remove),
        };
        self.imports
            .push(Import::new(id, vec![LIBRARY.into()], Some(name)));
        self.edit(id, item.range(), Change::Replace(text));
    }

    fn read_plain_item(&mut self, id: Id, item: &Item) {
        let before = self.modules[id].mentions.len();
        Scanner::new(self, id).scan(item.tokens);
        let module = &mut self.modules[id];
        let name = item.name().to_owned();
        match item.keyword() {
            Some("use") => {}
            Some("impl") => {
                let subject = span(impl_subject(item.body));
                let named = module.mentions[before..]
                    .iter()
                    .filter(|mention| subject.contains(&mention.at));
                module.impls.push(named.cloned().collect());
            }
            Some("extern") => module.needs_alloc |= text_at(item.body, 2) == "alloc",
            Some("macro_rules") => module
                .local_macros
                .extend([(name, module.mentions[before..].to_vec())]),
            Some(keyword) => {
                if let ("trait", Some(block)) = (keyword, item.body.last()) {
                    let members = block.inner.windows(2).filter(|pair| pair[0].text == "fn");
                    module.traits.push((
                        name.clone(),
                        members.map(|pair| pair[1].text.clone()).collect(),
                    ));
                }
                module.items.insert(name);
            }
            // A macro call may define any name in it, or implement something for one.
            None => {
                let [called, arguments @ ..] = &module.mentions[before..] else {
                    return;
                };
                let names = arguments.iter().filter(|mention| mention.path.len() == 1);
                module
                    .macro_items
                    .extend(names.map(|mention| mention.path[0].clone()));
                let body = module.local_macros.get(&called.path.concat());
                let body = body.map_or(std::slice::from_ref(called), Vec::as_slice);
                module.impls.push([body, arguments].concat());
            }
        }
    }
}

/// The trait and the type of an `impl`: what is between its generics and any `where`.
fn impl_subject(body: &[Token]) -> &[Token] {
    let mut angles = 0;
    let start = body.iter().skip(1).position(|token| {
        let was_inside = angles > 0;
        angles += i32::from(token.text == "<") - i32::from(token.text == ">");
        !was_inside && angles <= 0
    });
    let rest = &body[1 + start.unwrap_or(0)..];
    let end = rest.iter().position(|token| token.text == "where");
    &rest[..end.unwrap_or(rest.len().saturating_sub(1))]
}
