//! What a file's path says about it: input or answer, and of which case.
//!
//! The two files of a case have the same path but for a word such as `in` or `out`. Every
//! path here is relative to the problem's folder, with `/` between its parts.

use Layout::*;
use stars_base::text::composed;

/// Which of a case's two files a path is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Input,
    Answer,
}

/// A way to name case files: the words for each side, and where a word may stand.
pub struct Convention {
    inputs: &'static [&'static str],
    answers: &'static [&'static str],
    /// Tried in order. Two files may pair although they follow different ones.
    layouts: &'static [Layout],
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// `1.in`, `1.in.txt`
    Extension,
    /// `1_input.txt`
    Suffix,
    /// `input1.txt`
    Prefix,
    /// `sample_input_1.txt`, `a.in.1`
    BeforeNumber,
    /// `in/1.txt`, where the file's own name looks like data
    FolderName,
    /// `test_in/1.random_01`, whatever the file is called
    WordInFolder,
    /// `t.in.1a`, `SUM.INP`
    LastWord,
    /// `input.no_answer`, `I.1`
    FirstWord,
    /// `01` beside `01.a`
    BareInput,
    /// `예제입력1.txt`, `입력/1.txt`: Korean does not set its words apart.
    Anywhere,
}

/// The usual names. Such a file belongs to a case even if its other side is missing.
pub const USUAL: Convention = Convention {
    inputs: &["in", "input", "inputs"],
    answers: &["out", "output", "outputs", "ans", "answer", "expected"],
    layouts: &[Extension, Suffix, Prefix, BeforeNumber, FolderName],
};

/// Rarer names, which count only where both sides exist: alone, `notes.sol` or `01` proves nothing.
pub const RARE: [Convention; 7] = [
    Convention::new(INPUTS, ANSWERS, &[WordInFolder]),
    Convention::new(INPUTS, ANSWERS, &[LastWord]),
    Convention::new(INPUTS, ANSWERS, &[FirstWord]),
    Convention::new(&["dat"], ANSWERS, &[LastWord]),
    Convention::new(&["i"], &["o"], &[FirstWord]),
    Convention::new(&[], &["a", "ans", "out"], &[BareInput]),
    KOREAN,
];

const KOREAN: Convention = Convention::new(&["입력"], &["출력", "정답"], &[Anywhere]);

const INPUTS: &[&str] = &["in", "inp", "input", "inputs"];
const ANSWERS: &[&str] = &[
    "out", "outp", "output", "outputs", "ans", "answer", "answers", "expect", "expected", "sol",
    "ok",
];
const ALL_WORDS: Convention = Convention::new(INPUTS, ANSWERS, &[]);

/// A path that is one side of a case.
#[derive(Debug)]
pub struct Half {
    pub side: Side,
    /// The path in lower case, in pieces and without its words. Both sides have the same key.
    pub key: Vec<Box<str>>,
    /// The case's name.
    pub name: String,
}

impl Half {
    fn new(side: Side, key: &[&str], name: [&str; 2]) -> Self {
        Self {
            side,
            key: key
                .iter()
                .map(|piece| piece.to_lowercase().into())
                .collect(),
            name: name.concat(),
        }
    }
}

/// `in/1.txt.gz` has the folder `in/`, the stem `1` and the ending `.txt`.
struct PathParts<'a> {
    folder: &'a str,
    stem: &'a str,
    txt: &'a str,
}

impl<'a> PathParts<'a> {
    fn new(path: &'a str) -> Self {
        let (unpacked, _) = split_extension(path, ".gz");
        let (path, txt) = split_extension(unpacked, ".txt");
        let (folder, stem) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        Self { folder, stem, txt }
    }

    /// In a folder such as `out`, `Main.class` and `README.md` are no cases.
    fn looks_like_data(&self) -> bool {
        let (_, extension) = self.stem.rsplit_once('.').unwrap_or_default();
        !self.txt.is_empty() || extension == "dat" || !extension.contains(char::is_alphabetic)
    }
}

/// A whole run of letters that names a side, and the text round it.
#[derive(Clone, Copy)]
struct Word<'a> {
    side: Side,
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

