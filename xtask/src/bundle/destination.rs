//! The file in `target/submit` that a submission is written to.

use crate::store::OutputFile;
use crate::variant::{CargoTarget, variants};
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use stars_judge::terminal::show;
use std::path::PathBuf;

/// Where the submission goes, such as `target/submit/2447_recursive.rs`.
pub fn path(workspace: &Workspace, target: &CargoTarget) -> PathBuf {
    let name = file_name(&target.problem, target.variant.as_deref());
    workspace.path("target/submit").join(name)
}

/// Fails if a variant's file is also another problem's: the variant `a` of abc400 would replace abc400_a's submission.
pub fn ensure_unshared(workspace: &Workspace, target: &CargoTarget) -> Result<()> {
    if let Some(other) = other_owner(workspace, &target.problem, target.variant.as_deref())? {
        bail!(
            "{} is for a submission of problem {other}: rename {}",
            show(&path(workspace, target)),
            show(&target.source)
        );
    }
    Ok(())
}

/// Deletes the old submission of a problem or of its `variant`, unless that file is another problem's or has been edited.
pub fn clear(workspace: &Workspace, id: &str, variant: Option<&str>) -> Result<()> {
    let name = file_name(id, variant);
    // A name with a separator in it could point outside target/submit.
    if !name.contains(['/', '\\']) && other_owner(workspace, id, variant)?.is_none() {
        let path = &workspace.path("target/submit").join(name);
        OutputFile {
            path,
            cache: &workspace.cache,
            force: false,
        }
        .remove_if_ours()?;
    }
    Ok(())
}

fn file_name(id: &str, variant: Option<&str>) -> String {
    match variant {
        Some(variant) => format!("{id}_{variant}.rs"),
        None => format!("{id}.rs"),
    }
}

/// Another problem that has a submission of the same name. A default solution always owns its name.
fn other_owner(workspace: &Workspace, id: &str, variant: Option<&str>) -> Result<Option<String>> {
    if variant.is_none() {
        return Ok(None);
    }
    let name = file_name(id, variant);
    let is_same_file = |other: String| {
        // Windows and macOS usually ignore the case of a file's name.
        other == name || (!cfg!(target_os = "linux") && other.eq_ignore_ascii_case(&name))
    };
    let owns_name = |other: &String| {
        is_same_file(file_name(other, None))
            || variants(workspace, other)
                .iter()
                .any(|variant| is_same_file(file_name(other, Some(variant))))
    };
    let ids = workspace.all_ids()?;
    Ok(ids.into_iter().filter(|other| other != id).find(owns_name))
}
