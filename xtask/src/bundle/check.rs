//! The checks that can only be made once it is known which modules go into the bundle.

use super::path_use::{Id, Mention, Want};
use super::reach::Kept;
use super::tree::{Kind, LIBRARY_ROOT, Module, STD_MACROS, Tree};
use anyhow::{Result, bail};

/// Fails, with a file and a line, if one of the selected modules cannot be bundled.
pub fn check(tree: &Tree, kept: &Kept) -> Result<()> {
    for id in kept.modules() {
        if let Some(error) = tree.modules[id].refusals.first() {
            bail!("{error}");
        }
    }
    for id in kept.modules() {
        let module = &tree.modules[id];
        if let Kind::ExportedMacro { home } = module.kind
            && STD_MACROS.contains(&module.name.as_str())
        {
            check_std_macro_name(tree, kept, &module.name, home)?;
        }
    }
    check_feature_conflicts(tree, kept)
}

/// Fails if the library calls, say, `dbg!` where its own exported `dbg!` from module `home` is in
/// scope. The bundle renames that macro, so the call would silently go to std's instead.
fn check_std_macro_name(tree: &Tree, kept: &Kept, name: &str, home: Id) -> Result<()> {
    for id in kept.modules() {
        let caller = &tree.modules[id];
        let is_in_scope =
            tree.modules[home].shares_macros || tree.ancestors(id).any(|outer| outer == home);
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
fn check_feature_conflicts(tree: &Tree, kept: &Kept) -> Result<()> {
    for id in kept.modules() {
        let caller = &tree.modules[id];
        if caller.root != LIBRARY_ROOT || caller.is_exported_macro() {
            continue;
        }
        for call in macro_calls(caller) {
            if let Some(name) = call.path.last()
                && tree.two_faced_macros.contains(name)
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

fn macro_calls(module: &Module) -> impl Iterator<Item = &Mention> {
    module
        .mentions
        .iter()
        .filter(|mention| mention.want == Want::Macro)
}
