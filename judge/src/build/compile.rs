//! Compiling a source under each standard in turn, and choosing the error to show if none takes it.

use super::inputs::Inputs;
use super::source::Source;
use super::toolchain::{Compiled, Toolchain};
use super::{CompileError, CompileFailure, Flavour, header};
use crate::model::{Fault, Note};
use crate::store::cache::WantedHeader;
use anyhow::{Context, Result, bail, ensure};
use stars_run::{Ending, Limit};
use std::path::Path;

const CPP14: &str = "-std=gnu++14";

/// Builds `source` in the folder that [`Toolchain::prepare`] made, under the first standard that takes it.
pub fn compile(
    toolchain: &mut Toolchain,
    source: &Source,
    dir: &Path,
    inputs: &Inputs,
) -> Result<Result<Compiled, CompileError>> {
    if toolchain.language.build.is_empty() {
        return Ok(Ok(Compiled {
            standard: toolchain.first_standard().into(),
            ..Compiled::default()
        }));
    }
    let mut likeliest: Option<CompileError> = None;
    for standard in toolchain.standards.clone() {
        let error = match attempt(toolchain, source, dir, &standard, inputs)? {
            Ok(compiled) => return Ok(Ok(compiled)),
            Err(error) => error,
        };
        if likeliest.is_none() && has_broken_header(toolchain, source, &standard, &error)? {
            return attempt_as_cpp14(toolchain, source, dir, inputs);
        }
        let is_final = match error.failure {
            CompileFailure::Printed
            | CompileFailure::Stopped(Ending::Exceeded(Limit::Output), _) => false,
            CompileFailure::Stopped(..)
            | CompileFailure::TooLargeToLink
            | CompileFailure::TooLong(_) => true,
        };
        if is_final
            || likeliest
                .as_ref()
                .is_none_or(|other| is_likelier(&error, other, source))
        {
            likeliest = Some(error);
        }
        if is_final {
            break;
        }
    }
    let error = likeliest.context("the language has no standard")?;
    ensure!(
        dir.join(&source.file_name).exists(),
        "the build of {} was deleted before it was done, so judge again",
        source.shown().display()
    );
    ensure_working(toolchain, &error, &dir.with_extension("empty"))?;
    Ok(Err(error))
}

/// Whether the `error` in `source` is the compiler's own: it cannot build its `bits/stdc++.h` under `standard`,
/// but can as C++14. MinGW-w64 8.1 is like that.
fn has_broken_header(
    toolchain: &mut Toolchain,
    source: &Source,
    standard: &str,
    error: &CompileError,
) -> Result<bool> {
    let first = error.message.lines().find(|line| line.contains(" error: "));
    let is_in_a_header = first.is_some_and(|line| !line.starts_with(&source.file_name));
    if !toolchain.language.precompiles || !is_in_a_header || !error.message.contains("stdc++.h:") {
        return Ok(false);
    }
    let dir = toolchain.runner()?.file("header-alone");
    let alone = Source::ours(toolchain.language, "#include <bits/stdc++.h>\n", &dir);
    alone.write_into(&dir)?;
    let only_check = ["-fsyntax-only".into()];
    Ok(toolchain
        .attempt_with(&alone, &dir, standard, &only_check)?
        .is_err()
        && toolchain
            .attempt_with(&alone, &dir, CPP14, &only_check)?
            .is_ok())
}

fn attempt_as_cpp14(
    toolchain: &mut Toolchain,
    source: &Source,
    dir: &Path,
    inputs: &Inputs,
) -> Result<Result<Compiled, CompileError>> {
    let mut result = attempt(toolchain, source, dir, CPP14, inputs)?;
    match &mut result {
        Ok(compiled) => compiled.is_cpp14_fallback = true,
        Err(error) => error.notes.push(Note::BuiltAsCpp14),
    }
    Ok(result)
}

/// Compiles in `dir` under one standard, with a precompiled header if there is one that fits.
fn attempt(
    toolchain: &mut Toolchain,
    source: &Source,
    dir: &Path,
    standard: &str,
    inputs: &Inputs,
) -> Result<Result<Compiled, CompileError>> {
    let header = header::first_in(source, inputs, &toolchain.recipe).map(|kind| WantedHeader {
        kind,
        language: toolchain.language.name.clone(),
        standard: standard.into(),
        checks: toolchain.recipe.checks(),
    });
    let place = header
        .as_ref()
        .map(|header| header::place(header, &toolchain.cache));
    let flags = place
        .transpose()?
        .and_then(|(_, dir)| header::flags(&dir, inputs));
    // Whatever goes wrong with the header, the source is compiled again without it.
    if let Some(flags) = flags.as_ref().filter(|flags| !flags.is_empty())
        && let Ok(Ok(compiled)) = toolchain.attempt_with(source, dir, standard, flags)
    {
        return Ok(Ok(compiled));
    }
    let result = toolchain.attempt_with(source, dir, standard, &[])?;
    // A header takes 100 MB, so none is made for a standard that refuses the source, or for the one build
    // that looks for the line of a crash.
    if let (Some(header), None, Ok(_)) = (header, flags, &result)
        && toolchain.recipe.flavour != Flavour::Trace
    {
        toolchain.cache.want_header(header);
    }
    Ok(result)
}

/// Fails if the compiler itself is broken, which is when it cannot build an empty program in `dir`. Only
/// otherwise is `error` a CE.
fn ensure_working(toolchain: &mut Toolchain, error: &CompileError, dir: &Path) -> Result<()> {
    let language = toolchain.language;
    // A compiler that ran out of time is not tried again: it has kept the user waiting for a minute already.
    if let CompileFailure::Stopped(Ending::Exceeded(Limit::Cpu), _) = error.failure {
        return Ok(());
    }
    let Some(empty) = Source::empty(language, dir) else {
        return Ok(());
    };
    empty.write_into(dir)?;
    match toolchain.attempt_with(&empty, dir, &toolchain.standards[0].clone(), &[])? {
        Err(error) => bail!(Fault::Toolchain {
            language: language.name.clone(),
            message: error.to_string()
        }),
        Ok(_) => Ok(()),
    }
}

/// The standard that gives the fewest errors is the one that the author meant. A message
/// that is not about the source may be from a compiler that lacks the standard.
fn is_likelier(error: &CompileError, other: &CompileError, source: &Source) -> bool {
    let errors = |error: &CompileError| error.message.matches("error").count();
    error.message.contains(&source.file_name) && errors(error) < errors(other)
}
