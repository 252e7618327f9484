//! Turning one source into a folder in the cache.

use super::binary::is_too_large_to_link;
use super::program::find_executable;
use super::record::Record;
use super::source::Source;
use super::{CompileError, Refusal};
use crate::language::{Blank, Language, Template};
use crate::model::{Ending, Limits};
use crate::run::{self, Runner};
use crate::store::Scratch;
use crate::store::cache::{self, Cache};
use crate::units::MB;
use anyhow::{Context, Result, ensure};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// Messages that blame the machine, not the source.
const MACHINE_FAULTS: [&str; 3] = [
    "linker `cc` not found",
    "cannot execute",
    "No space left on device",
];

const TIME: Duration = Duration::from_secs(60);

fn find_tool(name: &OsStr, language: &Language) -> Result<PathBuf> {
    let (shown, language) = (name.display(), &language.name);
    find_executable(name)
        .with_context(|| format!("{language} needs `{shown}`, which is not on PATH: install it"))
}

fn probe(language: &Language) -> Result<String> {
    let Some((tool, args)) = language.probe.split_first() else {
        return Ok(String::new());
    };
    let output = Command::new(find_tool(tool.as_ref(), language)?)
        .args(args)
        .output();
    let output = output.with_context(|| format!("cannot run `{tool}`"))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "`{tool}` does not work: {}",
        stderr.trim_end()
    );
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().into())
}

pub struct Compiler<'a> {
    source: &'a Source,
    probed: String,
}

impl<'a> Compiler<'a> {
    pub fn find(source: &'a Source) -> Result<Self> {
        Ok(Self {
            source,
            probed: probe(source.language)?,
        })
    }

    /// Fills in one of the language's commands, and finds its program.
    pub fn command(
        &self,
        template: &Template,
        dir: &Path,
        standard: &str,
    ) -> Result<Vec<OsString>> {
        let source = self.source;
        let mut command = template.fill(|blank| match blank {
            Blank::File => source.file_name.as_ref(),
            Blank::Dir => dir.as_os_str(),
            Blank::Beside => source.beside.as_os_str(),
            Blank::Standard => standard.as_ref(),
            Blank::Class => source.main_class.as_ref(),
            Blank::Probe => self.probed.as_ref(),
        });
        command.retain(|word| run::LINKS_STATICALLY || word != "-static");
        command[0] = find_tool(&command[0], source.language)?.into();
        Ok(command)
    }

    pub fn key(&self) -> Result<String> {
        let Self { source, probed } = self;
        let standards = source.language.standards();
        let command = self.command(&source.language.build, Path::new(""), "")?;
        let compiler = fs::metadata(&command[0])?;
        let compiler = (compiler.len(), compiler.modified()?, probed);
        let all = format!("{:?}\n{}", (compiler, command, standards), source.text);
        Ok(cache::digest(all.as_bytes()))
    }

    /// Puts a whole build at `dir`, or returns the compiler's message.
    pub fn compile_into(&self, dir: &Path, cache: &Cache) -> Result<Result<Record, CompileError>> {
        let source = self.source;
        let scratch = Scratch::within(&cache.builds())?;
        let draft = scratch.path().join("draft");
        fs::create_dir(&draft)?;
        fs::write(draft.join(&source.file_name), &source.text)?;
        let mut runner = Runner::new()?;
        let mut messages = Vec::new();
        for standard in source.language.standards() {
            if let Some(message) = self.compile(&mut runner, &draft, standard)? {
                messages.push(message);
                continue;
            }
            let record = Record::save(&draft, source, standard)?;
            // Another judge may finish the same build at any moment; its build is as good.
            let is_built = || Record::load(dir).is_some();
            if !is_built() {
                let _ = fs::rename(dir, scratch.path().join("stale"));
                let moved = fs::rename(&draft, dir).or_else(|e| is_built().then_some(()).ok_or(e));
                moved.with_context(|| format!("cannot write {}", dir.display()))?;
            }
            cache::prune(&cache.builds());
            return Ok(Ok(record));
        }
        // The standard that gives the fewest errors is the one that the author meant.
        let errors = |error: &CompileError| error.message.matches("error").count();
        let likeliest = messages.into_iter().min_by_key(errors);
        Ok(Err(likeliest.context("the language has no standard")?))
    }

    fn compile(
        &self,
        runner: &mut Runner,
        dir: &Path,
        standard: &str,
    ) -> Result<Option<CompileError>> {
        let limits = Limits {
            output: 4 * MB,
            ..Limits::for_tool(TIME)
        };
        let mut command = self.command(&self.source.language.build, dir, standard)?;
        let (mut ending, mut message) = runner.compile(command.clone(), dir, limits)?;
        // Some distributions install no static libraries.
        if ending != Ending::Exited(0) && message.contains("cannot find -l") {
            command.retain(|word| word != "-static");
            (ending, message) = runner.compile(command, dir, limits)?;
        }
        let refusal = match ending {
            Ending::Exited(0) => return Ok(None),
            Ending::Exited(_) if is_too_large_to_link(&message) => Refusal::TooLargeToLink,
            Ending::Exited(_) => Refusal::Printed,
            other => Refusal::Stopped(other, limits),
        };
        let blames_machine =
            |fault: &&str| message.contains(fault) && !self.source.text.contains(fault);
        ensure!(
            !MACHINE_FAULTS.iter().any(blames_machine),
            "the compiler does not work:\n{message}"
        );
        Ok(Some(CompileError {
            refusal,
            ..CompileError::new(message)
        }))
    }
}
