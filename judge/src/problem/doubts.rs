//! The signs that a problem has more cases than those that the judge found.

use super::{FileKind, Inventory, Problem};
use crate::model::{Doubt, Strays};
use glob::Pattern;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A kind of doubt, and the files that raise it.
type Suspects = (fn(Strays) -> Doubt, Vec<PathBuf>);

impl Problem {
    /// Why passing every case in `inventory` would not be AC.
    pub(crate) fn doubts(&self, inventory: &Inventory) -> Vec<Doubt> {
        let archives = inventory.files(FileKind::Archive);
        #[cfg(feature = "program")]
        let archives = Vec::from_iter(
            archives
                .into_iter()
                .filter(|file| super::zip::may_hold_more_cases(file, &inventory.cases)),
        );
        let layers = || self.all_layers();
        let suspects: [Suspects; 5] = [
            (
                Doubt::NoSecretTests,
                layers()
                    .flat_map(|layer| layer.empty_secret_folder.clone())
                    .collect(),
            ),
            (
                Doubt::MissingTests,
                layers()
                    .flat_map(|layer| layer.missing_tests.clone())
                    .collect(),
            ),
            (Doubt::UnopenedArchives, archives),
            (Doubt::UnusedFiles, inventory.files(FileKind::HalfCase)),
            (Doubt::LeftOutBesideCph, self.left_out_beside_cph.clone()),
        ];
        let used = Vec::from_iter(inventory.cases.iter().map(|case| case.input.as_path()));
        let raise = |(doubt, files): Suspects| self.strays(files, &used).map(doubt);
        suspects.into_iter().filter_map(raise).collect()
    }

    /// Those of `files` that are not ignored, if any. Where there are many, a whole folder that has none of the `used`
    /// files gets one pattern.
    pub(crate) fn strays(&self, mut files: Vec<PathBuf>, used: &[&Path]) -> Option<Strays> {
        let is_ignored = self.is_ignored();
        files.retain(|file| !is_ignored(file));
        files.first()?;
        let used = Vec::from_iter(used.iter().map(|file| self.name_of(file)));
        let used_folders: HashSet<_> = used.iter().flat_map(|name| folders_of(name)).collect();
        let pattern = |file: &PathBuf| {
            let name = self.name_of(file);
            let spare =
                folders_of(&name).find(|folder| files.len() > 1 && !used_folders.contains(folder));
            Pattern::escape(spare.unwrap_or(&name))
        };
        let mut patterns = Vec::from_iter(files.iter().map(pattern));
        patterns.dedup();
        let paths = files.iter().map(|file| self.shown(file)).collect();
        Some(Strays { paths, patterns })
    }
}

/// `a` and `a/b`, for `a/b/c`.
fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(end, _)| &name[..end])
}
