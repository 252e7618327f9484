//! Laying a student's source out with the other files that it needs, under the names that the student gave them.

use super::sorting::{Dismissal, Entry, Placing};
use crate::cases::is_header;
use crate::judge::Solution;
use crate::language::tokens::tokens;
use crate::language::{Family, Language};
use anyhow::{Context, Result};
use stars_base::text;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The solution that starts in the file of `entry`. If it needs more of the student's `own` files, all are copied into `stage`.
pub fn solution(entry: &Entry, own: &[&Entry], stage: &Path) -> Result<Solution> {
    let place = |entry: &Entry| stage.join(own_path(entry));
    let name = own_path(entry).file_name().unwrap_or_default().into();
    let companions = companions(entry, own);
    if companions.is_empty() {
        let source = entry.file.path.clone();
        return Ok(Solution::HandedIn {
            own_files: source.clone(),
            source,
            name,
        });
    }
    for each in companions.iter().chain([&entry]) {
        let copy = place(each);
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::write(copy, text::read_bytes(&each.file.path)?)
            .with_context(|| format!("cannot copy {}", each.file.name))?;
    }
    // A compiler finds headers by itself. Other sources only count in a program that is a folder.
    let is_folder = companions.iter().any(|each| !is_header(&each.file.name));
    Ok(Solution::HandedIn {
        source: if is_folder {
            stage.into()
        } else {
            place(entry)
        },
        name,
        own_files: stage.into(),
    })
}

/// Its headers, the files that the tutor has joined to it, and the Python modules that it names.
fn companions<'a>(entry: &Entry, own: &[&'a Entry]) -> Vec<&'a Entry> {
    let family = |entry: &Entry| {
        Language::of(&entry.file.path)
            .ok()
            .map(|language| language.family)
    };
    let mut others = own.to_vec();
    others.retain(|other| other.file.flaw.is_none() && other.file.name != entry.file.name);
    let mut found = Vec::from_iter(others.extract_if(.., |other| {
        let is_joined = matches!(other.placing, Placing::LeftOut(Dismissal::PartOf(problem)) if Some(problem) == entry.problem());
        is_joined || family(entry) == Some(Family::C) && is_header(&other.file.name)
    }));
    others.retain(|other| family(entry) == Some(Family::Python) && family(other) == family(entry));
    let mut waiting = vec![entry.file.path.clone()];
    while let Some(importer) = waiting.pop() {
        let source = text::read(&importer).unwrap_or_default();
        let words = tokens(Family::Python, &source);
        let imports = Vec::from_iter(
            words
                .split(|word| *word == "\n")
                .filter(|line| line.contains(&"import"))
                .flatten(),
        );
        let is_named = |other: &mut &Entry| {
            own_path(other)
                .with_extension("")
                .iter()
                .any(|part| imports.iter().any(|word| part == **word))
        };
        for module in others.extract_if(.., is_named) {
            waiting.push(module.file.path.clone());
            found.push(module);
        }
    }
    found
}

/// What `{file}` stands for, or else the file's own name. An export may put numbers before that.
fn own_path(entry: &Entry) -> PathBuf {
    let (found, whole) = (Path::new(&entry.found.file), Path::new(&entry.file.name));
    if found.extension().is_some() && found.extension() == whole.extension() {
        found
            .components()
            .filter(|part| matches!(part, Component::Normal(_)))
            .collect()
    } else {
        whole.file_name().unwrap_or_default().into()
    }
}
