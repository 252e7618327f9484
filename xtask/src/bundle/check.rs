//! The checks that can only be made once it is known which modules go into the bundle.

use super::path_use::{ModuleId, NameKind, PathUse};
use super::reach::Selection;
use super::tree::{LIBRARY_ROOT, Module, ModuleKind, STD_MACROS, Tree};
use anyhow::{Result, bail};

/// Fails, with a file and a line, if one of the selected modules cannot be bundled.
pub fn check(tree: &Tree, selection: &Selection) -> Result<()> {
    for id in selection.modules() {
        if let Some(error) = tree.modules[id].errors.first() {
            bail!("{error}");
        }
    }
    for id in selection.modules() {
        let module = &tree.modules[id];
        if let ModuleKind::ExportedMacro { home } = module.kind
            && STD_MACROS.contains(&module.name.as_str())
        {
            check_std_macro_name(tree, selection, &module.name, home)?;
        }
    }
    check_feature_conflicts(tree, selection)
}

/// Fails if the library calls, say, `dbg!` where its own exported `dbg!` from module `home` is in
/// scope. The bundle renames that macro, so the call would silently go to std's instead.
fn check_std_macro_name(
    tree: &Tree,
    selection: &Selection,
    name: &str,
    home: ModuleId,
) -> Result<()> {
    for id in selection.modules() {
        let caller = &tree.modules[id];
        let is_in_scope =
            tree.modules[home].has_macro_use || tree.ancestors(id).any(|outer| outer == home);
        if caller.root != LIBRARY_ROOT || !is_in_scope {
            continue;
        }
        if let Some(call) = macro_calls(caller).find(|call| call.path == [name]) {
            let place = tree.files[caller.file].locate(call.at);
            bail!(
                "{place}: the library has its own {name}!, so write crate::{name}! or \
                 std::{name}! here"
            );
        }
    }
    Ok(())
}

/// Fails if the library calls an exported macro that tests a feature on which the two crates
/// disagree. The macro's text was given the solution's value, which is wrong for such a call.
fn check_feature_conflicts(tree: &Tree, selection: &Selection) -> Result<()> {
    for id in selection.modules() {
        let caller = &tree.modules[id];
        if caller.root != LIBRARY_ROOT || caller.is_exported_macro() {
            continue;
        }
        for call in macro_calls(caller) {
            if let Some(name) = call.path.last()
                && tree.macros_with_feature_conflict.contains(name)
            {
                let place = tree.files[caller.file].locate(call.at);
                bail!(
                    "{place}: {name}! tests a feature that is on in only one of the two \
                     crates: move the #[cfg] outside the macro"
                );
            }
        }
    }
    Ok(())
}

fn macro_calls(module: &Module) -> impl Iterator<Item = &PathUse> {
    module
        .path_uses
        .iter()
        .filter(|path_use| path_use.kind == NameKind::Macro)
}
