//! The cases of a testcase.ac problem: its fixed inputs, its generators' and its single generators'.

use super::programs;
use crate::cases::planned::{GeneratorCommand, GeneratorOutput, Plan};
use crate::cases::{self, Case};
use crate::problem::{Layer, SEEDS};
use anyhow::Result;
use stars_base::text;
use std::path::{Path, PathBuf};

/// Gives `layer` the cases among the `files` of `dir`. The large ones come last, so that the first failure is small.
pub fn read(
    layer: &mut Layer,
    dir: &Path,
    mut files: Vec<PathBuf>,
    has_no_input: bool,
) -> Result<()> {
    layer.seeded_generators = programs(&files, "generator");
    let single_generators = programs(&files, "singlegen");
    let answer_of = |generator: &Path| generator.with_added_extension("out");
    files.retain(|file| {
        !layer.known_paths.contains(file)
            && single_generators
                .iter()
                .all(|generator| answer_of(generator) != *file)
    });
    read_fixed(layer, dir, files)?;
    if has_no_input {
        layer
            .cases
            .push(Case::planned("no-input", Plan::Empty, None));
    }
    for generator in &layer.seeded_generators {
        let name = short_name(generator, &layer.seeded_generators);
        layer.cases.extend((1..=SEEDS).map(|seed| {
            Case::planned(
                &format!("{name}/{seed}"),
                generated(generator, vec![seed.to_string()], GeneratorOutput::Random),
                None,
            )
        }));
    }
    for generator in &single_generators {
        layer.cases.push(Case::planned(
            &short_name(generator, &single_generators),
            generated(generator, Vec::new(), GeneratorOutput::Printed),
            Some(answer_of(generator)).filter(|file| file.exists()),
        ));
    }
    Ok(())
}

/// A fixed input has a name that starts with `testcase`, or that has `.in`. Most have no answer.
fn read_fixed(layer: &mut Layer, dir: &Path, files: Vec<PathBuf>) -> Result<()> {
    let paired = cases::pair(dir, files)?;
    let (lacking, whole): (Vec<_>, Vec<_>) = paired.cases.into_iter().partition(Case::lacks_answer);
    layer.cases.extend(whole);
    let mut unanswered = Vec::from_iter(lacking.into_iter().map(|case| case.input));
    let is_input = |file: &PathBuf| {
        let name = file_name(file);
        let may_be_data = cases::may_be_data(&name) && !paired.lone_answers.contains(file);
        may_be_data && (name.starts_with("testcase") || name.contains(".in"))
    };
    unanswered.extend(paired.rest.into_iter().filter(is_input));
    unanswered.sort_by_cached_key(|file| cases::natural(&file_name(file)));
    for input in &unanswered {
        layer.cases.push(Case::planned(
            &short_name(input, &unanswered),
            Plan::File(input.clone()),
            None,
        ));
    }
    Ok(())
}

fn generated(generator: &Path, args: Vec<String>, output: GeneratorOutput) -> Plan {
    let generator = generator.into();
    Plan::Generated(GeneratorCommand { generator, args }, output)
}

/// The name of `file` without its extension, unless another of `all` would then have the same.
fn short_name(file: &Path, all: &[PathBuf]) -> String {
    let namesakes = all
        .iter()
        .filter(|other| other.file_stem() == file.file_stem());
    if namesakes.count() > 1 {
        return file_name(file);
    }
    file_name(&file.with_extension(""))
}

fn file_name(file: &Path) -> String {
    text::of_path(file.file_name().unwrap_or_default().as_ref())
}
