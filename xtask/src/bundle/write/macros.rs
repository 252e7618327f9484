//! Giving exported macros a home in the library's module, under the names that they had.

use super::Writer;
use crate::bundle::LIBRARY;
use crate::bundle::mention::{Id, Want};
use crate::bundle::tree::{Kind, LIBRARY_ROOT, Module, STD_MACROS};
use anyhow::{Result, bail};

/// The module that exported macros move to. On their own they cannot clash with modules or functions.
const MACROS: &str = "exported_macros";

impl Writer<'_, '_> {
    /// Stands in for `#[macro_use] extern crate` in one of the solution's modules.
    pub fn import_all_macros(&mut self) {
        if self.tree.imports_all_macros && !self.macros.is_empty() {
            let from = format!("crate::{LIBRARY}::{MACROS}");
            self.bundle
                .put(&format!("\n#[allow(unused_imports)]\nuse {from}::*;\n"));
            // A glob does not take precedence over std.
            self.import_macros("use", &from, |name| STD_MACROS.contains(&name));
        }
    }

    pub fn is_exported_macro(&self, name: &str) -> bool {
        self.macros
            .iter()
            .any(|&id| self.tree.modules[id].name == name)
    }

    pub fn exported_macros(&mut self) {
        if self.macros.is_empty() {
            return;
        }
        self.bundle
            .put(&format!("\n#[macro_use]\npub(crate) mod {MACROS}"));
        self.block(" {", |writer| {
            for id in writer.macros.clone() {
                let Module {
                    name, conditions, ..
                } = &writer.tree.modules[id];
                let own = if STD_MACROS.contains(&name.as_str()) {
                    format!("own_{name} as ")
                } else {
                    String::new()
                };
                writer.bundle.put(conditions);
                writer.module(id);
                writer.bundle.mark_edited();
                writer
                    .bundle
                    .put(&format!("\n{conditions}pub(crate) use {own}{name};\n\n"));
            }
        });
        self.bundle.put("\n");
        self.import_macros("pub(crate) use", &format!("self::{MACROS}"), |_| true);
    }

    /// A macro named after one of std's is no longer in scope where the library might have called it.
    pub fn refuse_hidden_std_macros(&self) -> Result<()> {
        let tree = self.tree;
        for &id in &self.macros {
            let Module {
                name,
                kind: Kind::ExportedMacro { home },
                ..
            } = &tree.modules[id]
            else {
                continue;
            };
            let is_shared = tree.modules[*home].shares_macros;
            let in_scope = |&user: &Id| {
                self.kept.has(user)
                    && (is_shared || tree.ancestors(user).any(|outer| outer == *home))
            };
            let users = (0..tree.modules.len())
                .filter(in_scope)
                .map(|user| &tree.modules[user]);
            for user in users
                .filter(|user| user.root == LIBRARY_ROOT && STD_MACROS.contains(&name.as_str()))
            {
                if let Some(call) = user
                    .mentions
                    .iter()
                    .find(|m| m.want == Want::Macro && m.path == [name.as_str()])
                {
                    let place = tree.files[user.file].locate(call.at);
                    bail!(
                        "{place}: the library has its own {name}!, so write crate::{name}! or \
                         std::{name}! here"
                    );
                }
            }
        }
        Ok(())
    }

    /// Such a macro was settled for the solution, which is wrong where the library calls it.
    pub fn refuse_two_faced_macros(&self) -> Result<()> {
        let tree = self.tree;
        let is_library =
            |module: &Module| module.root == LIBRARY_ROOT && !module.is_exported_macro();
        let kept = (0..tree.modules.len()).filter(|&id| self.kept.has(id));
        for user in kept
            .map(|id| &tree.modules[id])
            .filter(|module| is_library(module))
        {
            for call in user.mentions.iter().filter(|call| call.want == Want::Macro) {
                if let Some(name) = call
                    .path
                    .last()
                    .filter(|name| tree.two_faced_macros.contains(name))
                {
                    let place = tree.files[user.file].locate(call.at);
                    bail!(
                        "{place}: {name}! tests a feature that is on in only one of the two \
                         crates: move the #[cfg] outside the macro"
                    );
                }
            }
        }
        Ok(())
    }

    fn import_macros(&mut self, keywords: &str, from: &str, is_wanted: fn(&str) -> bool) {
        for id in self.macros.clone() {
            let Module {
                name, conditions, ..
            } = &self.tree.modules[id];
            if is_wanted(name) {
                self.bundle
                    .put(&format!("{conditions}{keywords} {from}::{name};\n"));
            }
        }
        self.bundle.put("\n");
    }
}
