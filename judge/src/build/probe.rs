//! Finding a language's programs on this machine.

use super::program::find_executable;
use crate::language::Language;
use crate::model::Fault;
use crate::store::cache::Cache;
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The path of a program that `language` needs, or an error that says what to install.
pub fn find_tool(name: &OsStr, language: &Language) -> Result<PathBuf> {
    let shown = name.display();
    let package = language
        .debian_package
        .clone()
        .filter(|_| cfg!(target_os = "linux"));
    let language = &language.name;
    let is_missing_file = Path::new(name).is_absolute() && !Path::new(name).exists();
    ensure!(
        !is_missing_file,
        "{language} needs {shown}, which does not exist: the build did not make \
         it, or its command is wrong"
    );
    find_executable(name).with_context(|| Fault::NotInstalled {
        language: language.clone(),
        tool: shown.to_string(),
        package,
    })
}

/// The real interpreter's path, or nothing for a language without a probe.
pub fn interpreter(language: &Language, cache: &Cache) -> Result<String> {
    cache.remember(format!("{:?}", language.probe), || probe(language))
}

fn probe(language: &Language) -> Result<String> {
    let Some((tool, args)) = language.probe.split_first() else {
        return Ok(String::new());
    };
    if cfg!(windows) {
        for name in &language.windows_names {
            if let Ok(path) = ask(name, args, language) {
                return Ok(path);
            }
        }
    }
    ask(tool, args, language)
}

/// Runs a probe, and returns the path that it prints. It runs in the user's folder, since a version manager chooses a
/// version by the current folder.
fn ask(tool: &str, args: &[String], language: &Language) -> Result<String> {
    let output = Command::new(find_tool(tool.as_ref(), language)?)
        .args(args)
        .env("PYTHONIOENCODING", "utf-8")
        .output();
    let output = output.with_context(|| format!("cannot run `{tool}`"))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    // A version manager may print other lines before the answer.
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
