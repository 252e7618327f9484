//! Finding the paths in a module's tokens, and the edits that they need once the library is a module.
//!
//! For example, the library's `crate::grid` must become `crate::stars_core::grid`.

use super::LIBRARY;
use super::file::{RustToken, text_at, words};
use super::item::{Item, span};
use super::path_use::{Import, ModuleId, NameKind, PathUse};
use super::tree::{EditKind, LIBRARY_ROOT, SOLUTION_ROOT, Tree};
use std::fs;

/// Records the paths, imports and edits that it finds in module `id` of the tree.
pub struct PathScanner<'a> {
    pub tree: &'a mut Tree,
    pub id: ModuleId,
    /// False inside a macro's body or a module in a function, where tokens may belong to another module.
    pub is_in_own_module: bool,
    /// True inside `#[macro_export(local_inner_macros)]`, where `name!` means `$crate::name!`.
    pub has_local_inner_macros: bool,
}

impl<'a> PathScanner<'a> {
    pub fn new(tree: &'a mut Tree, id: ModuleId) -> Self {
        Self {
            tree,
            id,
            is_in_own_module: true,
            has_local_inner_macros: false,
        }
    }

    pub fn scan(&mut self, tokens: &[RustToken]) {
        let mut at = 0;
        while at < tokens.len() {
            if is_member_name(tokens, at) {
                self.record_words(&tokens[at..=at]);
                at += 1;
            } else {
                at += self.scan_first(&tokens[at..]);
            }
        }
    }

    /// Scans the path, `use` or other construct that `tokens` start with, and returns its length in tokens.
    fn scan_first(&mut self, tokens: &[RustToken]) -> usize {
        let first = &tokens[0];
        match [0, 1, 2, 3].map(|at| text_at(tokens, at)) {
            ["#", "[", ..] => {
                let item = Item::first(tokens);
                if item.is_compiled_out()
                    && let Some(length) = item.statement_length(tokens)
                {
                    self.tree
                        .edit(self.id, span(&tokens[..length]), EditKind::RemoveWithLines);
                    return length;
                }
            }
            ["pub", "(", ..] if matches!(&tokens[1].inner[..], [only] if only.text == "crate") => {
                if let Some(scope) = self.library_scope() {
                    self.tree
                        .edit(self.id, span(&tokens[1].inner), EditKind::Replace(scope));
                }
                return 2;
            }
            [text, ..] if text.ends_with(['"', '#']) => self.format_string(first),
            ["use", next, ..] if next != "<" => {
                let end = tokens
                    .iter()
                    .position(|token| token.text == ";")
                    .unwrap_or(tokens.len());
                // A `use` with a macro variable in it cannot be resolved, so it is scanned as plain paths.
                if !has_macro_variable(&tokens[1..end]) {
                    self.use_tree(&tokens[1..end], &[]);
                    return end;
                }
            }
            ["mod", _, ";", _] | ["mod", "$", _, ";"] => {
                let why = "a module file can only be declared directly in a module";
                self.tree.add_error(self.id, first.range.start, why);
            }
            ["mod", _, "{", _] => {
                self.scan_elsewhere(&tokens[2].inner);
                return 3;
            }
            ["macro_rules", "!", _, "{" | "(" | "["] => {
                self.scan_elsewhere(&tokens[3].inner);
                return 4;
            }
            ["$", name, ..]
                if name != "crate" && tokens.get(1).is_some_and(|token| token.is_word) =>
            {
                return 2;
            }
            ["::", LIBRARY, ..] => return self.path(tokens),
            // This is a path into another crate, or the end of one such as `Vec::<u8>::new`.
            ["::", ..] => {
                let length = 1 + path_length(&tokens[1..]);
                self.record_words(&tokens[..length]);
                return length;
            }
            _ if first.is_word => return self.path(tokens),
            _ => {}
        }
        self.scan(&first.inner);
        1
    }

    /// Scans tokens that belong to, or may expand in, another module.
    fn scan_elsewhere(&mut self, tokens: &[RustToken]) {
        let outer = std::mem::replace(&mut self.is_in_own_module, false);
        self.scan(tokens);
        self.is_in_own_module = outer;
    }

    /// Whether the tokens are in the solution's root module, where `stars_core` is in scope without `crate::`.
    fn is_in_solution_root(&self) -> bool {
        self.is_in_own_module && self.id == SOLUTION_ROOT
    }

