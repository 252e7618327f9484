//! The programs that a search needs besides the solution. Each is `None` if there is none.

use crate::build::{Build, Builder, Flavour, Program};
use crate::cli::{Solution, Subject};
use crate::judge::CaseMaker;
use crate::model::Note;
use crate::problem::Spec;
use anyhow::Result;
use std::path::PathBuf;

pub fn reference(
    subject: &Subject,
    spec: &Spec,
    solution: &Solution,
    contains_packages: bool,
) -> Result<Option<CaseMaker>> {
    // An interactor needs no reference, so one that merely lies in the folder is left alone.
    if subject.problem.is_interactive() && spec.reference.is_none() {
        return Ok(None);
    }
    let under_test = solution.source();
    subject.reference(
        &spec.reference,
        &spec.references,
        under_test.as_deref(),
        contains_packages,
    )
}

pub fn generator(subject: &Subject, spec: &Spec) -> Result<Option<CaseMaker>> {
    let source = subject.find_tool(&spec.generator, "gen")?;
    let build = |source: PathBuf| CaseMaker::generator(&source, &subject.builder());
    source.map(build).transpose()
}

/// A package's generators that take only a seed.
pub fn seeded_generators(
    subject: &Subject,
    spec: &Spec,
    is_contained: bool,
) -> Result<Vec<CaseMaker>> {
    let build = |source: &PathBuf| {
        Ok(CaseMaker::generator(source, &subject.builder())?.contained_if(is_contained))
    };
    spec.seeded_generators.iter().map(build).collect()
}

/// The build of `program` with checks for overflows and bad indexes: the `given` one, or else the judge's own.
/// It keeps the site's macros, so that it runs the same code.
pub fn build_with_checks(
    program: &Program,
    given: Option<&Build>,
    builder: &Builder,
    notes: &mut Vec<Note>,
) -> Result<Option<Program>> {
    let has_checks = program
        .source()
        .is_some_and(|source| !source.language.debug.is_empty());
    let build = match given {
        _ if program.flavour != Flavour::Judge => return Ok(None),
        Some(build) => build
            .clone()
            .map(|program| program.flavoured(Flavour::Search)),
        None if has_checks => builder.build_again(program, Flavour::Search)?,
        None => return Ok(None),
    };
    match &build {
        Ok(checked) if checked.lacks_sanitizers => notes.push(Note::NoSanitizers),
        Ok(_) => {}
        Err(_) => notes.push(Note::NoDebugBuild),
    }
    Ok(build.ok())
}
