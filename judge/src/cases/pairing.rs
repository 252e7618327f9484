//! Walking a folder and pairing its files.

use super::kinds::{self, OwnFiles, is_compiled, is_litter};
use super::layout::{self, Half, RARE, Side, USUAL};
use super::{CaseFiles, Expected, order};
use crate::text;
use anyhow::{Result, anyhow, bail, ensure};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What a problem's folder holds.
#[derive(Default)]
pub struct Survey {
    /// In natural order.
    pub cases: Vec<CaseFiles>,
    /// Files that look like data but belong to no case.
    pub unused: Vec<PathBuf>,
    pub sources: Vec<PathBuf>,
    /// All the rest.
    pub others: Vec<PathBuf>,
}

struct File {
    path: PathBuf,
    /// Its path in the folder, decoded, with `/` between the parts.
    text: String,
}

/// Pairs the files down to `depth` below `dir`. `reports` are files that the judge writes.
pub fn discover(dir: &Path, depth: usize, reports: &[PathBuf]) -> Result<Survey> {
    let (own, mut unpaired) = (OwnFiles::new(reports), Vec::new());
    for path in files(dir, depth)? {
        let is_program = path.ends_with("a.out") && is_compiled(&path);
        if !is_program && !own.has(&path) {
            let text = text::of_path(path.strip_prefix(dir)?);
            unpaired.push(File { path, text });
        }
    }
    // Names as they are come first, since a folder may have a case in two encodings.
    let mut cases = take_pairs(&mut unpaired, |file| {
        file.path.to_str().and_then(|_| USUAL.read(&file.text))
    });
    let mut more = take_pairs(&mut unpaired, |file| USUAL.read(&file.text).map(composed));
    unpaired.retain(|file| USUAL.read(&file.text).is_some() || !is_compiled(&file.path));
    for convention in &RARE {
        more.extend(take_pairs(&mut unpaired, |file| {
            let half = convention.read(&file.text)?;
            kinds::may_be_data(&file.text).then(|| composed(half))
        }));
    }
    cases.extend(take_lone_inputs(dir, &mut unpaired)?);
    let namesakes = add_unless_named(&mut cases, more);
    cases.sort_by_cached_key(|case| order::natural(&case.name));
    for (a, b) in cases.iter().zip(cases.iter().skip(1)) {
        let (first, second) = (a.input.display(), b.input.display());
        ensure!(
            a.name != b.name,
            "{first} and {second} give two cases one name: rename one"
        );
    }
    let mut survey = Survey {
        cases,
        unused: namesakes,
        ..Survey::default()
    };
    for File { path, text } in unpaired {
        if kinds::looks_like_data(&text) {
            survey.unused.push(path);
        } else if kinds::is_source(&text) {
            survey.sources.push(path);
        } else {
            survey.others.push(path);
        }
    }
    Ok(survey)
}

/// `half` with a key that is the same however its Korean was composed.
fn composed(half: Half) -> Half {
    let key = half.key.iter().map(|piece| text::composed(piece).into());
    Half {
        key: key.collect(),
        ..half
    }
}

/// Takes out of `files` each input and expected output that alone have their key.
fn take_pairs(files: &mut Vec<File>, read: impl Fn(&File) -> Option<Half>) -> Vec<CaseFiles> {
    let mut halves: Vec<_> = files
        .iter()
        .enumerate()
        .filter_map(|(number, file)| Some((read(file)?, number)))
        .collect();
    halves.sort_unstable_by(|(a, _), (b, _)| (&a.key, a.side).cmp(&(&b.key, b.side)));
    let (mut cases, mut is_taken) = (Vec::new(), vec![false; files.len()]);
    for group in halves.chunk_by(|(a, _), (b, _)| a.key == b.key) {
        if let [(first, input), (second, expected)] = group
            && first.side != second.side
        {
            cases.push(CaseFiles {
                name: first.name.clone(),
                input: files[*input].path.clone(),
                expected: Expected::Present(files[*expected].path.clone()),
            });
            (is_taken[*input], is_taken[*expected]) = (true, true);
        }
    }
    let mut is_taken = is_taken.into_iter();
    files.retain(|_| is_taken.next() == Some(false));
    cases
}

/// Takes the inputs that have no expected output. Any other half that is left is an error.
fn take_lone_inputs(dir: &Path, files: &mut Vec<File>) -> Result<Vec<CaseFiles>> {
    let (mut seen, mut cases) = (BTreeMap::new(), Vec::new());
    for File { path, text } in &*files {
        let Some(file) = USUAL.read(text).filter(|_| kinds::may_be_data(text)) else {
            continue;
        };
        if let Some(other) = seen.insert((file.side, file.key), path) {
            let kind = if file.side == Side::Input {
                "input"
            } else {
                "expected output"
            };
            let (a, b) = (other.display(), path.display());
            bail!("{a} and {b} could both be the {kind} of one case: keep one");
        }
        cases.push(CaseFiles {
            name: file.name,
            input: path.clone(),
            expected: Expected::Missing(dir.join(layout::answer_path(text))),
        });
    }
    if let Some((_, orphan)) = seen.iter().find(|((side, _), _)| *side == Side::Answer) {
        bail!("{} is an expected output with no input", orphan.display());
    }
    files.retain(|file| USUAL.read(&file.text).is_none());
    Ok(cases)
}

/// Beside `1.in`, a `1.dat` is more likely something else than a case. Returns such files.
fn add_unless_named(cases: &mut Vec<CaseFiles>, more: Vec<CaseFiles>) -> Vec<PathBuf> {
    if more.is_empty() {
        return Vec::new();
    }
    let mut taken: HashSet<_> = cases.iter().map(|case| case.name.clone()).collect();
    let (free, namesakes): (Vec<_>, _) = more
        .into_iter()
        .partition(|case| taken.insert(case.name.clone()));
    cases.extend(free);
    namesakes.into_iter().map(|case| case.input).collect()
}

/// Whether a path from a problem's folder looks like half of a case.
pub fn is_case_file(path: &Path) -> bool {
    let path = text::of_path(path);
    let is_rare = RARE
        .iter()
        .any(|convention| convention.read(&path).is_some());
    USUAL.read(&path).is_some() || (is_rare && kinds::may_be_data(&path))
}

/// Every file down to `depth` below `dir` that is not litter, following links.
pub fn files(dir: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .min_depth(1)
        .max_depth(depth)
        .into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(entry.file_name())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(dir);
                // Emacs locks a file with a hidden link to nowhere.
                if error.depth() > 0 && path.file_name().is_some_and(is_litter) {
                    continue;
                }
                return Err(match error.io_error() {
                    Some(cause) => anyhow!("cannot read {}: {cause}", path.display()),
                    None => anyhow!("{} is a link loop", path.display()),
                });
            }
        }
    }
    files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}
