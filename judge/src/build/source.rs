//! A source file as the online judge would receive it from its web form.

use crate::language::{Language, java};
use crate::text;
use anyhow::Result;
use std::path::{self, Path, PathBuf};

const MAX_SUBMISSION: usize = 512 * 1024;

/// Spaces that web pages put in code, and that compilers reject.
const WEB_SPACES: [(char, &str); 3] = [
    ('\u{a0}', "a no-break space"),
    ('\u{200b}', "a zero-width space"),
    ('\u{3000}', "a full-width space"),
];

pub struct Source {
    pub language: &'static Language,
    /// UTF-8 with LF line ends.
    pub text: String,
    /// The name of the copy that is compiled. The user's own name never reaches a compiler.
    pub file_name: String,
    pub main_class: String,
    /// The folder of the original.
    pub beside: PathBuf,
    pub notes: Vec<String>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let mut text = text::read(path)?;
        let language = Language::of(path)?;
        let (mut stem, mut main_class) = ("Main".to_owned(), "Main".to_owned());
        match language.name {
            "Java" => {
                java::Names {
                    file_stem: stem,
                    main_class,
                } = java::names(&text)
            }
            "Python" => text = without_coding_line(&text),
            _ => {}
        }
        let mut notes = Vec::new();
        if stem != "Main" || main_class != "Main" {
            notes.push(format!(
                "the online judge insists on a class named Main, with no package line \
                 and no other public class; this program starts in {main_class}"
            ));
        }
        if text.len() > MAX_SUBMISSION {
            notes.push("the online judge refuses a source over 512 KB".into());
        }
        Ok(Self {
            language,
            text,
            file_name: format!("{stem}.{}", language.extensions[0]),
            main_class,
            beside: path::absolute(path)?.parent().unwrap_or(path).into(),
            notes,
        })
    }

    /// Names a space from a web page on a line that the compiler's `message` points at.
    pub fn blame_web_space(&self, message: &str) -> Option<String> {
        self.text.lines().zip(1..).find_map(|(line, number)| {
            let (space, name) = WEB_SPACES.iter().find(|(space, _)| line.contains(*space))?;
            let marks = [
                format!(":{number}:"),
                format!(":{number}\n"),
                format!("line {number}\n"),
            ];
            marks.iter().any(|mark| message.contains(mark)).then(|| {
                format!(
                    "line {number} has {name} (U+{:04X}), as code pasted from a web page \
                     often does: replace each one with a plain space",
                    *space as u32
                )
            })
        })
    }
}

/// Blanks a comment such as `# coding: cp949`, since the text is UTF-8 by now.
fn without_coding_line(text: &str) -> String {
    let is_coding = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(at, line)| {
            if at < 2 && is_coding(line) {
                "\n"
            } else {
                line
            }
        })
        .collect()
}
