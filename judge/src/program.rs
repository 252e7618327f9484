//! Something that can be run: a built source file, or a command as typed.

use crate::build::{self, Build, Language};
use crate::cache::Cache;
use crate::run;
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};
use std::{env, fs};

/// A command line that is ready to run in any folder.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) command: Vec<OsString>,
    pub(crate) language: Option<&'static Language>,
    /// Relative paths that the command names, to be linked into its working folder.
    pub(crate) mentions: Vec<PathBuf>,
    /// What the user should know before submitting.
    pub(crate) notes: Vec<String>,
}

impl Program {
    /// Builds a source file as the online judge would, or finds it built in `cache`.
    pub fn build(source: &Path, cache: &Cache) -> Result<Build> {
        run::ensure_supported()?;
        build::build(source, cache)
    }

    /// An executable that was built from Rust, and so gets Rust's allowance.
    #[doc(hidden)]
    pub fn from_cargo(executable: &Path) -> Result<Self> {
        Ok(Self {
            language: Some(&build::RUST),
            ..Self::command(&[executable.into()])?
        })
    }

    /// Any command. Relative paths in it keep their meaning, although it runs elsewhere.
    pub fn command(words: &[OsString]) -> Result<Self> {
        run::ensure_supported()?;
        let (name, args) = words.split_first().context("the command is empty")?;
        let missing = || format!("cannot run {}: no such executable file", name.display());
        let mut command = vec![find_executable(name).with_context(missing)?.into()];
        let mut mentions = Vec::new();
        for arg in args {
            // A bare word may be plain text that a file happens to be named after.
            let looks_like_path = arg.to_string_lossy().contains(['.', '/']);
            if looks_like_path && Path::new(arg).exists() {
                command.push(path::absolute(arg)?.into());
            } else {
                command.push(arg.clone());
                mentions.extend(paths_in(arg).iter().filter_map(|path| first_step(path)));
            }
        }
        mentions.sort();
        mentions.dedup();
        Ok(Self {
            command,
            language: None,
            mentions,
            notes: Vec::new(),
        })
    }

    /// The files that a source file or a command depends on, for `--watch`.
    #[doc(hidden)]
    pub fn sources(source: Option<&Path>, command: &[OsString]) -> Vec<PathBuf> {
        let mut paths: Vec<_> = command.iter().flat_map(|word| paths_in(word)).collect();
        paths.retain(|path| path.is_file());
        if let Some(source) = source {
            let folder = source.with_file_name(".");
            let beside = fs::read_dir(folder).into_iter().flatten().flatten();
            let is_header =
                |path: &PathBuf| path.extension().is_some_and(|e| e == "h" || e == "hpp");
            paths.extend(beside.map(|entry| entry.path()).filter(is_header));
            paths.push(source.into());
        }
        paths
    }
}

/// The absolute path of the program that a shell would run for `name`.
pub fn find_executable(name: &OsStr) -> Option<PathBuf> {
    let candidates = match name.to_string_lossy().contains('/') {
        true => vec![name.into()],
        false => env::split_paths(&env::var_os("PATH")?)
            .map(|dir| dir.join(name))
            .collect(),
    };
    path::absolute(candidates.iter().find(|path| run::is_executable(path))?).ok()
}

/// The existing paths in one argument, which may be a script or `--flag=path`.
fn paths_in(arg: &OsStr) -> Vec<PathBuf> {
    let text = arg.to_string_lossy();
    let words = text.split(|c: char| c.is_whitespace() || "\"'`=:;,|&<>()".contains(c));
    let paths = words.chain(text.split(['"', '\''])).map(PathBuf::from);
    paths.filter(|path| path.exists()).collect()
}

/// A relative path as far as its first name: `../a` for `../a/b`.
fn first_step(path: &Path) -> Option<PathBuf> {
    let mut step = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => step.push(component),
            Component::Normal(name) => return Some(step.join(name)),
            Component::RootDir | Component::Prefix(_) => break,
        }
    }
    None
}
