//! What a file's name says: whose it is, by the pattern of `--files`, and for which problem.

use super::export::is_zip;
use stars_base::text::composed;
use std::ops::Range;
use std::str::FromStr;

/// A pattern such as `{student}_*/{file}`.
#[derive(Clone, Debug)]
pub struct FilesPattern(Vec<PatternPart>);

#[derive(Clone, Debug, PartialEq)]
enum PatternPart {
    Letter(char),
    Student,
    File,
    Anything,
}

/// What the pattern finds in a path.
#[derive(Debug, Default, PartialEq)]
pub struct Ownership {
    pub student: String,
    pub file: String,
    /// The folder that `file` lies in, and any number that follows the student's name. Two people of one name differ in these.
    pub marks: [Option<String>; 2],
}

impl FromStr for FilesPattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = composed(text).replace('\\', "/");
        let mut rest = text.trim_start_matches("./");
        let mut parts = Vec::new();
        while let Some(letter) = rest.chars().next() {
            let blanks = [
                ("{student}", PatternPart::Student),
                ("{file}", PatternPart::File),
                ("*", PatternPart::Anything),
            ];
            let blank = blanks.into_iter().find(|(name, _)| rest.starts_with(name));
            let (length, part) = blank.map_or(
                (letter.len_utf8(), PatternPart::Letter(letter)),
                |(name, part)| (name.len(), part),
            );
            parts.push(part);
            rest = &rest[length..];
        }
        let count = |wanted| parts.iter().filter(|part| **part == wanted).count();
        if count(PatternPart::Student) != 1
            || count(PatternPart::File) != 1
            || count(PatternPart::Letter('{')) > 0
        {
            return Err("it needs {student} and {file} once each, and may have * and plain text");
        }
        Ok(Self(parts))
    }
}

impl FilesPattern {
    /// A zip on the way to the file counts as a folder without its `.zip`.
    pub fn read(&self, path: &str) -> Option<Ownership> {
        let (folders, name) = path
            .rsplit_once('/')
            .map_or((None, path), |(folders, name)| (Some(folders), name));
        let folders = folders.into_iter().flat_map(|folders| folders.split('/'));
        let plain = folders.map(|folder| {
            if is_zip(folder) {
                &folder[..folder.len() - 4]
            } else {
                folder
            }
        });
        let path = composed(&Vec::from_iter(plain.chain([name])).join("/"));
        let texts = split(&self.0, &path)?;
        let at = |wanted| self.0.iter().position(|part| *part == wanted);
        let (student, file) = (at(PatternPart::Student)?, at(PatternPart::File)?);
        let next_blank = (student..self.0.len()).find(|&at| self.0[at] == PatternPart::Anything);
        let number = next_blank
            .map(|at| texts[at])
            .filter(|text| text.parse::<u64>().is_ok());
        let before = texts[..file].concat();
        Some(Ownership {
            student: texts[student].trim().into(),
            file: texts[file].into(),
            marks: [
                before
                    .rsplit_once('/')
                    .filter(|_| student < file)
                    .map(|(folder, _)| folder.into()),
                number.map(String::from),
            ],
        })
    }
}

/// The text of each of `parts` in `path`. Each blank takes as little as it can, and only `{file}` takes a `/`.
fn split<'a>(parts: &[PatternPart], path: &'a str) -> Option<Vec<&'a str>> {
    let Some((part, others)) = parts.split_first() else {
        return path.is_empty().then(Vec::new);
    };
    let ends = path.char_indices().map(|(at, _)| at).chain([path.len()]);
    let fits = |text: &&str| match part {
        PatternPart::Letter(letter) => text.chars().eq([*letter]),
        PatternPart::Student => !text.trim().is_empty() && !text.contains('/'),
        PatternPart::File => !text.is_empty(),
        PatternPart::Anything => !text.contains('/'),
    };
    ends.map(|end| &path[..end])
        .filter(fits)
        .find_map(|text| Some([vec![text], split(others, &path[text.len()..])?].concat()))
}

