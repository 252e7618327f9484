//! Accounting for every file in a problem's folder.
//!
//! A file is part of a case, or has a meaning in the package's format, or is the command's
//! own, or else has one of the [`FileKind`]s. No format needs a rule of its own for leftovers.

use super::{Layer, formats};
use crate::cases::{self, Case, DebugMark, OwnFiles};
use crate::store;
use anyhow::{Result, bail};
use stars_base::text;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// What a problem's folder holds.
#[derive(Default)]
pub struct Inventory {
    /// In natural order, but for those that a package plans. They come last, in the package's order.
    pub cases: Vec<Case>,
    /// The files that are no case, and that nothing else has claimed.
    others: Vec<(PathBuf, FileKind)>,
}

/// Tells whether `ignore` leaves out a file or a folder.
pub type IsIgnored<'a> = &'a dyn Fn(&Path) -> bool;

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    /// A program, which may be a solution or a tool.
    Source,
    /// A program with a name such as `checker.cpp`.
    Checker,
    /// A program with a name such as `interactor.py`.
    Interactor,
    /// A zip or the like, which may hold cases.
    Archive,
    /// Settings in a format that the judge reads, but of another folder.
    UnreadSettings,
    /// Settings in a format that the judge does not read.
    ForeignSettings,
    /// A document, a picture, a compiled program and the like.
    Ignored,
    /// It is named like half of a case, but belongs to none.
    HalfCase,
    /// It may be data, although it is not named like a case.
    LeftOver,
}

impl Inventory {
    /// Reads the files below `dir`. The problem's `layers` were read in `root`, which is `dir`
    /// or lies below it. `own_files` are the command's solutions and reports.
    pub fn read(
        dir: &Path,
        root: &Path,
        layers: &[Layer],
        own_files: &[PathBuf],
        is_ignored: IsIgnored,
    ) -> Result<Self> {
        let listed: Vec<_> = layers.iter().flat_map(|layer| &layer.cases).collect();
        let mut claimed: HashSet<&Path> = layers.iter().filter_map(Layer::file).collect();
        claimed.extend(
            layers
                .iter()
                .flat_map(|layer| &layer.known_paths)
                .map(PathBuf::as_path),
        );
        claimed.extend(
            listed
                .iter()
                .flat_map(|case| case.files())
                .map(PathBuf::as_path),
        );
        let own_files = OwnFiles::new(own_files);
        let mut files =
            cases::files_except(dir, |path| claimed.contains(path) || is_ignored(path))?;
        files.retain(|path| !own_files.has(path));

        let is_mark = |file: &mut PathBuf| {
            file.extension()
                .is_some_and(|end| end.eq_ignore_ascii_case(DebugMark::EXTENSION))
        };
        let marks = Vec::from_iter(files.extract_if(.., is_mark));

        // In a package, the user's own cases are those at its top.
        let is_package = layers.iter().any(Layer::has_cases);
        let may_be_case = |path: &PathBuf| !is_package || path.parent() == Some(root);
        let (candidates, mut others): (Vec<_>, Vec<_>) = files.into_iter().partition(may_be_case);
        let mut paired = cases::pair(if is_package { root } else { dir }, candidates)?;
        if !paired.rest.is_empty() {
            let was_being_moved = store::was_being_moved(root);
            paired.rest.retain(|file| !was_being_moved(file));
            paired.lone_answers.retain(|file| !was_being_moved(file));
        }
        // The answer of a case that is ignored by its name, or by its input's, goes with that case.
        let is_orphan = |answer: &PathBuf| {
            ["", "in"]
                .iter()
                .any(|end| is_ignored(&answer.with_extension(end)))
        };
        paired
            .rest
            .retain(|file| !paired.lone_answers.contains(file) || !is_orphan(file));
        if let Some(answer) = paired
            .lone_answers
            .iter()
            .find(|answer| !is_package && !is_orphan(answer))
        {
            bail!(
                "{} is an expected output with no input: add that, or put ignore = [{:?}] in problem.toml",
                answer.display(),
                text::of_path(answer.strip_prefix(root).unwrap_or(answer))
            );
        }
        others.append(&mut paired.rest);
        let mut cases = paired.cases;
        if is_package {
            cases.extend(listed.iter().copied().cloned());
            cases.sort_by_cached_key(|case| {
                let is_planned = case.plan.is_some();
                (
                    is_planned,
                    (!is_planned).then(|| cases::natural(&case.name)),
                )
            });
        }

        for file in marks {
            let stem = file.with_extension("");
            let name = text::of_path(
                stem.strip_prefix(if is_package { root } else { dir })
                    .unwrap_or(&stem),
            );
            let marked = cases::named(&cases, &name).map(|case| case.name.clone());
            if let Some(case) = cases
                .iter_mut()
                .find(|case| Some(&case.name) == marked.as_ref())
            {
                case.debug_run = Some(DebugMark::read(file)?);
            }
        }
        let others = sort_out(others, &cases, is_package, dir, root)?;
        Ok(Self { cases, others })
    }

    /// Adds what an included problem holds.
    pub fn append(&mut self, mut included: Self) -> Result<()> {
        let own: HashSet<_> = self.cases.iter().map(|case| &case.name).collect();
        if let Some(Case { name, .. }) = included.cases.iter().find(|case| own.contains(&case.name))
        {
            bail!("the problem and the one that it includes both have a case {name}: rename yours");
        }
        self.cases.append(&mut included.cases);
        self.cases.sort_by_key(|case| case.plan.is_some());
        self.others.append(&mut included.others);
        Ok(())
    }

