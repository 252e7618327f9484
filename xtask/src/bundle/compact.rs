//! `--compact`: a library without its comments and indentation.

use super::file::{File, is_notice};
use super::lines::Bundle;
use anyhow::Result;
use std::path::Path;

/// Strips every line that does not come from a file in the solution's own `folder`.
pub fn compact(bundle: &mut Bundle, folder: &Path) -> Result<()> {
    let (whole, _) = File::parse("the bundle".as_ref(), bundle.text())?;
    let mut bare = whole.text.clone();
    for comment in whole.comments().into_iter().rev() {
        let text = &whole.text[comment.clone()];
        if !is_notice(text) {
            // A space keeps the tokens on either side apart, and lines keep their numbers.
            bare.replace_range(
                comment,
                &format!(" {}", "\n".repeat(text.matches('\n').count())),
            );
        }
    }
    let folder = folder.canonicalize()?;
    let is_own = |file: &File| {
        file.path
            .canonicalize()
            .is_ok_and(|path| path.starts_with(&folder))
    };
    bundle.strip(&bare, is_own);
    Ok(())
}
