//! `--compact`: stripping the library's comments and indentation from a bundle.

use super::file::SourceFile;
use super::lines::BundleText;
use anyhow::Result;
use stars_judge::is_licence_notice;
use std::path::Path;

/// Strips every line of the bundle except those from files in `folder`, where the solution is.
pub fn compact(bundle: &mut BundleText, folder: &Path) -> Result<()> {
    let (whole, _) = SourceFile::parse("the bundle".as_ref(), bundle.text())?;
    let mut stripped = whole.text.clone();
    for comment in whole.comments().into_iter().rev() {
        let text = &whole.text[comment.clone()];
        if !is_licence_notice(text) {
            // The space keeps the tokens on either side apart, and the line ends keep the line numbers.
            stripped.replace_range(
                comment,
                &format!(" {}", "\n".repeat(text.matches('\n').count())),
            );
        }
    }
    let folder = folder.canonicalize()?;
    let is_own = |file: &SourceFile| {
        file.path
            .canonicalize()
            .is_ok_and(|path| path.starts_with(&folder))
    };
    bundle.strip(&stripped, is_own);
    Ok(())
}