impl Convention {
    const fn new(
        inputs: &'static [&'static str],
        answers: &'static [&'static str],
        layouts: &'static [Layout],
    ) -> Self {
        Self {
            inputs,
            answers,
            layouts,
        }
    }

    /// What `path` is under this convention, if anything.
    pub fn read(&self, path: &str) -> Option<Half> {
        let file = PathParts::new(path);
        let mut layouts = self.layouts.iter();
        layouts.find_map(|&layout| self.read_as(layout, &file))
    }

    fn read_as(&self, layout: Layout, file: &PathParts) -> Option<Half> {
        let PathParts { folder, stem, .. } = *file;
        match layout {
            FolderName => {
                let side = folder.rsplit('/').find_map(|name| self.side(name))?;
                let half = Half::new(side, &[&self.folder_key(folder), stem], [folder, stem]);
                file.looks_like_data().then_some(half)
            }
            WordInFolder => {
                let word = self.words(folder).pop()?;
                let key = [word.before, word.after, stem];
                Some(Half::new(word.side, &key, [folder, stem]))
            }
            BareInput => {
                let (stem, side) = match stem.split_once('.') {
                    Some((stem, extension)) => (stem, self.side(extension)?),
                    None => (stem, Side::Input),
                };
                let has_digit = stem.contains(|c: char| c.is_ascii_digit());
                has_digit.then(|| Half::new(side, &[folder, stem], [folder, stem]))
            }
            Anywhere => {
                let name = composed(&[folder, stem].concat());
                let words = || self.inputs.iter().chain(self.answers);
                let last = words().max_by_key(|word| name.rfind(**word))?;
                let side = self.side(last).filter(|_| name.contains(last))?;
                let key = words().fold(name.clone(), |key, word| key.replace(word, "\0"));
                Some(Half::new(side, &[&key], [folder, stem]))
            }
            _ => {
                let word = self.word_in_name(layout, file)?;
                let folder_key = self.folder_key(folder);
                // The case of `1.in` or `1_input.txt` is `1`, but that of `input1.txt` is `input1`.
                if word.after.is_empty() && (layout == Suffix || word.before.ends_with('.')) {
                    let name = &word.before[..word.before.len() - 1];
                    return Some(Half::new(word.side, &[&folder_key, name], [folder, name]));
                }
                let key = [&folder_key, word.before, word.after];
                Some(Half::new(word.side, &key, [folder, stem]))
            }
        }
    }

    /// The word in a file's own name that stands where `layout` wants it.
    fn word_in_name<'a>(&self, layout: Layout, file: &PathParts<'a>) -> Option<Word<'a>> {
        let words = self.words(file.stem);
        let word = *match layout {
            Prefix | FirstWord => words.first()?,
            _ => words.last()?,
        };
        let is_txt = !file.txt.is_empty();
        let fits = match layout {
            Extension => word.after.is_empty() && word.before.ends_with('.'),
            Suffix => is_txt && word.after.is_empty() && word.before.ends_with(['_', '-', ' ']),
            Prefix => is_txt && word.before.is_empty(),
            BeforeNumber => !word.after.contains(char::is_alphabetic),
            LastWord | FirstWord => true,
            FolderName | WordInFolder | BareInput | Anywhere => false,
        };
        fits.then_some(word)
    }

    /// A folder's path with a NUL in place of each word, so that `in/1.in` pairs with `out/1.out`.
    fn folder_key(&self, folder: &str) -> String {
        // The usual convention takes only a folder whose whole name is a word.
        let (words, pieces): (_, Vec<_>) = if self.layouts.contains(&FolderName) {
            (self, folder.split_inclusive('/').collect())
        } else {
            (&ALL_WORDS, runs(folder).collect())
        };
        let blanked = |piece| match words.side(str::trim_end_matches(piece, '/')) {
            Some(_) => "\0",
            None => piece,
        };
        pieces.into_iter().map(blanked).collect()
    }

    fn side(&self, word: &str) -> Option<Side> {
        let is_in = |list: &[&str]| list.iter().any(|known| known.eq_ignore_ascii_case(word));
        if is_in(self.inputs) {
            Some(Side::Input)
        } else {
            is_in(self.answers).then_some(Side::Answer)
        }
    }

    fn words<'a>(&self, text: &'a str) -> Vec<Word<'a>> {
        let mut words = Vec::new();
        let mut start = 0;
        for run in runs(text) {
            if let Some(side) = self.side(run) {
                words.push(Word {
                    side,
                    before: &text[..start],
                    text: run,
                    after: &text[start + run.len()..],
                });
            }
            start += run.len();
        }
        words
    }
}

/// `t.in.1a` is the runs `t`, `.`, `in`, `.1` and `a`.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let runs = bytes.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    // A run never ends inside a character.
    runs.filter_map(|run| str::from_utf8(run).ok())
}

/// The path that the answer would have, for an input with a usual name.
pub fn answer_path(input: &str) -> String {
    let answer_word = |word: &str| {
        let word = word.to_lowercase();
        word.strip_prefix("in")
            .map_or(word.clone(), |rest| format!("out{rest}"))
    };
    let file = PathParts::new(input);
    let mut path = String::new();
    for folder in file.folder.split_terminator('/') {
        match USUAL.side(folder) {
            Some(_) => path += &answer_word(folder),
            None => path += folder,
        }
        path.push('/');
    }
    let mut layouts = USUAL.layouts.iter();
    match layouts.find_map(|&layout| USUAL.word_in_name(layout, &file)) {
        Some(word) => path += &[word.before, &answer_word(word.text), word.after].concat(),
        None => path += file.stem,
    }
    path + file.txt
}

/// Whether any word in `path` is one that names a side of a case.
pub fn has_word(path: &str) -> bool {
    !ALL_WORDS.words(path).is_empty() || KOREAN.read(path).is_some()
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
            let file = USUAL.read(input).unwrap();
            assert_eq!((file.side, &*file.name), (Side::Input, name));
            assert_eq!(answer_path(input), expected);
            let other = USUAL.read(expected).unwrap();
            assert_eq!((other.side, other.key), (Side::Answer, file.key));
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
            assert!(USUAL.read(path).is_none(), "{path}");
        }
    }
}
