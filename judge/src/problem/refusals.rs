//! The signs that a problem has other rules than those that the judge read, or is not one problem.

use super::{FileKind, Inventory, Layer, Problem, Spec, formats, owner, resolve};
use crate::model::{Origin, Refusal, Role};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

impl Problem {
    /// Why no verdict on `sources` could be trusted. `layers` are the flags' and the problem's, which make `spec`.
    pub(crate) fn refusal(
        &self,
        inventory: &Inventory,
        layers: &[&Layer],
        spec: &Spec,
        sources: &[PathBuf],
    ) -> Option<Refusal> {
        let inputs = Vec::from_iter(inventory.cases.iter().map(|case| case.input.as_path()));
        self.mixture(inventory, &inputs, sources)
            .or_else(|| resolve::refusal(layers, spec))
            .or_else(|| self.unused_rules(inventory, &inputs, layers, spec))
    }

    /// Whether the `inputs` are those of several problems, or only some of a package's.
    fn mixture(
        &self,
        inventory: &Inventory,
        inputs: &[&Path],
        sources: &[PathBuf],
    ) -> Option<Refusal> {
        let mut unread = inventory.files(FileKind::UnreadSettings);
        unread.retain(|file| {
            inputs
                .iter()
                .any(|input| input.starts_with(file.with_file_name("")))
        });
        if let Some(files) = self.strays(unread, inputs) {
            return Some(Refusal::UnreadSettings(files));
        }
        // Settings say that a folder is one problem, and a whole one.
        if !self.layers.is_empty() || !self.dir.is_dir() {
            return None;
        }
        if let Some(file) = formats::packages_above(&self.dir).pop() {
            return Some(Refusal::PartOfPackage(file));
        }
        let top = |input: &&Path| {
            Some(
                self.dir.join(
                    input
                        .parent()?
                        .strip_prefix(&self.dir)
                        .ok()?
                        .iter()
                        .next()
                        .unwrap_or_default(),
                ),
            )
        };
        let mut folders = Vec::from_iter(BTreeSet::from_iter(inputs.iter().filter_map(top)));
        if folders.len() < 2 {
            return None;
        }
        folders.retain(|folder| *folder != self.dir && owner::is_problems_folder(folder, sources));
        self.strays(folders, inputs).map(Refusal::SeveralProblems)
    }

    /// Whether a file in the folder has rules that nothing makes the judge follow.
    fn unused_rules(
        &self,
        inventory: &Inventory,
        inputs: &[&Path],
        layers: &[&Layer],
        spec: &Spec,
    ) -> Option<Refusal> {
        let files = |kind| self.strays(inventory.files(kind), inputs);
        // Beside a tool that is named, another such file is most likely a copy or a draft.
        if spec.decider.interactor().is_none() {
            if let Some(files) = files(FileKind::Interactor) {
                return Some(Refusal::UnusedTool(Role::Interactor, files));
            }
            if let Some(files) = files(FileKind::Checker)
                .filter(|_| !layers.iter().any(|layer| resolve::chooses_decider(layer)))
            {
                return Some(Refusal::UnusedTool(Role::Checker, files));
            }
        }
        // A package has rules of its own, and a user who wrote a time into `problem.toml` has copied the others.
        let has_rules = |layer: &&Layer| {
            layer.origin.is_package() || layer.origin != Origin::Flags && layer.time.is_some()
        };
        files(FileKind::ForeignSettings)
            .filter(|_| !layers.iter().any(has_rules))
            .map(Refusal::ForeignSettings)
    }
}
