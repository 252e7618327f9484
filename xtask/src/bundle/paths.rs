//! Finding the paths in tokens, and pointing them at the library's new place.

use super::LIBRARY;
use super::file::{Token, text_at};
use super::item::{Item, span};
use super::mention::{Id, Import, Mention, Want};
use super::tree::{Change, LIBRARY_ROOT, SOLUTION_ROOT, Tree};
use std::fs;

pub struct Scanner<'a> {
    pub tree: &'a mut Tree,
    pub id: Id,
    /// False for tokens that may end up in another module: in a macro, or a module in a function.
    pub stays: bool,
    /// Inside a macro with `local_inner_macros`.
    pub calls_own_macros: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(tree: &'a mut Tree, id: Id) -> Self {
        Self {
            tree,
            id,
            stays: true,
            calls_own_macros: false,
        }
    }

    pub fn scan(&mut self, tokens: &[Token]) {
        let mut at = 0;
        while at < tokens.len() {
            let after_dot =
                at > 0 && tokens[at - 1].text == "." && text_at(tokens, at.wrapping_sub(2)) != ".";
            at += match after_dot && tokens[at].is_word {
                true => self.note_words(&tokens[at..=at]),
                false => self.scan_first(&tokens[at..]),
            };
        }
    }

    /// Deals with what `tokens` start with, and says how many of them that was.
    fn scan_first(&mut self, tokens: &[Token]) -> usize {
        let first = &tokens[0];
        match [0, 1, 2, 3].map(|at| text_at(tokens, at)) {
            ["#", "[", ..] => {
                let item = Item::first(tokens);
                if let Some(length) = item.sure_length(tokens).filter(|_| item.is_compiled_out()) {
                    self.tree
                        .edit(self.id, span(&tokens[..length]), Change::Remove);
                    return length;
                }
            }
            ["pub", "(", ..] if matches!(&tokens[1].inner[..], [only] if only.text == "crate") => {
                if let Some(scope) = self.library_scope() {
                    self.tree
                        .edit(self.id, span(&tokens[1].inner), Change::Replace(scope));
                }
                return 2;
            }
            [text, ..] if text.ends_with(['"', '#']) => self.format_string(first),
            ["use", next, ..] if next != "<" => {
                let end = tokens
                    .iter()
                    .position(|token| token.text == ";")
                    .unwrap_or(tokens.len());
                // Where a macro fills in part of the tree, the paths in it are taken one by one.
                if !has_macro_variable(&tokens[1..end]) {
                    self.use_tree(&tokens[1..end], &[]);
                    return end;
                }
            }
            ["mod", _, ";", _] | ["mod", "$", _, ";"] => {
                let why = "a module file can only be declared directly in a module";
                self.tree.refuse(self.id, first.range.start, why);
            }
            ["mod", _, "{", _] => return self.scan_elsewhere(&tokens[2..3]) + 2,
            ["macro_rules", "!", _, "{" | "(" | "["] => {
                return self.scan_elsewhere(&tokens[3..4]) + 3;
            }
            ["$", name, ..]
                if name != "crate" && tokens.get(1).is_some_and(|token| token.is_word) =>
            {
                return 2;
            }
            ["::", LIBRARY, ..] => return self.path(tokens),
            // Another crate, or a member of a type that has just been closed by `>`.
            ["::", ..] => {
                let names = &tokens[1..];
                return 1 + self.note_words(&names[..path_length(names)]);
            }
            _ if first.is_word => return self.path(tokens),
            _ => {}
        }
        self.scan(&first.inner);
        1
    }

    /// Scans tokens that belong to, or may expand in, another module.
    fn scan_elsewhere(&mut self, tokens: &[Token]) -> usize {
        let stays = std::mem::replace(&mut self.stays, false);
        self.scan(tokens);
        self.stays = stays;
        tokens.len()
    }

    /// Whether the library's module is in scope here under its own name.
    fn is_at_top(&self) -> bool {
        self.stays && self.id == SOLUTION_ROOT
    }

    /// What replaces `crate` in the library's `pub(crate)`, so that the solution still cannot see the item.
    fn library_scope(&self) -> Option<String> {
        let module = &self.tree.modules[self.id];
        let scope = match module.parent {
            Some(LIBRARY_ROOT) if self.stays => "super".into(),
            _ => format!("in crate::{LIBRARY}"),
        };
        (module.root == LIBRARY_ROOT && !module.is_exported_macro()).then_some(scope)
    }

    /// Notes the names in `"{NAME}"`.
    fn format_string(&mut self, literal: &Token) {
        for rest in literal.text.split('{').skip(1) {
            let name = rest.split(['}', ':']).next().unwrap_or_default();
            let mention = Mention {
                path: vec![name.into()],
                want: Want::Item,
                at: literal.range.start,
            };
            self.tree.modules[self.id].mentions.push(mention);
        }
    }

    fn note_words(&mut self, tokens: &[Token]) -> usize {
        let words = tokens
            .iter()
            .filter(|token| token.is_word)
            .map(|token| token.text.clone());
        self.tree.modules[self.id].words.extend(words);
        tokens.len()
    }

    fn path(&mut self, tokens: &[Token]) -> usize {
        let rooted = usize::from(tokens[0].text == "::");
        let length = rooted + path_length(&tokens[rooted..]);
        let (own, after) = tokens.split_at(length);
        let path: Vec<_> = own
            .iter()
            .filter(|token| token.is_word)
            .map(|token| token.text.clone())
            .collect();
        let is_call = text_at(after, 0) == "!" && matches!(text_at(after, 1), "(" | "[" | "{");
        let goes_on = text_at(after, 0) == "::" && matches!(text_at(after, 1), "$" | "{" | "*");
        if is_call && self.builtin_macro(&path, &tokens[..length + 2]) {
            return length + 2;
        }
        if path.len() > 1 || goes_on {
            self.redirect(own);
        } else if is_call && self.calls_own_macros {
            let text = format!("$crate::{LIBRARY}::{}", path[0]);
            self.tree.edit(self.id, span(own), Change::Replace(text));
        }
        let want = match (is_call, goes_on) {
            (true, _) => Want::Macro,
            (_, true) => Want::Parent,
            _ => Want::Item,
        };
        self.tree.modules[self.id].mentions.push(Mention {
            path,
            want,
            at: own[0].range.start,
        });
        self.note_words(own)
    }

    /// Rewrites the start of a path whose meaning the move would change.
    fn redirect(&mut self, path: &[Token]) {
        let module = &self.tree.modules[self.id];
        let means_library = |name| self.tree.means_library(self.id, name);
        // Without its `$`, `crate` in an exported macro is the caller's.
        let has_dollar = || self.tree.files[module.file].text[..span(path).start].ends_with('$');
        let is_own_crate =
            module.root == LIBRARY_ROOT && (!module.is_exported_macro() || has_dollar());
        let head = match (text_at(path, 0), text_at(path, 1)) {
            ("crate", _) if is_own_crate => &path[..1],
            (LIBRARY, _) if self.is_at_top() => return,
            (name, _) if means_library(name) => &path[..1],
            ("::", name) if means_library(name) => &path[..2],
            _ => return,
        };
        self.tree.edit(
            self.id,
            span(head),
            Change::Replace(format!("crate::{LIBRARY}")),
        );
    }

    /// Deals with a `call` of one of std's macros that reads text, files or the environment.
    fn builtin_macro(&mut self, path: &[String], call: &[Token]) -> bool {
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
                .edit(self.id, span(call), Change::Replace(literal)),
            Err(why) => self.tree.refuse(self.id, call[0].range.start, &why),
        }
        true
    }

    /// The named file as a literal.
    fn include(&self, arguments: &[Token], is_text: bool) -> Result<String, String> {
        let name = arguments.first().and_then(Token::string);
        let name = name.ok_or("only a file that is named by a plain string can be included")?;
        let source = &self.tree.files[self.tree.modules[self.id].file].path;
        let path = source.with_file_name("").join(name);
        let literal = match is_text {
            true => fs::read_to_string(&path).map(|text| format!("{text:?}")),
            false => fs::read(&path).map(|bytes| format!("b\"{}\"", bytes.escape_ascii())),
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
            // A trait under the name `_` is used without ever being named.
            import.is_reexport = import.name.as_deref() != Some("_");
        }
        let imports = first..self.tree.imports.len();
        let trees = span(item.visibility).start..span(trees).end;
        self.tree
            .edit(self.id, item.range(), Change::Reexport { imports, trees });
    }

    fn use_tree(&mut self, tokens: &[Token], prefix: &[String]) {
        let tokens = &tokens[usize::from(text_at(tokens, 0) == "$")..];
        if prefix.is_empty() {
            self.redirect(tokens);
        }
        let mut parts = tokens.split(|token| token.text == "as");
        let (named, alias) = (parts.next().unwrap_or_default(), parts.next());
        let mut path = prefix.to_vec();
        path.extend(
            named
                .iter()
                .filter(|token| token.is_word)
                .map(|token| token.text.clone()),
        );
        let Some(last) = named.last() else { return };
        if last.text == "{" {
            return last
                .inner
                .split(|token| token.text == ",")
                .for_each(|tree| self.use_tree(tree, &path));
        }
        if last.text == "self" && path.len() > 1 {
            path.pop();
        }
        let name = alias
            .map(|alias| text_at(alias, 0).to_owned())
            .or(path.last().cloned());
        let name = name.as_deref().filter(|_| last.text != "*");
        // At the top, the library's module already has this name.
        if self.is_at_top() && path == [LIBRARY] && name == Some(LIBRARY) && alias.is_none() {
            self.tree.edit(
                self.id,
                last.range.end..last.range.end,
                Change::Replace(" as _".into()),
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

/// How many of `tokens` are `word::word::...`. The library's name always starts a path.
fn path_length(tokens: &[Token]) -> usize {
    if !tokens.first().is_some_and(|token| token.is_word) {
        return 0;
    }
    let steps = tokens[1..].as_chunks().0.iter();
    1 + 2 * steps
        .take_while(|[sign, name]| sign.text == "::" && name.is_word && name.text != LIBRARY)
        .count()
}

fn has_macro_variable(tokens: &[Token]) -> bool {
    let here = |at| text_at(tokens, at) == "$" && text_at(tokens, at + 1) != "crate";
    (0..tokens.len()).any(|at| here(at) || has_macro_variable(&tokens[at].inner))
}