    /// What replaces `crate` in the library's `pub(crate)`, so that the solution still cannot see the item.
    fn library_scope(&self) -> Option<String> {
        let module = &self.tree.modules[self.id];
        if module.root != LIBRARY_ROOT || module.is_exported_macro() {
            None
        } else if self.is_in_own_module && module.parent == Some(LIBRARY_ROOT) {
            Some("super".into())
        } else {
            Some(format!("in crate::{LIBRARY}"))
        }
    }

    /// Records the variables and constants that a format string such as `"{NAME}"` uses.
    fn format_string(&mut self, literal: &RustToken) {
        for rest in literal.text.split('{').skip(1) {
            let name = rest.split(['}', ':']).next().unwrap_or_default();
            let path_use = PathUse {
                path: vec![name.into()],
                kind: NameKind::Item,
                at: literal.range.start,
            };
            self.tree.modules[self.id].path_uses.push(path_use);
        }
    }

    fn record_words(&mut self, tokens: &[RustToken]) {
        self.tree.modules[self.id].words.extend(words(tokens));
    }

    /// Records the path that `tokens` start with, and returns how many tokens were used.
    fn path(&mut self, tokens: &[RustToken]) -> usize {
        let rooted = usize::from(tokens[0].text == "::");
        let length = rooted + path_length(&tokens[rooted..]);
        let (own, after) = tokens.split_at(length);
        let path = words(own);
        let is_call = text_at(after, 0) == "!" && matches!(text_at(after, 1), "(" | "[" | "{");
        let goes_on = text_at(after, 0) == "::" && matches!(text_at(after, 1), "$" | "{" | "*");
        if is_call && self.builtin_macro(&path, &tokens[..length + 2]) {
            return length + 2;
        }
        if path.len() > 1 || goes_on {
            self.redirect(own);
        } else if is_call && self.has_local_inner_macros {
            let text = format!("$crate::{LIBRARY}::{}", path[0]);
            self.tree.edit(self.id, span(own), EditKind::Replace(text));
        }
        let kind = if is_call {
            NameKind::Macro
        } else if goes_on {
            NameKind::Parent
        } else {
            NameKind::Item
        };
        self.tree.modules[self.id].path_uses.push(PathUse {
            path,
            kind,
            at: own[0].range.start,
        });
        self.record_words(own);
        length
    }

    /// If `path` starts at the library's root, rewrites its start to `crate::stars_core`.
    fn redirect(&mut self, path: &[RustToken]) {
        let module = &self.tree.modules[self.id];
        let means_library = |name| self.tree.means_library(self.id, name);
        // In an exported macro, `$crate` is the library, but a plain `crate` is the caller's crate.
        let has_dollar = || self.tree.files[module.file].text[..span(path).start].ends_with('$');
        let is_own_crate =
            module.root == LIBRARY_ROOT && (!module.is_exported_macro() || has_dollar());
        let head = match (text_at(path, 0), text_at(path, 1)) {
            ("crate", _) if is_own_crate => &path[..1],
            (LIBRARY, _) if self.is_in_solution_root() => return,
            (name, _) if means_library(name) => &path[..1],
            ("::", name) if means_library(name) => &path[..2],
            _ => return,
        };
        self.tree.edit(
            self.id,
            span(head),
            EditKind::Replace(format!("crate::{LIBRARY}")),
        );
    }

    /// Handles a `call` of one of std's macros that reads tokens, files or the environment, such as
    /// `include_str!`. It returns false for any other macro, whose arguments must still be scanned.
    fn builtin_macro(&mut self, path: &[String], call: &[RustToken]) -> bool {
        let name = match path {
            [name] => name,
            [from, name] if from == "std" || from == "core" => name,
            _ => return false,
        };
        let arguments = &call[call.len() - 1].inner;
        let literal = match name.as_str() {
            "stringify" => return true,
            "include_str" | "include_bytes" => self.include(arguments, name == "include_str"),
            "include" => Err("include! cannot be bundled: make the file a module".into()),
            "env" => Err("env! cannot be bundled: the online judge has no such variable".into()),
            "option_env" if text_at(arguments, 0).contains("CARGO_") => {
                Err("only cargo sets this variable, and the online judge does not use it".into())
            }
            _ => return false,
        };
        match literal {
            Ok(literal) => self
                .tree
                .edit(self.id, span(call), EditKind::Replace(literal)),
            Err(why) => self.tree.add_error(self.id, call[0].range.start, &why),
        }
        true
    }