    /// Counts the inputs in `folder` itself that have no answer as halves, and not as cases.
    pub fn set_aside_lone_inputs(&mut self, folder: &Path) {
        let is_lone = |case: &mut Case| {
            case.lacks_answer()
                && !cases::is_scratch(&case.input)
                && case.input.parent() == Some(folder)
        };
        let lone = self.cases.extract_if(.., is_lone);
        self.others
            .extend(lone.map(|case| (case.input, FileKind::HalfCase)));
    }

    /// Drops an `input.txt` without an answer, which is only there to try things out, unless it is all that there is.
    pub fn drop_scratch_inputs(&mut self) {
        let is_scratch = |case: &Case| case.lacks_answer() && cases::is_scratch(&case.input);
        if !self.cases.iter().all(is_scratch) {
            self.cases.retain(|case| !is_scratch(case));
        }
    }

    pub fn files(&self, wanted: FileKind) -> Vec<PathBuf> {
        let of_kind = self.others.iter().filter(|(_, kind)| *kind == wanted);
        of_kind.map(|(path, _)| path.clone()).collect()
    }
}

/// The kind of each of the files in `dir` that belong to none of its `cases`.
fn sort_out(
    files: Vec<PathBuf>,
    cases: &[Case],
    is_package: bool,
    dir: &Path,
    root: &Path,
) -> Result<Vec<(PathBuf, FileKind)>> {
    let mut sorted = Vec::new();
    let mut stems = HashMap::<PathBuf, usize>::new();
    for path in files {
        let kind = kind(&path, &text::of_path(path.strip_prefix(dir)?), root);
        if matches!(kind, FileKind::LeftOver | FileKind::HalfCase) {
            *stems.entry(path.with_extension("")).or_default() += 1;
        }
        sorted.push((path, kind));
    }
    let inputs = || {
        cases
            .iter()
            .filter(|_| !sorted.is_empty())
            .map(|case| &case.input)
    };
    let case_stems: HashSet<_> = inputs().map(|input| input.with_extension("")).collect();
    let test_folders: HashSet<_> = inputs()
        .flat_map(|input| input.parent())
        .filter(|folder| is_package && *folder != root)
        .collect();
    let is_far_from_tests = |path: &Path| {
        let top = path
            .ancestors()
            .skip(1)
            .find(|folder| folder.parent() == Some(root));
        top.is_some_and(|top| !test_folders.iter().any(|folder| folder.starts_with(top)))
    };
    for (path, kind) in &mut sorted {
        let stem = path.with_extension("");
        *kind = match *kind {
            // `1.sol` beside `1.in` and `1.out` is a spare copy.
            FileKind::HalfCase | FileKind::LeftOver if case_stems.contains(&stem) => {
                FileKind::LeftOver
            }
            // A setter keeps inputs in a folder such as `manual`, for a script to make tests of.
            FileKind::HalfCase if is_package && stems[&stem] == 1 && is_far_from_tests(path) => {
                FileKind::LeftOver
            }
            // `2.txt` beside `2.res` is a case, in a layout that the judge does not know.
            FileKind::LeftOver if stems[&stem] > 1 => FileKind::HalfCase,
            FileKind::Ignored
                if path
                    .parent()
                    .is_some_and(|folder| test_folders.contains(folder)) =>
            {
                FileKind::LeftOver
            }
            kind => kind,
        };
    }
    Ok(sorted)
}

/// `name` is the file's path from the problem's folder.
fn kind(path: &Path, name: &str, root: &Path) -> FileKind {
    if formats::is_settings(path) && path.parent() != Some(root) {
        FileKind::UnreadSettings
    } else if path.parent() == Some(root)
        && (formats::is_settings(path) || formats::is_foreign_settings(path))
    {
        FileKind::ForeignSettings
    } else if cases::looks_like_data(name) && !cases::is_scratch(path) && !cases::is_compiled(path)
    {
        if cases::is_named_like_case(name) {
            FileKind::HalfCase
        } else {
            FileKind::LeftOver
        }
    } else if name == "check.py" && text::read(path).is_ok_and(|source| !source.contains("arg")) {
        // A checker reads its arguments. This is more likely a student's own test.
        FileKind::Source
    } else if cases::is_source(name) {
        kind_of_source(path.strip_prefix(root).unwrap_or(path))
    } else if cases::is_archive(name) {
        FileKind::Archive
    } else {
        FileKind::Ignored
    }
}

/// Goes by the first name in `path`, so that `checker/main.cpp` is a checker and `class/check.py` is not.
fn kind_of_source(path: &Path) -> FileKind {
    if cases::is_script_or_header(&text::of_path(path)) {
        return FileKind::Source;
    }
    let first = Path::new(path.iter().next().unwrap_or_default());
    let stem = first.file_stem().unwrap_or_default().to_ascii_lowercase();
    match stem.to_str().unwrap_or_default() {
        "checker" | "check" | "chk" | "spj" | "output_validator" | "output_validators" => {
            FileKind::Checker
        }
        "interactor" => FileKind::Interactor,
        _ => FileKind::Source,
    }
}
