//! The folders of problems that `STARS_JUDGE_PROBLEMS` lists, such as a clone of testcase.ac's repository.

use std::env;
use std::path::{Component, Path, PathBuf};

const VARIABLE: &str = "STARS_JUDGE_PROBLEMS";

pub fn folders() -> Vec<PathBuf> {
    let list = env::var_os(VARIABLE).unwrap_or_default();
    env::split_paths(&list)
        .filter(|folder| folder != "")
        .collect()
}

/// The first problem called `name`, such as `1654` or `koi/2019/2/high/1`, that is not the folder `except`.
pub fn find(name: &Path, except: &Path) -> Option<PathBuf> {
    if !is_name(name) {
        return None;
    }
    let except = except.canonicalize().ok();
    let candidates = folders().into_iter().flat_map(|folder| {
        let cases = folder.join("testcase");
        let top = if cases.join("boj").is_dir() {
            cases
        } else {
            folder
        };
        // The rest of a clone is testcase.ac's own code, and `boj` itself holds all of Baekjoon's problems.
        let is_all_of_a_site = name.components().count() == 1 && top.ends_with("testcase");
        let direct = (!is_all_of_a_site).then(|| top.join(name));
        direct.into_iter().chain([top.join("boj").join(name)])
    });
    candidates
        .filter(|dir| dir.is_dir())
        .find(|dir| dir.canonicalize().ok() != except)
        // On Windows, this turns each `/` in the name into a `\`.
        .map(|dir| dir.components().collect())
}

fn is_name(name: &Path) -> bool {
    name != ""
        && name
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
}

/// Where a problem called `name` was looked for in vain, to end an error with. It is empty if it was not looked for.
pub fn not_found_suffix(name: &Path) -> String {
    let describe = |folder: &PathBuf| {
        let remark = if folder.is_dir() {
            ""
        } else {
            ", which is no folder"
        };
        format!("{}{remark}", folder.display())
    };
    let folders = Vec::from_iter(folders().iter().map(describe));
    if folders.is_empty()
        || !is_name(name)
        || name.to_string_lossy().ends_with(std::path::is_separator)
    {
        return String::new();
    }
    format!(
        ", and {VARIABLE} has no problem {} (it lists {})",
        name.display(),
        folders.join("; ")
    )
}
