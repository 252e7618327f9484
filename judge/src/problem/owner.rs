//! Telling from their names and places which cases are another problem's.
//!
//! One folder often holds a whole contest: `a.py`, `b.py`, and the cases of each in `a/` or as `a1.in`.

use super::{formats, sources_in};
use crate::cases;
use stars_base::text;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Words that name a kind of case, or a program that makes cases, and so no problem.
const COMMON_WORDS: &str = "in inp input inputs out output outputs ans answer answers expected io \
    test tests testcase testcases testdata testset tc case cases data sample samples example examples \
    secret hidden public private official pretest pretests subtask subtasks group batch \
    edge corner small medium large big random manual custom extra my stress \
    gen generator brute checker interactor validator validate check \
    입력 출력 예제 예제입력 예제출력 테스트 케이스 테스트케이스 데이터";

/// A name in lower case, split into runs of letters and runs of digits: `A_in2` is `a`, `in` and `2`.
type Words = Vec<String>;

/// The sources of a folder, one of which is being judged.
pub struct Owners<'a> {
    dir: &'a Path,
    /// The stem of the source that is judged.
    own: Words,
    /// The stems of the sources beside it.
    others: Vec<Words>,
    /// Whether the folder has settings, which say that it is one problem.
    has_settings: bool,
    /// The subfolders that were found to be this problem's, so that each is read once.
    own_folders: HashSet<PathBuf>,
}

impl<'a> Owners<'a> {
    /// Without a `source`, the folder's only solution is taken to be the one that is judged.
    pub fn new(dir: &'a Path, source: Option<&Path>) -> Self {
        let mut others: Vec<_> = sources_in(dir)
            .iter()
            .flatten()
            .map(|file| stem(file))
            .collect();
        others.sort();
        others.dedup();
        let solutions: Vec<_> = others.iter().filter(|stem| !is_common(stem)).collect();
        let own = match (source, &solutions[..]) {
            (Some(source), _) => stem(source),
            (None, [only]) => only.to_vec(),
            (None, _) => Words::new(),
        };
        others.retain(|stem| *stem != own);
        Self {
            dir,
            own,
            others,
            has_settings: has_settings(dir),
            own_folders: HashSet::new(),
        }
    }

    /// Whether the cases in `subfolder` may be another problem's.
    fn is_foreign_folder(&self, subfolder: &Path) -> bool {
        let mut name = words(subfolder.file_name().unwrap_or_default());
        if self.others.contains(&name) {
            return true;
        }
        if name == self.own {
            return false;
        }
        // `tests` is this problem's, and so is `a_tests` when `a.py` is judged.
        name.retain(|word| !is_common_word(word));
        if name.is_empty() || name == self.own {
            return false;
        }
        let is_problem = has_settings(subfolder)
            || sources_in(subfolder).is_ok_and(|sources| !sources.is_empty());
        if is_problem || self.others.contains(&name) {
            return true;
        }
        if !is_number(&name[0]) {
            return !self.has_settings;
        }
        // `2` is a subtask, unless the solutions have such names too. Baekjoon's numbers start at 1000.
        let is_subtask = name[0].len() < 4 && name.iter().all(|word| is_number(word));
        !is_subtask
            || self
                .own
                .first()
                .is_some_and(|word| is_number(word) && word.len() < 4)
    }

    /// Whether a case's file is named after another source, as `a1.in` and `input_a.txt` are after `a.py`.
    fn is_foreign_file(&self, file: &Path) -> bool {
        let name = words(file.file_name().unwrap_or_default());
        let common = name.iter().take_while(|word| is_common_word(word)).count();
        let fits = |stem: &Words| (0..=common).any(|start| name[start..].starts_with(stem));
        // `a2.in` fits both `a.py` and `a2.py`, and belongs to the longer name.
        let own_length = if fits(&self.own) { self.own.len() } else { 0 };
        let mut rivals = self.others.iter().filter(|stem| !is_common(stem));
        rivals.any(|stem| fits(stem) && stem.len() > own_length)
    }

    /// Whether `source` solves another problem, and is no other version of the judged one and no tool such as `gen.py`.
    pub fn is_foreign_source(&self, source: &Path) -> bool {
        let stem = stem(source);
        stem != self.own && !is_common(&stem)
    }

    /// Whether the case that has `input` may be another problem's.
    pub fn is_foreign_case(&mut self, input: &Path) -> bool {
        for dir in input.ancestors().skip(1).take_while(|dir| *dir != self.dir) {
            if !self.own_folders.contains(dir) && self.is_foreign_folder(dir) {
                return true;
            }
            self.own_folders.insert(dir.into());
        }
        self.is_foreign_file(input)
    }
}

/// Whether a subfolder with cases is a problem by itself, even in a folder that the user named as one. It is if it has the
/// name of one of the `judged` sources or a number of Baekjoon's, or has a solution in it or beside it.
pub fn is_problems_folder(folder: &Path, judged: &[PathBuf]) -> bool {
    let name = words(folder.file_name().unwrap_or_default());
    let is_subtask = |word: &String| is_common_word(word) || is_number(word) && word.len() < 4;
    let sources = |dir: &Path| sources_in(dir).unwrap_or_default();
    let beside = sources(&folder.with_file_name(""));
    !name.iter().all(is_subtask)
        && (name.iter().all(|word| is_number(word))
            || judged
                .iter()
                .chain(&beside)
                .any(|source| stem(source) == name)
            || sources(folder).iter().any(|source| !is_tool(source)))
}

/// Whether a source's name says that it is no solution, as `gen.py` and `brute.cpp` do.
pub fn is_tool(source: &Path) -> bool {
    is_common(&stem(source))
}

/// Whether a folder's name says which kind of cases it has, as `tests` and `subtask2` do, and not whose.
#[cfg(feature = "program")]
pub fn is_usual_folder(folder: &Path) -> bool {
    let name = words(folder.file_name().unwrap_or_default());
    name.iter().any(|word| is_common_word(word))
        && name
            .iter()
            .all(|word| is_common_word(word) || is_number(word))
}

pub fn has_settings(dir: &Path) -> bool {
    cases::entries(dir)
        .iter()
        .flatten()
        .any(|file| formats::is_settings(file))
}

fn stem(source: &Path) -> Words {
    words(source.file_stem().unwrap_or_default())
}

fn words(name: &OsStr) -> Words {
    let name = text::composed(&text::of_path(name.as_ref())).to_lowercase();
    let characters: Vec<_> = name.chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_ascii_digit());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter)
        .collect()
}

fn is_common_word(word: &str) -> bool {
    COMMON_WORDS.split_whitespace().any(|known| known == word)
}

fn is_common(name: &[String]) -> bool {
    name.iter().all(|word| is_common_word(word))
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}