    /// The literal that replaces a call of `include_str!` or `include_bytes!`.
    fn include(&self, arguments: &[RustToken], is_text: bool) -> Result<String, String> {
        let name = arguments.first().and_then(RustToken::string);
        let name = name.ok_or("only a file that is named by a plain string can be included")?;
        let source = &self.tree.file(self.id).path;
        let path = source.with_file_name("").join(name);
        let literal = if is_text {
            fs::read_to_string(&path).map(|text| format!("{text:?}"))
        } else {
            fs::read(&path).map(|bytes| format!("b\"{}\"", bytes.escape_ascii()))
        };
        literal.map_err(|error| format!("cannot read {}: {error}", path.display()))
    }

    /// Reads a `pub use` item of the library.
    pub fn reexport(&mut self, item: &Item) {
        let first = self.tree.imports.len();
        let trees = item.body.get(1..item.body.len() - 1).unwrap_or_default();
        self.scan(item.visibility);
        self.use_tree(trees, &[]);
        for import in &mut self.tree.imports[first..] {
            // `pub use Trait as _` takes effect without being named, so its target is always needed.
            import.is_reexport = import.name.as_deref() != Some("_");
        }
        let imports = first..self.tree.imports.len();
        let trees = span(item.visibility).start..span(trees).end;
        self.tree
            .edit(self.id, item.range(), EditKind::Reexport { imports, trees });
    }

    /// Records the imports of a `use` tree such as `a::{b, c::*}`. `prefix` is the path outside its braces.
    fn use_tree(&mut self, tokens: &[RustToken], prefix: &[String]) {
        let tokens = &tokens[usize::from(text_at(tokens, 0) == "$")..];
        if prefix.is_empty() {
            self.redirect(tokens);
        }
        let mut parts = tokens.split(|token| token.text == "as");
        let named = parts.next().unwrap_or_default();
        let alias = parts.next();
        let mut path = prefix.to_vec();
        path.extend(words(named));
        let Some(last) = named.last() else { return };
        if last.text == "{" {
            for branch in last.inner.split(|token| token.text == ",") {
                self.use_tree(branch, &path);
            }
            return;
        }
        if last.text == "self" && path.len() > 1 {
            path.pop();
        }
        let name = if last.text == "*" {
            None
        } else if let Some(alias) = alias {
            Some(text_at(alias, 0))
        } else {
            path.last().map(String::as_str)
        };
        // In the root module, `use stars_core;` would clash with `mod stars_core`.
        if self.is_in_solution_root()
            && path == [LIBRARY]
            && name == Some(LIBRARY)
            && alias.is_none()
        {
            self.tree.edit(
                self.id,
                last.range.end..last.range.end,
                EditKind::Replace(" as _".into()),
            );
        }
        let name = name.map(Into::into);
        self.tree.add_import(Import {
            module: self.id,
            path,
            name,
            is_reexport: false,
        });
    }
}

/// How many of `tokens` form a path such as `a::b::c`. The path stops before `::stars_core`,
/// which always starts a new one.
fn path_length(tokens: &[RustToken]) -> usize {
    if !tokens.first().is_some_and(|token| token.is_word) {
        return 0;
    }
    let steps = tokens[1..].as_chunks().0.iter();
    1 + 2 * steps
        .take_while(|[sign, name]| sign.text == "::" && name.is_word && name.text != LIBRARY)
        .count()
}

/// Whether the token at `at` names a field or a method, as `b` does in `a.b` but not in `a..b`.
fn is_member_name(tokens: &[RustToken], at: usize) -> bool {
    let is_dot = |back: usize| at >= back && tokens[at - back].text == ".";
    tokens[at].is_word && is_dot(1) && !is_dot(2)
}

/// Whether `tokens` have a variable such as `$name` in them. `$crate` does not count.
fn has_macro_variable(tokens: &[RustToken]) -> bool {
    tokens.iter().enumerate().any(|(at, token)| {
        let is_variable = token.text == "$" && text_at(tokens, at + 1) != "crate";
        is_variable || has_macro_variable(&token.inner)
    })
}
