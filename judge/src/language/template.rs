//! A command with blanks in it, such as `gcc {file} -o Main`.

use serde::Deserialize;
use std::ffi::OsString;

/// A placeholder in a command, such as `{file}`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blank {
    /// The name of the copy of the source.
    File,
    /// All the sources of a program that is a folder: the others, and then the copy of the main one.
    Files,
    /// The build's folder.
    Dir,
    /// The folder of the original source.
    Beside,
    /// The flag for the standard that is being tried, such as `-std=gnu++17`.
    Standard,
    /// `.exe` on Windows, and nothing elsewhere.
    Exe,
    /// Java's main class.
    Class,
    /// What the language's probe printed.
    Probe,
    /// Each name that the online judge defines, such as `ONLINE_JUDGE`.
    Macro,
    /// Each of the site's flags for the JVM, which size its heap and its stack.
    Heap,
    /// The KB of stack that node may use.
    Stack,
}

const BLANKS: [(&str, Blank); 11] = [
    ("file", Blank::File),
    ("files", Blank::Files),
    ("dir", Blank::Dir),
    ("beside", Blank::Beside),
    ("standard", Blank::Standard),
    ("exe", Blank::Exe),
    ("class", Blank::Class),
    ("probe", Blank::Probe),
    ("macro", Blank::Macro),
    ("heap", Blank::Heap),
    ("stack", Blank::Stack),
];

#[derive(Debug)]
enum WordPart {
    Text(String),
    Blank(Blank),
}

/// A command with blanks. It is split into words before it is filled in, so a path with a space stays one word.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Template {
    words: Vec<Vec<WordPart>>,
}

impl Template {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The command with each blank replaced by its `values`. A word is repeated for each value: `-D{macro}` may give
    /// two words, or none.
    pub fn fill(&self, values: impl Fn(Blank) -> Vec<OsString>) -> Vec<OsString> {
        let mut command = Vec::new();
        for pieces in &self.words {
            let mut words = vec![OsString::new()];
            for piece in pieces {
                let ends = match piece {
                    WordPart::Text(text) => vec![text.into()],
                    WordPart::Blank(blank) => values(*blank),
                };
                words = joined(&words, &ends);
            }
            command.extend(words);
        }
        command
    }
}

/// Every word that is one of `starts` followed by one of `ends`.
fn joined(starts: &[OsString], ends: &[OsString]) -> Vec<OsString> {
    let mut words = Vec::new();
    for start in starts {
        words.extend(ends.iter().map(|end| OsString::from_iter([&**start, end])));
    }
    words
}

impl TryFrom<toml::Value> for Template {
    type Error = String;

    fn try_from(command: toml::Value) -> Result<Self, String> {
        let words: Option<Vec<_>> = match &command {
            toml::Value::String(line) => Some(line.split_whitespace().collect()),
            toml::Value::Array(words) => words.iter().map(toml::Value::as_str).collect(),
            _ => None,
        };
        let words = words.ok_or("a command is a string, or a list of its words")?;
        if words.is_empty() {
            return Err("the command is empty".into());
        }
        let words = words.into_iter().map(pieces).collect::<Result<_, _>>()?;
        Ok(Self { words })
    }
}

/// Splits one word into plain text and blanks.
fn pieces(mut word: &str) -> Result<Vec<WordPart>, String> {
    let mut pieces = Vec::new();
    while let Some((text, rest)) = word.split_once('{') {
        let (name, rest) = rest.split_once('}').ok_or("a { is not closed")?;
        let Some((_, blank)) = BLANKS.iter().find(|(known, _)| *known == name) else {
            let known = BLANKS.map(|(known, _)| format!("{{{known}}}")).join(", ");
            return Err(format!("{{{name}}} is not one of {known}"));
        };
        pieces.extend([WordPart::Text(text.into()), WordPart::Blank(*blank)]);
        word = rest;
    }
    pieces.push(WordPart::Text(word.into()));
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_are_filled_within_words_and_a_typo_is_refused() {
        let parse = |command: &str| Template::try_from(toml::Value::from(command));
        let values = |blank| match blank {
            Blank::Dir => vec!["a b".into()],
            Blank::Standard => vec![],
            _ => vec!["c".into(), "d".into()],
        };
        let template = parse("cc file {standard} {dir}/{file}").unwrap();
        assert_eq!(template.fill(values), ["cc", "file", "a b/c", "a b/d"]);
        for (command, why) in [
            ("cc {flie}", "{flie} is not"),
            ("cc {file", "not closed"),
            (" ", "empty"),
        ] {
            let error = parse(command).unwrap_err();
            assert!(error.contains(why), "{error}");
        }
    }
}
