//! Building a solution again with a small program of the judge's own inside or round it, which watches it run.
//!
//! Each of those writes what it sees to the file [`RECORD`] in its working folder as it goes, so a kill loses nothing.

use super::probe::find_tool;
use super::stand_ins::Guard;
use super::{Builder, Flavour, Program, Source};
use crate::language::functions::functions;
use crate::language::{Family, Language};
use anyhow::Result;
use stars_run::Launch;
use std::ffi::OsString;

pub const RECORD: &str = "stars-judge.record";

/// The name of an instrument's source in the build's folder, without its extension.
pub const INSTRUMENT: &str = "StarsJudgeInstrument";

impl Builder<'_> {
    /// `program` with a sampler, which records where it spends its time. `None` if its language has none on this system.
    pub(crate) fn with_sampler(&self, program: &Program) -> Result<Option<Program>> {
        let Some(mut source) = program.source().cloned() else {
            return Ok(None);
        };
        let native = include_str!("sampler.c");
        let family = source.language.family;
        let (text, flags) = match family {
            Family::Python => {
                // PyPy does not know which line its compiled code is on.
                source.language = Language::named("Python")?;
                (include_str!("sampler.py"), Vec::new())
            }
            Family::Java => (include_str!("StarsJudgeInstrument.java"), Vec::new()),
            Family::C if cfg!(target_os = "linux") => (native, sampling_flags(&source.text)),
            Family::Rust if cfg!(target_os = "linux") => (native, vec!["-Cdebuginfo=1".into()]),
            _ => return Ok(None),
        };
        let mut sampling = self.with_instrument(program, source, text, flags)?;
        if family == Family::Java {
            // A thread only shows its stack at a safepoint. A plain loop has none without this flag, and a large `new` has
            // none until it is done, so it gets the wider limits of a debug build.
            sampling
                .launch
                .command
                .insert(1, "-XX:+UseCountedLoopSafepoints".into());
            sampling.flavour = Flavour::Trace;
        }
        Ok(Some(sampling))
    }

    /// Builds `source` as `program` was built, with more `flags` and the instrument that has this `text`.
    fn with_instrument(
        &self,
        program: &Program,
        mut source: Source,
        text: &str,
        flags: Vec<String>,
    ) -> Result<Program> {
        let origin = program.source_map()?;
        let family = source.language.family;
        let mut recipe = origin.recipe.clone();
        recipe.more_flags.extend(flags.into_iter().map(Into::into));
        let extension = if family == Family::Rust {
            "c"
        } else {
            &source.language.extensions[0]
        };
        let file_name = format!("{INSTRUMENT}.{extension}");
        match family {
            // rustc links through the C compiler, which takes a source as well.
            Family::Rust => recipe
                .more_flags
                .push(format!("-Clink-arg={file_name}").into()),
            Family::Java => recipe.more_flags.push((&file_name).into()),
            _ => {}
        }
        source.instrument = Some(Guard {
            file_name: file_name.clone(),
            text: text.into(),
        });
        let mut watched = self
            .build_source(source.into(), &recipe)??
            .with_origins(origin.lines.clone());

        // A runtime starts the instrument, and that starts the program, which was the command's last word.
        let first: Option<OsString> = match family {
            Family::Python => Some(watched.source_map()?.dir.join(file_name).into()),
            Family::Java => Some(INSTRUMENT.into()),
            _ => None,
        };
        let command = &mut watched.launch.command;
        let last = command.len().saturating_sub(1);
        command.splice(last..last, first);
        Ok(watched)
    }
}

/// The flags for sampling the C or C++ `source`. Counting calls would make a tiny function ten times as slow, so only those of
/// recursive ones are counted. GCC can only be told which to leave out, and matches any part of a name.
fn sampling_flags(source: &str) -> Vec<String> {
    let mut flags = vec!["-g1".into(), "-fno-optimize-sibling-calls".into()];
    let (recursive, others): (Vec<_>, Vec<_>) = functions(Family::C, source)
        .into_iter()
        .partition(|function| function.is_recursive);
    if !recursive.is_empty() {
        let mut left_out = Vec::from_iter(
            others
                .iter()
                .map(|function| function.name)
                .chain(["operator"]),
        );
        left_out.retain(|name| {
            recursive
                .iter()
                .all(|function| !function.name.contains(name))
        });
        flags.extend([
            "-finstrument-functions".into(),
            format!("-finstrument-functions-exclude-file-list=/include/,{INSTRUMENT}"),
            format!(
                "-finstrument-functions-exclude-function-list={}",
                left_out.join(",")
            ),
        ]);
    }
    flags
}

impl Program {
    /// How to start `tool` with `args` and then this program's command. If it is contained, it may read its own files too.
    pub(crate) fn given_to(&self, tool: &str, args: &[OsString]) -> Result<Launch> {
        let origin = self.source_map()?;
        let tool = find_tool(tool.as_ref(), origin.source.language)?;
        let mut launch = self.launch.clone();
        launch.command = [&[tool.clone().into()], args, &launch.command].concat();
        if let Some((access, containment)) = launch
            .access
            .as_mut()
            .zip(origin.recipe.containment.as_ref())
        {
            *access = containment.of_program(&[tool], access.readable.paths());
        }
        Ok(launch)
    }
}
