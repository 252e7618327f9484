//! A command with blanks in it, such as `gcc {file} -o Main`.

use serde::Deserialize;
use std::ffi::{OsStr, OsString};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blank {
    /// The name of the copy of the source.
    File,
    /// The build's folder.
    Dir,
    /// The folder of the original source.
    Beside,
    Standard,
    /// Java's main class.
    Class,
    /// What the language's probe printed.
    Probe,
}

const BLANKS: [(&str, Blank); 6] = [
    ("file", Blank::File),
    ("dir", Blank::Dir),
    ("beside", Blank::Beside),
    ("standard", Blank::Standard),
    ("class", Blank::Class),
    ("probe", Blank::Probe),
];

#[derive(Debug)]
enum Piece {
    Text(String),
    Blank(Blank),
}

/// It is split into words before it is filled in, so a path with a space stays one word.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Template {
    words: Vec<Vec<Piece>>,
}

impl Template {
    pub fn fill<'a>(&'a self, value: impl Fn(Blank) -> &'a OsStr) -> Vec<OsString> {
        let text = |piece: &'a Piece| match piece {
            Piece::Text(text) => text.as_ref(),
            Piece::Blank(blank) => value(*blank),
        };
        let words = self.words.iter();
        words.map(|word| word.iter().map(text).collect()).collect()
    }
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(command: String) -> Result<Self, String> {
        let words: Vec<_> = command
            .split_whitespace()
            .map(pieces)
            .collect::<Result<_, _>>()?;
        if words.is_empty() {
            return Err("the command is empty".into());
        }
        Ok(Self { words })
    }
}

fn pieces(mut word: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    while let Some((text, rest)) = word.split_once('{') {
        let (name, rest) = rest.split_once('}').ok_or("a { is not closed")?;
        let Some((_, blank)) = BLANKS.iter().find(|(known, _)| *known == name) else {
            let known = BLANKS.map(|(known, _)| format!("{{{known}}}")).join(", ");
            return Err(format!("{{{name}}} is not one of {known}"));
        };
        pieces.extend([Piece::Text(text.into()), Piece::Blank(*blank)]);
        word = rest;
    }
    pieces.push(Piece::Text(word.into()));
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_are_filled_within_words_and_a_typo_is_refused() {
        let template = Template::try_from("cc file {dir}/{file}".to_owned()).unwrap();
        let value = |blank| OsStr::new(if blank == Blank::Dir { "a b" } else { "c" });
        assert_eq!(template.fill(value), ["cc", "file", "a b/c"]);
        for (command, why) in [
            ("cc {flie}", "{flie} is not"),
            ("cc {file", "not closed"),
            (" ", "empty"),
        ] {
            let error = Template::try_from(command.to_owned()).unwrap_err();
            assert!(error.contains(why), "{error}");
        }
    }
}
