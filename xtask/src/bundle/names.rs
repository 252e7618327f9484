//! The names that a module defines, and the types and traits that its `impl`s are about.

use super::file::RustToken;
use super::item::{Item, span};
use super::path_use::PathUse;
use std::collections::{HashMap, HashSet};

const TYPE_KEYWORDS: [&str; 4] = ["struct", "enum", "union", "trait"];
const OTHER_KEYWORDS: [&str; 4] = ["fn", "const", "static", "type"];
const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

#[derive(Default)]
pub struct DefinedNames {
    /// Structs, enums, unions and traits, and any name that a macro call may define.
    pub types: HashSet<String>,
    /// Functions, constants, statics and type aliases.
    pub other_items: HashSet<String>,
    /// Each type alias, with the paths in its definition.
    pub aliases: HashMap<String, Vec<PathUse>>,
    pub macros: HashMap<String, Macro>,
    /// Each trait's name, with the names of its methods, constants and types.
    pub traits: Vec<(String, Vec<String>)>,
    /// For each `impl`, the paths in its trait and its type.
    pub impls: Vec<Vec<PathUse>>,
    /// For each macro call that stands where an item does, the macro's path and those in its arguments.
    pub calls: Vec<Vec<PathUse>>,
}

/// The definition of a `macro_rules!` macro.
pub struct Macro {
    pub path_uses: Vec<PathUse>,
    /// The names of the items in the macro's body. `$` stands for a name that comes from its arguments.
    defines: Vec<String>,
}

impl DefinedNames {
    /// Records what `item` defines. `path_uses` are the paths that were found in it.
    pub fn add(&mut self, item: &Item, path_uses: &[PathUse]) {
        let name = item.name().to_owned();
        let inside = item.body.last().map_or(&[][..], |block| &block.inner);
        let within = |tokens| {
            path_uses
                .iter()
                .filter(|path_use| span(tokens).contains(&path_use.at))
                .cloned()
                .collect()
        };
        match item.keyword() {
            Some("use" | "extern") => {}
            Some("impl") => self.impls.push(within(impl_subject(item.body))),
            // An `impl` inside `const _: () = { ... };` counts as one of the module's own.
            Some("const") if name == "_" => {
                if let Some(block) = item.body.iter().rfind(|token| token.text == "{") {
                    for inner in Item::all(&block.inner) {
                        self.add(&inner, path_uses);
                    }
                }
            }
            Some("macro_rules") => {
                let defines = defined_in(item.body);
                self.macros.insert(
                    name,
                    Macro {
                        path_uses: path_uses.to_vec(),
                        defines,
                    },
                );
            }
            Some(keyword) if TYPE_KEYWORDS.contains(&keyword) => {
                if keyword == "trait" {
                    self.traits.push((name.clone(), defined_in(inside)));
                }
                self.types.insert(name);
            }
            Some(keyword) => {
                if keyword == "type" {
                    self.aliases.insert(name.clone(), path_uses.to_vec());
                }
                self.other_items.insert(name);
            }
            None => {
                self.types.extend(defined_in(item.body));
                self.calls.push(within(item.body));
            }
        }
    }
}

impl Macro {
    /// The names that a call with these `arguments` may define.
    pub fn expand(&self, arguments: &[PathUse]) -> Vec<String> {
        let mut names = self.defines.clone();
        if names.iter().any(|name| name == "$") {
            let given = arguments.iter().map(|argument| argument.path.join("::"));
            names.extend(given.filter(|name| !PRIMITIVES.split(' ').any(|known| known == name)));
        }
        names
    }
}

/// The names of the items in `tokens`, but not of those inside other items.
fn defined_in(mut tokens: &[RustToken]) -> Vec<String> {
    let mut names = Vec::new();
    while let [first, rest @ ..] = tokens {
        let keyword = first.text.as_str();
        // After a quote, `static` is a lifetime.
        if keyword == "'" {
            tokens = rest.get(1..).unwrap_or_default();
        } else if keyword == "impl"
            || TYPE_KEYWORDS.contains(&keyword)
            || OTHER_KEYWORDS.contains(&keyword)
        {
            let item = Item::first(tokens);
            if keyword != "impl" {
                names.push(item.name().to_owned());
            }
            tokens = &tokens[item.tokens.len()..];
        } else {
            names.extend(defined_in(&first.inner));
            tokens = rest;
        }
    }
    names
}

/// The tokens of an `impl` between its generics and any `where`, such as `Display for Grid<T>`.
fn impl_subject(body: &[RustToken]) -> &[RustToken] {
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
