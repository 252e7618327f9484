//! More layouts, which count only where both halves of a case exist.
//!
//! Alone, a file such as `notes.sol` or `01` proves nothing, so it is never an error.

use super::layout::{Key, Role, key, split_extension};
use std::ops::Range;

const INPUTS: &str = "in inp input inputs";
const ANSWERS: &str = "out outp output outputs ans answer answers expect expected sol ok";

/// Tried in order, each on the files that are still unpaired.
pub const PAIRINGS: [Pairing; 6] = [
    // in/1.random_01 and out/1.random_01; in/small_ans.txt; test_in/1.txt
    Pairing {
        place: Place::Folder,
        inputs: INPUTS,
        answers: ANSWERS,
    },
    // t.in.1a and t.out.1a; SUM.INP and SUM.OUT; 1.in and 1.sol; t.in.1 and t.expect.1
    Pairing {
        place: Place::LastWord,
        inputs: INPUTS,
        answers: ANSWERS,
    },
    // input.no_answer and output.no_answer
    Pairing {
        place: Place::FirstWord,
        inputs: INPUTS,
        answers: ANSWERS,
    },
    // 1.dat and 1.ans
    Pairing {
        place: Place::LastWord,
        inputs: "dat",
        answers: ANSWERS,
    },
    // I.1 and O.1
    Pairing {
        place: Place::FirstWord,
        inputs: "i",
        answers: "o",
    },
    // 01 and 01.a
    Pairing {
        place: Place::AnswersExtension,
        inputs: "",
        answers: "a ans out",
    },
];

pub struct Pairing {
    place: Place,
    /// The words that mark each half, between spaces.
    inputs: &'static str,
    answers: &'static str,
}

/// Where the word is. A word is a whole run of letters.
enum Place {
    /// In the name of a folder, whatever the file is called.
    Folder,
    LastWord,
    FirstWord,
    /// The input is a bare name with a digit in it.
    AnswersExtension,
}

/// One half of a case.
pub struct Half {
    pub role: Role,
    pub key: Key,
    pub name: String,
}

impl Pairing {
    /// Reads a path that is relative to the problem's folder, with `/` between its parts.
    pub fn read(&self, path: &str) -> Option<Half> {
        let (path, _) = split_extension(split_extension(path, ".gz").0, ".txt");
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let (role, word) = match self.place {
            Place::Folder => {
                let (role, word) = self.words(folder).pop()?;
                let key = key(&[&path[..word.start], &path[word.end..]]);
                return Some(Half {
                    role,
                    key,
                    name: path.into(),
                });
            }
            Place::LastWord => self.words(file).pop()?,
            Place::FirstWord => self.words(file).into_iter().next()?,
            Place::AnswersExtension => return self.read_bare(folder, file),
        };
        let (before, after) = (&file[..word.start], &file[word.end..]);
        let stem = before.strip_suffix('.').filter(|_| after.is_empty());
        Some(Half {
            role,
            key: key(&[&without_words(folder), before, after]),
            name: [folder, stem.unwrap_or(file)].concat(),
        })
    }

    fn read_bare(&self, folder: &str, file: &str) -> Option<Half> {
        let (stem, role) = match file.split_once('.') {
            Some((stem, extension)) => (stem, self.role(extension)?),
            None => (file, Role::Input),
        };
        stem.contains(|c: char| c.is_ascii_digit()).then(|| Half {
            role,
            key: key(&[folder, stem]),
            name: [folder, stem].concat(),
        })
    }

    fn role(&self, word: &str) -> Option<Role> {
        let is_in = |list: &str| {
            list.split_whitespace()
                .any(|known| known.eq_ignore_ascii_case(word))
        };
        is_in(self.inputs)
            .then_some(Role::Input)
            .or(is_in(self.answers).then_some(Role::Expected))
    }

    /// The words in `text` that mark a half, and where they are.
    fn words(&self, text: &str) -> Vec<(Role, Range<usize>)> {
        let (mut words, mut start) = (Vec::new(), 0);
        for run in text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic())
        {
            let place = start..start + run.len();
            start = place.end;
            words.extend(self.role(&text[place.clone()]).map(|role| (role, place)));
        }
        words
    }
}

/// So that `in/1.in` pairs with `out/1.sol`.
fn without_words(folder: &str) -> String {
    let mut rest = folder.to_owned();
    for (_, word) in PAIRINGS[0].words(folder).into_iter().rev() {
        rest.replace_range(word, "*");
    }
    rest
}

/// Whether any word in `path` is one that marks half of a case.
pub fn has_word(path: &str) -> bool {
    !PAIRINGS[0].words(path).is_empty()
}
