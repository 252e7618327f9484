//! Turning a tree of modules into a text that compiles alone, and choosing its edition.

use super::compact::compact;
use super::lines::BundleText;
use super::reach::Selection;
use super::tree::{LIBRARY_ROOT, Tree};
use super::write::{self, UNUSED_LINTS};
use super::{LIBRARY, site_crates};
use crate::cargo;
use crate::variant::CargoTarget;
use crate::workspace::Workspace;
use anyhow::{Context as _, Result, bail};
use stars_base::scratch::Scratch;
use stars_judge::{Bundle, CompileError, Context, Site, terminal};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Phrases in rustc's errors for a path that starts with a crate that rustc was not given.
const MISSING_CRATE: [&str; 4] = [
    "unlinked crate",
    "can't find crate",
    "list of imported crates",
    "no external crate",
];

/// Everything that is needed to make one submission.
pub struct Assembler<'a> {
    pub workspace: &'a Workspace,
    pub context: &'a Context,
    pub target: &'a CargoTarget,
    pub tree: &'a Tree,
    /// The comment that the submission starts with.
    pub header: String,
    pub is_compact: bool,
}

impl Assembler<'_> {
    /// Bundles the modules that the solution reaches, or every module if that does not compile.
    /// If neither compiles, it returns the smaller bundle with its compile error.
    pub fn assemble(&self) -> Result<Bundle> {
        let trimmed = self.compile(&Selection::reached(self.tree))?;
        let Err(error) = &trimmed.build else {
            return Ok(trimmed);
        };
        // A macro can build a path that is nowhere in the tokens, so a needed module may be missing.
        let whole_error = match self.compile(&Selection::all(self.tree)) {
            Ok(Bundle {
                build: Err(error), ..
            }) => Some(error),
            Ok(whole) => {
                terminal::tell(
                    "note: could not tell which modules the solution needs, so all are included\n",
                );
                return Ok(whole);
            }
            Err(_) => None,
        };
        fail_if_crate_is_missing(error, self.site())?;
        let Some(error) = &whole_error else {
            return Ok(trimmed);
        };
        // If cargo can build the solution, the name that is missing from the trimmed bundle
        // came from another crate, which the library re-exports.
        if lacks_crate(error) && cargo::executable(self.workspace, self.target)?.is_ok() {
            fail_if_crate_is_missing(error, self.site())?;
        }
        Ok(trimmed)
    }

    /// Tries each edition that the site offers, or else each that the manifests name, and returns
    /// the first submission that compiles. If none does, it returns the first failure.
    fn compile(&self, selection: &Selection) -> Result<Bundle> {
        let mut failure = None;
        let editions = match self.site().standards("Rust") {
            [] => self.tree.manifests.editions(selection.has(LIBRARY_ROOT)),
            flags => flags
                .iter()
                .map(|flag| flag.trim_start_matches("--edition="))
                .collect(),
        };
        for edition in editions {
            let submission = self.compile_in(selection, edition)?;
            if submission.build.is_ok() {
                return Ok(submission);
            }
            failure.get_or_insert(submission);
        }
        failure.context("the manifests name no edition")
    }

    /// Writes the bundle to a temporary folder, and compiles it in one edition.
    fn compile_in(&self, selection: &Selection, edition: &str) -> Result<Bundle> {
        let scratch = Scratch::new()?;
        let file = scratch.path().join("bundle.rs");
        let flag = format!("--edition={edition}");
        let mut bundle = self.write(selection, false, &file)?;
        if selection.has(LIBRARY_ROOT) && has_unused_code(&file, &flag) {
            bundle = self.write(selection, true, &file)?;
        }
        let text = bundle.text();
        let mut build = self.context.builder().standard(&flag).build(&file)?;
        let provided = site_crates::provided(&self.tree.manifests, self.site());
        if build.as_ref().is_err_and(lacks_crate) && !provided.is_empty() {
            build = site_crates::build(
                self.workspace,
                &file,
                edition,
                &provided,
                self.context.needs_debug_build(),
            )?;
        }
        let build = match build {
            Ok(program) => Ok(program.with_origins(bundle.origins())),
            Err(error) => Err(CompileError::new(
                bundle.translate_locations(&error.to_string(), &file),
            )),
        };
        Ok(Bundle {
            text,
            submit_as: Some(format!("Rust {edition}")),
            how_to_shrink: None,
            build,
        })
    }

    fn site(&self) -> Site {
        self.context.spec.site.value
    }

    /// Writes the bundle to `file`.
    fn write(
        &self,
        selection: &Selection,
        allows_unused: bool,
        file: &Path,
    ) -> Result<BundleText<'_>> {
        let mut bundle = write::bundle(self.tree, selection, &self.header, allows_unused)?;
        if self.is_compact {
            compact(&mut bundle, &self.target.source.with_file_name(""))?;
        }
        fs::write(file, bundle.text())?;
        Ok(bundle)
    }
}

/// Whether rustc finds unused code in `file`. Any other compile error also gives true,
/// and the real build then reports that error.
fn has_unused_code(file: &Path, edition: &str) -> bool {
    let mut rustc = Command::new("rustc");
    rustc
        .args([edition, "-O", "--emit=metadata"])
        .args(UNUSED_LINTS.map(|lint| format!("--deny={lint}")));
    rustc.arg(file).arg("-o").arg(file.with_extension("rmeta"));
    !rustc.output().is_ok_and(|checked| checked.status.success())
}

fn lacks_crate(error: &CompileError) -> bool {
    let message = error.to_string();
    MISSING_CRATE.iter().any(|sign| message.contains(sign))
}

fn fail_if_crate_is_missing(error: &CompileError, site: Site) -> Result<()> {
    // `Site` cannot list its crates, so this asks for one that every site with crates has.
    let has_crates = site.provides_crate("proconio");
    let others = if has_crates {
        format!(", and what {site} provides")
    } else {
        String::new()
    };
    if lacks_crate(error) {
        bail!(
            "a path starts with an outside crate or an unknown name, and a submission \
             has only std and {LIBRARY}{others}. \
             Write what you need from that crate with std, or copy it into a module of crates/core:\n{error}"
        );
    }
    Ok(())
}
