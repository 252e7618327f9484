//! What a file's path says about it: input or expected output, and of which case.
//!
//! The two halves of a case have the same path but for a word such as `in` or
//! `out`. That word may end the name (`1.in`, `1.in.txt`, `1_in.txt`), start it
//! (`input1.txt`), come before a number (`sample_input_1.txt`, `a.in.1`) or
//! name the folder (`in/1.txt`).

use std::ffi::OsStr;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    Expected,
}

/// Each word, its role, and the word that an expected output would have in its place.
const WORDS: [(&str, Role, &str); 9] = [
    ("in", Role::Input, "out"),
    ("input", Role::Input, "output"),
    ("inputs", Role::Input, "outputs"),
    ("out", Role::Expected, "out"),
    ("output", Role::Expected, "output"),
    ("outputs", Role::Expected, "outputs"),
    ("ans", Role::Expected, "ans"),
    ("answer", Role::Expected, "answer"),
    ("expected", Role::Expected, "expected"),
];

#[derive(Debug)]
pub struct CaseFile {
    pub role: Role,
    pub name: String,
    /// The same for both halves of a case.
    pub key: String,
    /// The path that this case's expected output would have.
    pub expected: String,
}

/// Whether a file or folder was left by a system or an editor.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let known = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"];
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || known.contains(&name.as_str())
}

/// Reads a path that is relative to the problem's folder.
pub fn recognise(path: &Path) -> Option<CaseFile> {
    let mut folders: Vec<_> = path.iter().map(OsStr::to_string_lossy).collect();
    let file = folders.pop()?;
    let (file, _) = split_extension(&file, ".gz");
    let (stem, txt) = split_extension(file, ".txt");

    let (mut name, mut key, mut expected) = Default::default();
    let mut folder_role = None;
    let push = |to: &mut String, parts: &[&str]| to.extend(parts.iter().copied());
    for folder in &folders {
        let word = word(folder);
        folder_role = word.map(|(role, _)| role).or(folder_role);
        push(&mut name, &[folder, "/"]);
        push(&mut key, &[word.map_or(folder, |_| "\0"), "/"]);
        push(&mut expected, &[word.map_or(folder, |(_, out)| out), "/"]);
    }

    let is_txt = !txt.is_empty();
    let ending = stem.rfind(|c| c == '.' || is_txt && matches!(c, '_' | '-' | ' '));
    let ending = ending.and_then(|at| Some((at, word(&stem[at + 1..])?)));
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let first = 0..stem.len() - stem.trim_start_matches(is_letter).len();
    let lettered = stem.trim_end_matches(|c: char| !c.is_alphabetic());
    let last = lettered.trim_end_matches(is_letter).len()..lettered.len();
    let mut places = is_txt.then_some(first).into_iter().chain([last]);
    let inside = places.find_map(|place| Some((word(&stem[place.clone()])?, place)));
    let role = if let Some((at, (role, out))) = ending {
        push(&mut name, &[&stem[..at]]);
        push(&mut key, &[&stem[..at]]);
        push(&mut expected, &[&stem[..=at], out, txt]);
        role
    } else if let Some(((role, out), place)) = inside {
        let (before, after) = (&stem[..place.start], &stem[place.end..]);
        push(&mut name, &[stem]);
        push(&mut key, &[before, "\0", after]);
        push(&mut expected, &[before, out, after, txt]);
        role
    } else {
        // In a folder such as out/, Main.class and README.md are no cases.
        let extension = stem.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_data = is_txt || extension == "dat" || !extension.contains(char::is_alphabetic);
        push(&mut name, &[stem]);
        push(&mut key, &[stem]);
        push(&mut expected, &[stem, txt]);
        folder_role.filter(|_| is_data)?
    };
    Some(CaseFile {
        role,
        name,
        key: key.to_lowercase(),
        expected,
    })
}

fn word(text: &str) -> Option<(Role, &'static str)> {
    let found = WORDS
        .iter()
        .find(|(word, ..)| word.eq_ignore_ascii_case(text));
    found.map(|&(_, role, expected)| (role, expected))
}

/// Splits `extension` off the end in any letter case; the second half is empty if it is absent.
pub fn split_extension<'a>(name: &'a str, extension: &str) -> (&'a str, &'a str) {
    name.split_at_checked(name.len().saturating_sub(extension.len()))
        .filter(|(_, end)| end.eq_ignore_ascii_case(extension))
        .unwrap_or((name, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expected_path_of_an_input_pairs_with_it() {
        for (input, name, expected) in [
            ("1.in", "1", "1.out"),
            ("a.b/예제 1.IN.gz", "a.b/예제 1", "a.b/예제 1.out"),
            ("1.in.txt", "1", "1.out.txt"),
            ("1_input.txt", "1", "1_output.txt"),
            ("Input7.TXT", "Input7", "output7.TXT"),
            ("input.txt", "input", "output.txt"),
            ("in/3", "in/3", "out/3"),
            (
                "sample_input_1.txt",
                "sample_input_1",
                "sample_output_1.txt",
            ),
            ("a.in.1", "a.in.1", "a.out.1"),
            ("input/input00.txt", "input/input00", "output/output00.txt"),
        ] {
            let file = recognise(input.as_ref()).unwrap();
            assert_eq!(
                (file.role, &*file.name, &*file.expected),
                (Role::Input, name, expected)
            );
            let other = recognise(expected.as_ref()).unwrap();
            assert_eq!((other.role, other.key), (Role::Expected, file.key));
        }
    }

    #[test]
    fn other_files_are_no_cases() {
        for path in [
            "info.txt",
            "input.py",
            "main.cpp",
            "out/Main.class",
            "1.in:Zone.Identifier",
        ] {
            assert!(recognise(path.as_ref()).is_none(), "{path}");
        }
    }
}
