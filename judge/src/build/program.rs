//! Something that can be run: a built source file, or a command as typed.

use super::{Build, Builder};
use crate::cases::reader;
use crate::language::Language;
use crate::model::{Ending, Fault, Limits, Note};
use crate::run::{Run, Runner};
use crate::store::cache::Cache;
use crate::{run, text};
use anyhow::{Context, Result, ensure};
use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};

/// A command line that is ready to run in any folder.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) command: Vec<OsString>,
    pub(crate) language: Option<&'static Language>,
    /// Relative paths that the command names, to be linked into its working folder.
    pub(crate) mentions: Vec<PathBuf>,
    /// Replacements that make a stack trace name the user's file, not the copy that was built.
    pub(crate) renames: Vec<(String, String)>,
    /// What the user should know before submitting.
    pub(crate) notes: Vec<Note>,
}

impl Program {
    /// Builds a source file as the online judge would, or finds it built in `cache`.
    pub fn build(source: &Path, cache: &Cache) -> Result<Build> {
        Builder::new(cache).build(source)
    }

    /// An executable that was built from Rust, and so gets Rust's allowance.
    #[doc(hidden)]
    pub fn rust_executable(executable: &Path) -> Result<Self> {
        Ok(Self {
            language: Some(Language::of("Main.rs".as_ref())?),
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
            renames: Vec::new(),
            notes: Vec::new(),
        })
    }

    pub(crate) fn run(
        &self,
        runner: &mut Runner,
        args: &[OsString],
        stdin: Option<&Path>,
        stdout: &Path,
        limits: Limits,
    ) -> Result<Run> {
        let command = [&self.command, args].concat();
        let mut run = runner.run(command, &self.mentions, stdin, stdout, limits)?;
        for (built, original) in &self.renames {
            run.stderr = run.stderr.replace(built, original);
        }
        Ok(run)
    }

    /// Runs a trusted program, such as a reference or a generator, for up to a
    /// minute. It reads the case file `input` and writes to the file `output`.
    /// Any ending but status 0 is an error.
    #[doc(hidden)]
    pub fn capture(
        &self,
        runner: &mut Runner,
        args: &[OsString],
        input: Option<&Path>,
        output: &Path,
    ) -> Result<()> {
        let copy = runner.file(".input");
        if let Some(input) = input {
            reader::copy_clean(input, &copy)?;
        }
        let limits = Limits::for_tool(std::time::Duration::from_secs(60));
        let stdin = input.map(|_| copy.as_path());
        let Run { ending, stderr, .. } = self.run(runner, args, stdin, output, limits)?;
        ensure!(
            ending == Ending::Exited(0),
            Fault::Tool {
                ending,
                limits,
                stderr
            }
        );
        Ok(())
    }

    /// The files that a source file or a command depends on, for `--watch`.
    #[doc(hidden)]
    pub fn sources(source: Option<&Path>, command: &[OsString]) -> Vec<PathBuf> {
        let mut paths: Vec<_> = command.iter().flat_map(|word| paths_in(word)).collect();
        paths.retain(|path| path.is_file());
        let mut unread = Vec::from_iter(source.map(PathBuf::from));
        while let Some(file) = unread.pop() {
            let text = text::read(&file).unwrap_or_default();
            let includes = text
                .lines()
                .filter_map(|line| line.trim().strip_prefix("#include"));
            let names = includes.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
            let headers =
                names.filter_map(|name| file.with_file_name("").join(name).canonicalize().ok());
            unread.extend(headers.filter(|header| !paths.contains(header)));
            paths.push(file);
        }
        paths
    }
}

/// The absolute path of the program that a shell would run for `name`.
pub fn find_executable(name: &OsStr) -> Option<PathBuf> {
    path::absolute(which::which(name).ok()?).ok()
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

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn the_sources_of_a_file_are_its_headers_at_any_depth_even_in_a_ring() {
        let temp = tempfile::tempdir().unwrap();
        let dir = temp.path().canonicalize().unwrap();
        fs::create_dir(dir.join("inc")).unwrap();
        let files = ["a.c", "inc/b.h", "c.h"].map(|name| dir.join(name));
        for (file, included) in files.iter().zip(["inc/b.h", "../c.h", "inc/b.h"]) {
            fs::write(file, format!("#include <stdio.h>\n#include \"{included}\"")).unwrap();
        }
        assert_eq!(super::Program::sources(Some(&files[0]), &[]), files);
    }
}
