//! The literals in a validator's source. What it checks by hand, such as a word's letters or a sum, it compares with those.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hints {
    pub numbers: BTreeSet<i64>,
    /// Its character literals, with the ranges that they start and end filled in.
    pub letters: String,
    /// The words that it compares with.
    pub words: Vec<String>,
}

impl Hints {
    pub fn of(source: &str) -> Self {
        let digits = source.replace('\'', "");
        let numbers = digits
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse)
            .collect();

        let quoted = source
            .as_bytes()
            .windows(3)
            .filter(|three| three[0] == b'\'' && three[2] == b'\'');
        let mut letters = BTreeSet::from_iter(
            quoted
                .map(|three| char::from(three[1]))
                .filter(char::is_ascii_graphic),
        );
        for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9'), ('1', '9')] {
            if letters.contains(&first) && letters.contains(&last) {
                letters.extend(first..=last);
            }
        }

        let compared = ["== \"", "!= \""]
            .into_iter()
            .flat_map(|start| source.split(start).skip(1));
        let words = compared.filter_map(|rest| Some(rest.split_once('"')?.0));
        let is_plain = |word: &&str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_graphic() && c != '\\')
        };
        Self {
            numbers,
            letters: letters.into_iter().collect(),
            words: BTreeSet::from_iter(words.filter(is_plain))
                .into_iter()
                .map(Into::into)
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_literals_are_found() {
        let hints = super::Hints::of(
            r#"ensuref(sum <= 200'000 && (c == '#' || '1' <= c && c <= '9') && op == "push", "bad op");"#,
        );
        assert!(hints.numbers.contains(&200_000));
        assert_eq!(
            (&*hints.letters, hints.words),
            ("#123456789", vec!["push".into()])
        );
    }
}
