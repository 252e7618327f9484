//! Building a solution again with a small program of the judge's own inside or round it, which watches it run.
//!
//! Each of those writes what it sees to the file [`RECORD`] in its working folder as it goes, so a kill loses nothing.

use super::probe::find_tool;
use super::program::find_executable;
use super::stand_ins::Guard;
use super::{Builder, Flavour, Program, Source};
use crate::language::functions::functions;
use crate::language::{Family, Language};
use anyhow::{Result, ensure};
use stars_base::text;
use stars_run::Launch;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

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

    /// `program` under a tracer, which records the calls of its own functions. Its limits are those of a debug build.
    pub(crate) fn with_tracer(&self, program: &Program, scratch: &Path) -> Result<Program> {
        let source = program.source_map()?.source.as_ref().clone();
        let (text, flags): (_, &[&str]) = match source.language.family {
            Family::Python => (include_str!("tracer.py"), &[]),
            Family::C => (include_str!("unbuffered.c"), &["-O0", "-g"]),
            // Rust writes each line at once by itself.
            _ => (
                "",
                &[
                    "-Copt-level=0",
                    "-g",
                    "-Coverflow-checks=off",
                    "-Ccodegen-units=1",
                ],
            ),
        };
        let needs_gdb = source.language.family != Family::Python;
        let mut traced = self.with_instrument(
            program,
            source,
            text,
            flags.iter().map(|&flag| flag.into()).collect(),
        )?;
        if needs_gdb {
            traced.launch = traced.under_gdb(scratch)?;
        }
        traced.flavour = Flavour::Trace;
        Ok(traced)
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
            Family::Rust if !text.is_empty() => recipe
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

/// Fails unless programs in `language` can be traced on this machine.
pub fn ensure_traceable(language: &Language) -> Result<()> {
    let name = &language.name;
    ensure!(
        language.family.can_be_traced(),
        "trace follows Python, C, C++ and Rust, and not {name}"
    );
    ensure!(
        language.family == Family::Python || find_executable("gdb".as_ref()).is_some(),
        "trace needs `gdb` for {name}, which is not on PATH: install it, as with `apt install gdb`, or with \
         `pacman -S mingw-w64-ucrt-x86_64-gdb` in MSYS2"
    );
    Ok(())
}

impl Program {
    /// How to start it under gdb, whose script is written into the folder `scratch`.
    fn under_gdb(&self, scratch: &Path) -> Result<Launch> {
        let script = scratch.join("gdb_tracer.py");
        fs::write(&script, include_str!("gdb_tracer.py"))?;
        let origin = self.source_map()?;
        let mut sources = vec![(
            origin.source.file_name.clone(),
            origin.source.text.lines().count(),
        )];
        for header in &origin.headers {
            let name = header.file_name().unwrap_or_default().to_string_lossy();
            sources.push((name.into(), text::read(header)?.lines().count()));
        }
        let args = ["-nx", "-batch-silent", "-x", "gdb_tracer.py"].map(Into::into);
        let mut launch = self.given_to("gdb", &args)?;
        launch.mentions.push(script);
        launch.variables.push((
            "STARS_JUDGE_SOURCES".into(),
            serde_json::to_string(&sources)?.into(),
        ));
        Ok(launch)
    }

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
