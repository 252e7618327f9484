//! Finding a language's programs on this machine.

use super::program::find_executable;
use crate::language::Language;
use crate::model::Fault;
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn find_tool(name: &OsStr, language: &Language) -> Result<PathBuf> {
    let (shown, language) = (name.display(), &language.name);
    let is_built = Path::new(name).is_absolute() && !Path::new(name).exists();
    ensure!(
        !is_built,
        "{language} needs {shown}, which does not exist: the build did not make \
         it, or its command is wrong"
    );
    find_executable(name)
        .with_context(|| format!("{language} needs `{shown}`, which is not on PATH: install it"))
}

/// The real interpreter's path, or nothing for a language without a probe.
pub fn probe(language: &Language) -> Result<String> {
    let Some((tool, args)) = language.probe.split_first() else {
        return Ok(String::new());
    };
    let mut others = language.windows_names.iter().filter(|_| cfg!(windows));
    others
        .find_map(|name| ask(name, args, language).ok())
        .map_or_else(|| ask(tool, args, language), Ok)
}

/// It runs in the user's folder, where a version manager looks for its choice.
fn ask(tool: &str, args: &[String], language: &Language) -> Result<String> {
    let output = Command::new(find_tool(tool.as_ref(), language)?)
        .args(args)
        .env("PYTHONIOENCODING", "utf-8")
        .output();
    let output = output.with_context(|| format!("cannot run `{tool}`"))?;
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    // A version manager may greet before it answers.
    let answer = stdout.lines().next_back().unwrap_or_default();
    ensure!(
        output.status.success() && Path::new(answer).exists(),
        Fault::Toolchain {
            language: language.name.clone(),
            message: format!("`{tool}` said: {stdout}{stderr}")
        }
    );
    Ok(answer.into())
}
