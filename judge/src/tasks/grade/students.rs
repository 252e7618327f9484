//! The students of a class, each with their files.

use super::sheet::{Sheet, key};
use super::sorting::{Dismissal, Entry, Placing};
use crate::cases::natural;
use crate::store::cache::digest;
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::Path;

/// Windows lets no file have these names, or these with a digit for the last two.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

pub struct Student<'a> {
    pub name: String,
    pub entries: Vec<&'a Entry>,
    pub is_on_roster: bool,
    /// The name of the file for their feedback.
    pub feedback: String,
}

/// Those on the `roster` in its order, and then the others who have files.
pub fn students<'a>(entries: &'a [Entry], roster: Option<&Path>) -> Result<Vec<Student<'a>>> {
    let mut all = Vec::new();
    let mut numbers = HashMap::new();
    let new = |name: &str, is_on_roster| Student {
        name: name.into(),
        entries: Vec::new(),
        is_on_roster,
        feedback: String::new(),
    };
    if let Some(file) = roster {
        let sheet = Sheet::read(file)?;
        for row in &sheet.rows {
            let name = sheet.cell(row, "student").unwrap_or_default();
            ensure!(
                !name.is_empty(),
                "{} has a row without a student: {}",
                file.display(),
                row.join(",")
            );
            ensure!(
                numbers.insert(key(&name), all.len()).is_none(),
                "{} has {name} twice: tell them apart, as with their numbers",
                file.display()
            );
            all.push(new(&name, true));
        }
    }
    let listed = all.len();
    let is_someones = |entry: &&Entry| {
        !entry.student().is_empty() && entry.placing != Placing::LeftOut(Dismissal::Litter)
    };
    for entry in entries.iter().filter(is_someones) {
        let number = *numbers.entry(key(entry.student())).or_insert(all.len());
        if number == all.len() {
            all.push(new(entry.student(), false));
        }
        // The roster may have lost the zeros of `007`.
        if entry.student().len() > all[number].name.len() {
            all[number].name = entry.student().into();
        }
        all[number].entries.push(entry);
    }
    all[listed..].sort_by_key(|student| natural(&student.name));
    name_files(&mut all);
    Ok(all)
}

/// Gives each student a file name that every system allows. Names that would clash, in any letter case, end in a digest.
fn name_files(students: &mut [Student]) {
    let mut counts = HashMap::new();
    for student in &*students {
        *counts
            .entry(plain_name(&student.name).to_lowercase())
            .or_insert(0) += 1;
    }
    for student in students {
        let stem = plain_name(&student.name);
        student.feedback = match counts[&stem.to_lowercase()] {
            1 => format!("{stem}.txt"),
            _ => format!("{stem}-{:.6}.txt", digest(student.name.as_bytes())),
        };
    }
}

fn plain_name(name: &str) -> String {
    let is_odd = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
    let name = format!("{:.60}", name.replace(is_odd, "_"));
    let first = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim()
        .to_lowercase();
    let is_device = DEVICES[..4].contains(&&*first)
        || first
            .strip_suffix(|c: char| c.is_ascii_digit())
            .is_some_and(|start| DEVICES[4..].contains(&start));
    if is_device || name.starts_with(['.', '-']) {
        format!("_{name}")
    } else {
        name
    }
}
