//! Something that can be run: a built source file, or a command as typed.

use super::source::Source;
use super::{Build, Builder};
use crate::language::Language;
use crate::model::{Limits, Note};
use crate::run::{self, Launch, Run, Runner};
use crate::store::cache::Cache;
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

/// A command line that is ready to run in any folder.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) launch: Launch,
    pub(crate) language: Option<&'static Language>,
    /// Known if the judge built it.
    pub(crate) source: Option<Arc<Source>>,
    /// Replacements that make a stack trace name the user's file, not the copy that was built.
    pub(crate) renames: Vec<(String, String)>,
    /// For a source that was put together from others, where each of its lines came from.
    pub(crate) origins: Vec<String>,
    /// The bytes that count as memory whether or not they are touched.
    pub(crate) static_data: u64,
    /// What the user should know before submitting.
    pub(crate) notes: Vec<Note>,
}

impl Program {
    /// Builds a source file as the online judge would, or finds it built in `cache`.
    pub fn build(source: &Path, cache: &Cache) -> Result<Build> {
        Builder::new(cache).build(source)
    }

    /// An executable that another tool built from `source`. It gets that language's allowance.
    pub fn compiled(executable: &Path, source: &Path) -> Result<Self> {
        Ok(Self {
            language: Some(Language::of(source)?),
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
            launch: Launch {
                mentions,
                ..Launch::new(command)
            },
            language: None,
            source: None,
            static_data: 0,
            renames: Vec::new(),
            origins: Vec::new(),
            notes: Vec::new(),
        })
    }

    /// For a source that was put together from other files: the `file:line` that each
    /// of its lines came from, so that a stack trace names those.
    pub fn with_origins(self, origins: Vec<String>) -> Self {
        Self { origins, ..self }
    }

    /// Makes a stack trace name the user's files.
    fn translate(&self, mut stderr: String) -> String {
        if let Some(source) = self.source.as_ref().filter(|_| !self.origins.is_empty()) {
            return self.trace_origins(&stderr, &source.file_name);
        }
        for (built, original) in &self.renames {
            stderr = stderr.replace(built, original);
        }
        stderr
    }

    fn trace_origins(&self, stderr: &str, file_name: &str) -> String {
        let prefix = format!("{file_name}:");
        let mut pieces = stderr.split(&prefix);
        let mut traced = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
            let (number, rest) = piece.split_at(digits);
            let line = number
                .parse::<usize>()
                .ok()
                .and_then(|line| line.checked_sub(1));
            traced += &match line.and_then(|line| self.origins.get(line)) {
                // The column is the joined file's, so it goes.
                Some(origin) => format!("{origin}{}", without_column(rest)),
                None => format!("{prefix}{piece}"),
            };
        }
        traced
    }

    pub(crate) fn run(
        &self,
        runner: &mut Runner,
        args: &[OsString],
        stdin: Option<&Path>,
        stdout: &Path,
        limits: Limits,
    ) -> Result<Run> {
        let mut run = runner.run(&self.launch, args, stdin, stdout, limits)?;
        run.stderr = self.translate(run.stderr);
        Ok(run)
    }
}

fn without_column(text: &str) -> &str {
    let rest = text
        .strip_prefix(':')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    rest.map_or(text, |rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit())
    })
}

/// The absolute path of the program that a shell would run for `name`.
pub fn find_executable(name: &OsStr) -> Option<PathBuf> {
    path::absolute(which::which(name).ok()?).ok()
}

/// The existing paths in one argument, which may be a script or `--flag=path`.
pub fn paths_in(arg: &OsStr) -> Vec<PathBuf> {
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
