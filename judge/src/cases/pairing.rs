//! Pairing inputs with their answers.

use super::kinds::{self, is_compiled};
use super::layout::{self, Half, RARE, Side, USUAL};
use super::{Case, order};
use anyhow::{Result, bail, ensure};
use stars_base::text;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// What [`pair`] makes of some files.
pub struct Paired {
    /// In natural order.
    pub cases: Vec<Case>,
    /// The files that belong to no case.
    pub rest: Vec<PathBuf>,
    /// Those of `rest` that are named like an expected output.
    pub lone_answers: Vec<PathBuf>,
}

struct UnpairedFile {
    path: PathBuf,
    /// Its path in the folder, decoded, with `/` between the parts.
    text: String,
}

/// Pairs `files`, which lie below `dir`. A case's name is its path from there.
pub fn pair(dir: &Path, files: Vec<PathBuf>) -> Result<Paired> {
    let mut rest = Vec::new();
    let mut unpaired = Vec::new();
    let mut markers = Vec::new();
    for path in files {
        let text = text::of_path(path.strip_prefix(dir)?);
        // Of the usual names, only `a.out` is worth opening to see whether it is a program.
        let may_be_program = path.ends_with("a.out") || USUAL.read(&text).is_none();
        if may_be_program && is_compiled(&path) {
            rest.push(path);
        } else if text.to_lowercase().ends_with(".any") {
            markers.push(UnpairedFile { path, text });
        } else {
            unpaired.push(UnpairedFile { path, text });
        }
    }
    // Names as they are come first, since a folder may have a case in two encodings.
    let mut cases = take_pairs(&mut unpaired, |file| {
        file.path.to_str().and_then(|_| USUAL.read(&file.text))
    });
    let mut more = take_pairs(&mut unpaired, |file| USUAL.read(&file.text).map(composed));
    for convention in &RARE {
        more.extend(take_pairs(&mut unpaired, |file| {
            let half = convention.read(&file.text)?;
            kinds::may_be_data(&file.text).then(|| composed(half))
        }));
    }
    let lone_answers = take_lone_halves(dir, &mut unpaired, &mut cases)?;
    rest.extend_from_slice(&lone_answers);
    rest.extend(mark_unchecked(&mut cases, markers)?);

    // Beside `1.in`, a `1.dat` is more likely something else than a case.
    let mut names: HashSet<_> = cases.iter().map(|case| case.name.clone()).collect();
    for case in more {
        if names.insert(case.name.clone()) {
            cases.push(case);
        } else {
            rest.push(case.input);
        }
    }
    rest.extend(unpaired.into_iter().map(|file| file.path));

    cases.sort_by_cached_key(|case| order::natural(&case.name));
    for (a, b) in cases.iter().zip(cases.iter().skip(1)) {
        ensure!(
            a.name != b.name,
            "{} and {} give two cases one name: rename one",
            a.input.display(),
            b.input.display()
        );
    }
    Ok(Paired {
        cases,
        rest,
        lone_answers,
    })
}

/// `half` with a key that is the same however its Korean was composed.
fn composed(half: Half) -> Half {
    let key = half.key.iter().map(|piece| text::composed(piece).into());
    Half {
        key: key.collect(),
        ..half
    }
}

/// Takes out of `files` each input and answer that are the only two files with their key.
fn take_pairs(
    files: &mut Vec<UnpairedFile>,
    read: impl Fn(&UnpairedFile) -> Option<Half>,
) -> Vec<Case> {
    let mut halves: Vec<_> = files
        .iter()
        .enumerate()
        .filter_map(|(number, file)| Some((read(file)?, number)))
        .collect();
    halves.sort_unstable_by(|(a, _), (b, _)| (&a.key, a.side).cmp(&(&b.key, b.side)));
    let mut cases = Vec::new();
    let mut is_taken = vec![false; files.len()];
    for group in halves.chunk_by(|(a, _), (b, _)| a.key == b.key) {
        if let [(first, input), (second, answer)] = group
            && first.side != second.side
        {
            cases.push(Case::new(
                &first.name,
                &files[*input].path,
                &files[*answer].path,
            ));
            is_taken[*input] = true;
            is_taken[*answer] = true;
        }
    }
    let mut is_taken = is_taken.into_iter();
    files.retain(|_| is_taken.next() == Some(false));
    cases
}

/// Takes the files that have a usual name and no other half. The inputs join `cases`, and the answers are returned.
fn take_lone_halves(
    dir: &Path,
    files: &mut Vec<UnpairedFile>,
    cases: &mut Vec<Case>,
) -> Result<Vec<PathBuf>> {
    let mut seen = BTreeMap::new();
    let mut answers = Vec::new();
    for file in std::mem::take(files) {
        let Some(half) = USUAL
            .read(&file.text)
            .filter(|_| kinds::may_be_data(&file.text))
        else {
            files.push(file);
            continue;
        };
        if half.side == Side::Answer && (kinds::is_scratch(&file.path) || is_compiled(&file.path)) {
            continue;
        }
        if let Some(other) = seen.insert((half.side, half.key), file.path.clone()) {
            let side = match half.side {
                Side::Input => "input",
                Side::Answer => "expected output",
            };
            let (a, b) = (other.display(), file.path.display());
            bail!("{a} and {b} could both be the {side} of one case: keep one");
        }
        match half.side {
            Side::Answer => answers.push(file.path),
            Side::Input => cases.push(Case::unanswered(
                &half.name,
                &file.path,
                &answer_beside(dir, &file.path)?,
            )),
        }
    }
    Ok(answers)
}

/// Gives each input that has no answer its `NAME.any`, and returns the `markers` that are left.
fn mark_unchecked(cases: &mut [Case], markers: Vec<UnpairedFile>) -> Result<Vec<PathBuf>> {
    let key = |name: &str| text::composed(name).to_lowercase();
    let mut lone: HashMap<_, _> = cases
        .iter_mut()
        .filter(|case| case.lacks_answer())
        .map(|case| (key(&case.name) + ".any", case))
        .collect();
    let mut left = Vec::new();
    for marker in markers {
        match lone.remove(&key(&marker.text)) {
            Some(case) => case.mark_as_any(marker.path)?,
            None => left.push(marker.path),
        }
    }
    Ok(left)
}

/// The path of the expected output that would pair with `input`, which lies below `dir`.
pub fn answer_beside(dir: &Path, input: &Path) -> Result<PathBuf> {
    let name = text::of_path(input.strip_prefix(dir)?);
    Ok(dir.join(layout::answer_path(&name)))
}

/// Whether a path from a problem's folder looks like half of a case.
pub fn is_case_file(path: &Path) -> bool {
    let path = text::of_path(path);
    let is_rare = RARE
        .iter()
        .any(|convention| convention.read(&path).is_some());
    USUAL.read(&path).is_some()
        || path.to_lowercase().ends_with(".any")
        || (is_rare && kinds::may_be_data(&path))
}