/// The numbers of those `problems` whose names `file` contains, in any letter case. Its own name counts first, and then those of
/// its folders.
pub fn problems_of(file: &str, problems: &[String]) -> Vec<usize> {
    let file = file.to_lowercase();
    let (folders, name) = file.rsplit_once('/').unwrap_or(("", &file));
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let names = Vec::from_iter(
        problems
            .iter()
            .map(|problem| composed(problem).to_lowercase()),
    );
    let found_in = |text: &str| {
        let places = |number: usize| {
            text.match_indices(&names[number])
                .map(|(at, name)| at..at + name.len())
                .filter(|place| stands_apart(text, place.clone()))
        };
        // `sum2.py` names `sum2`, and not `sum` as well.
        let is_inside_another = |place: &Range<usize>| {
            (0..names.len()).flat_map(places).any(|other| {
                other != *place && other.start <= place.start && place.end <= other.end
            })
        };
        Vec::from_iter(
            (0..names.len())
                .filter(|&number| places(number).any(|place| !is_inside_another(&place))),
        )
    };
    [stem]
        .into_iter()
        .chain(folders.rsplit('/'))
        .map(found_in)
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

/// False for a part of a longer number, as `1000` in `10001`, and for one or two letters of a word, as `a` in `main`.
fn stands_apart(text: &str, place: Range<usize>) -> bool {
    let name = &text[place.clone()];
    let edges = [
        (text[..place.start].chars().next_back(), name.chars().next()),
        (text[place.end..].chars().next(), name.chars().next_back()),
    ];
    let is_short_word = name.len() <= 2 && name.chars().all(|c| c.is_ascii_alphabetic());
    let goes_on = |(outer, inner): (char, char)| {
        outer.is_ascii_digit() && inner.is_ascii_digit()
            || is_short_word && outer.is_ascii_alphabetic()
    };
    !edges
        .into_iter()
        .filter_map(|(outer, inner)| outer.zip(inner))
        .any(goes_on)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_patterns_of_the_manual_find_the_student_and_the_file() {
        for (pattern, path, found) in [
            (
                "{student}/{file}",
                "kim.zip/src/sum.py",
                Some(("kim", "src/sum.py")),
            ),
            ("{student}/{file}", "sum.py", None),
            (
                "{student}_*_assignsubmission_file*/{file}",
                "Kim Min_71_assignsubmission_file_/sum.py",
                Some(("Kim Min", "sum.py")),
            ),
            (
                "{student}_*_*_{file}",
                "kim_12_345_my_sum-1.py",
                Some(("kim", "my_sum-1.py")),
            ),
            (
                "{student}_*_*_{file}",
                "kim_LATE_12_345_hw.ZIP/sum.py",
                Some(("kim", "345_hw/sum.py")),
            ),
            (
                "hw1-{student}/{file}",
                "hw1-kim-min/sum.py",
                Some(("kim-min", "sum.py")),
            ),
            ("{file}_{student}.*", "sum_kim.py", Some(("kim", "sum"))),
        ] {
            let read = pattern.parse::<FilesPattern>().unwrap().read(path);
            assert_eq!(
                read.as_ref().map(|read| (&*read.student, &*read.file)),
                found,
                "{path}"
            );
        }
        for wrong in [
            "{student}",
            "{student}/{file}/{file}",
            "{student}/{id}/{file}",
        ] {
            assert!(wrong.parse::<FilesPattern>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_file_belongs_to_the_problems_that_it_names() {
        let problems = ["sum", "sum2", "C", "1000", "별"].map(String::from);
        for (file, wanted) in [
            ("MySum (1).PY", &[0][..]),
            ("sum2.c", &[1]),
            ("sum_and_1000.py", &[0, 3]),
            ("boj10001.cpp", &[]),
            ("calc.c", &[]),
            ("hw_c.py", &[2]),
            ("sum/src/Main.java", &[0]),
            ("sum/별찍기.py", &[4]),
        ] {
            assert_eq!(problems_of(file, &problems), wanted, "{file}");
        }
    }
}
