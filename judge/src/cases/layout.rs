//! What a file's path says about it: input or expected output, and of which case.
//!
//! The two halves of a case have the same path but for a word such as `in` or `out`.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// Where in a file's name its word may stand, in the order in which the places are tried.
/// A file with no word of its own takes that of its folder, as `in/1.txt` does.
const LAYOUTS: [Layout; 4] = [
    // 1.in, 1.in.txt
    Layout {
        place: |file| file.after_last(&['.']),
        needs_txt: false,
        is_suffix: true,
    },
    // 1_input.txt
    Layout {
        place: |file| file.after_last(&['_', '-', ' ']),
        needs_txt: true,
        is_suffix: true,
    },
    // input1.txt
    Layout {
        place: |file| Some(file.first_letters()),
        needs_txt: true,
        is_suffix: false,
    },
    // sample_input_1.txt, a.in.1
    Layout {
        place: |file| Some(file.last_letters()),
        needs_txt: false,
        is_suffix: false,
    },
];

struct Layout {
    place: fn(&FileName) -> Option<Range<usize>>,
    needs_txt: bool,
    /// A suffix, with the mark before it, is no part of the case's name.
    is_suffix: bool,
}

#[derive(Debug)]
pub struct CaseFile {
    pub role: Role,
    pub name: String,
    pub key: Key,
    /// The path that this case's expected output would have.
    pub expected: String,
}

/// A path in lower case, in pieces and without its words: the same for both halves of a case.
pub type Key = Vec<Box<str>>;

pub fn key(pieces: &[&str]) -> Key {
    pieces
        .iter()
        .map(|piece| piece.to_lowercase().into())
        .collect()
}

/// A file's name without `.gz`.
struct FileName<'a> {
    stem: &'a str,
    /// `.txt` as it was typed, or nothing.
    txt: &'a str,
}

/// Reads a path that is relative to the problem's folder, with `/` between its parts.
pub fn recognise(path: &str) -> Option<CaseFile> {
    let mut folders: Vec<_> = path.split('/').collect();
    let name = folders.pop()?;
    let file = FileName::new(name);
    let by_name = LAYOUTS.iter().find_map(|layout| layout.read(&file));
    let found = by_name.or_else(|| {
        let (role, _) = folders.iter().rev().find_map(|folder| word(folder))?;
        file.is_data().then(|| file.plain(role))
    })?;
    let (mut named, mut wanted, mut keyed) = (Vec::new(), Vec::new(), Vec::new());
    for folder in folders {
        let out = word(folder).map(|(_, out)| out);
        named.push(folder);
        wanted.push(out.unwrap_or(folder));
        keyed.push(if out.is_some() { "" } else { folder });
    }
    named.push(&found.name);
    wanted.push(&found.expected);
    // It tells `in/1` from `1`.
    keyed.push("");
    Some(CaseFile {
        role: found.role,
        name: named.join("/"),
        expected: wanted.join("/"),
        key: [key(&[&keyed.join("/")]), found.key].concat(),
    })
}

impl Layout {
    fn read(&self, file: &FileName) -> Option<CaseFile> {
        if self.needs_txt && file.txt.is_empty() {
            return None;
        }
        let place = (self.place)(file)?;
        let (role, out) = word(&file.stem[place.clone()])?;
        let (before, after) = (&file.stem[..place.start], &file.stem[place.end..]);
        let (name, key) = if self.is_suffix {
            let name = &before[..before.len() - 1];
            (name, key(&[name]))
        } else {
            (file.stem, key(&[before, after]))
        };
        Some(CaseFile {
            role,
            name: name.into(),
            key,
            expected: [before, out, after, file.txt].concat(),
        })
    }
}

impl<'a> FileName<'a> {
    fn new(name: &'a str) -> Self {
        let (unpacked, _) = split_extension(name, ".gz");
        let (stem, txt) = split_extension(unpacked, ".txt");
        Self { stem, txt }
    }

    fn after_last(&self, marks: &[char]) -> Option<Range<usize>> {
        Some(self.stem.rfind(marks)? + 1..self.stem.len())
    }

    fn first_letters(&self) -> Range<usize> {
        0..self
            .stem
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count()
    }

    fn last_letters(&self) -> Range<usize> {
        let lettered = self.stem.trim_end_matches(|c: char| !c.is_alphabetic());
        let letters = lettered.bytes().rev().take_while(u8::is_ascii_alphabetic);
        lettered.len() - letters.count()..lettered.len()
    }

    /// In a folder such as out/, Main.class and README.md are no cases.
    fn is_data(&self) -> bool {
        let (_, extension) = self.stem.rsplit_once('.').unwrap_or_default();
        !self.txt.is_empty() || extension == "dat" || !extension.contains(char::is_alphabetic)
    }

    /// As a file with no word in its name.
    fn plain(&self, role: Role) -> CaseFile {
        CaseFile {
            role,
            name: self.stem.into(),
            key: key(&[self.stem]),
            expected: [self.stem, self.txt].concat(),
        }
    }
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
            let file = recognise(input).unwrap();
            assert_eq!(
                (file.role, &*file.name, &*file.expected),
                (Role::Input, name, expected)
            );
            let other = recognise(expected).unwrap();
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
            assert!(recognise(path).is_none(), "{path}");
        }
    }
}
