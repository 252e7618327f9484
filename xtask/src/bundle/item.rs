//! Cutting tokens into items: attributes, a visibility, and the rest.

use super::file::{Token, text_at};
use std::ops::Range;

/// Keywords of items that end at a block or a `;`, and of those that only a `;` ends.
const WITH_BLOCK: [&str; 9] = [
    "fn",
    "struct",
    "enum",
    "union",
    "trait",
    "impl",
    "mod",
    "macro_rules",
    "extern",
];
const WITHOUT_BLOCK: [&str; 4] = ["use", "const", "static", "type"];

pub struct Attribute<'a> {
    pub range: Range<usize>,
    /// What is between the brackets.
    pub content: &'a [Token],
}

impl<'a> Attribute<'a> {
    /// Takes the attributes that start with `opening` off the front of `tokens`.
    pub fn take(tokens: &mut &'a [Token], opening: &[&str]) -> Vec<Self> {
        let mut found = Vec::new();
        while tokens
            .iter()
            .map(|token| &token.text)
            .take(opening.len())
            .eq(opening)
        {
            let brackets = &tokens[opening.len() - 1];
            found.push(Self {
                range: tokens[0].range.start..brackets.range.end,
                content: &brackets.inner,
            });
            *tokens = &tokens[opening.len()..];
        }
        found
    }

    pub fn name(&self) -> &str {
        text_at(self.content, 0)
    }

    pub fn arguments(&self) -> &[Token] {
        self.content.get(1).map_or(&[], |group| &group.inner)
    }

    pub fn is_compiled_out(&self) -> bool {
        self.name() == "test" || self.name() == "cfg" && holds(self.arguments()) == Some(false)
    }
}

/// The value of a `cfg` predicate in a submission; `None` if it depends on more than that.
fn holds(predicate: &[Token]) -> Option<bool> {
    let arguments = predicate.get(1).map_or(&[][..], |group| &group.inner);
    let parts = arguments
        .split(|token| token.text == ",")
        .filter(|part| !part.is_empty());
    let values: Vec<_> = parts.map(holds).collect();
    let decided_by = |value: bool| match values.contains(&Some(value)) {
        true => Some(value),
        false => (!values.contains(&None)).then_some(!value),
    };
    match text_at(predicate, 0) {
        "test" | "doc" | "doctest" | "feature" => Some(false),
        "not" => decided_by(true).map(|value| !value),
        "any" => decided_by(true),
        "all" => decided_by(false),
        _ => None,
    }
}

pub struct Item<'a> {
    pub attributes: Vec<Attribute<'a>>,
    /// `pub` and any restriction.
    pub visibility: &'a [Token],
    /// From the keyword, or from the path of a macro call, to the end.
    pub body: &'a [Token],
    /// Everything.
    pub tokens: &'a [Token],
}

impl<'a> Item<'a> {
    /// The item that `tokens` start with. It has at least one token if they do.
    pub fn first(tokens: &'a [Token]) -> Self {
        let mut rest = tokens;
        let attributes = Attribute::take(&mut rest, &["#", "["]);
        let (visibility, mut rest) = rest.split_at(match (text_at(rest, 0), text_at(rest, 1)) {
            ("pub", "(") => 2,
            ("pub", _) => 1,
            _ => 0,
        });
        loop {
            rest = match (text_at(rest, 0), text_at(rest, 1)) {
                ("unsafe" | "async", _) | ("const", "fn" | "unsafe" | "async" | "extern") => {
                    &rest[1..]
                }
                ("extern", "fn") => &rest[1..],
                ("extern", _) if text_at(rest, 2) == "fn" => &rest[2..],
                _ => break,
            };
        }
        let has_block = !WITHOUT_BLOCK.contains(&text_at(rest, 0));
        // A block between angle brackets is a const argument.
        let mut angles = 0;
        let end = rest.iter().position(|token| {
            angles += i32::from(token.text == "<") - i32::from(token.text == ">");
            token.text == ";" || token.text == "{" && has_block && angles <= 0
        });
        let (body, after) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
        let tokens = &tokens[..tokens.len() - after.len()];
        Self {
            attributes,
            visibility,
            body,
            tokens,
        }
    }

    pub fn keyword(&self) -> Option<&'a str> {
        Some(text_at(self.body, 0))
            .filter(|word| WITH_BLOCK.contains(word) || WITHOUT_BLOCK.contains(word))
    }

    /// The name that the item defines.
    pub fn name(&self) -> &'a str {
        text_at(
            self.body,
            if matches!(text_at(self.body, 1), "!" | "mut") {
                2
            } else {
                1
            },
        )
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name() == name)
    }

    pub fn is_compiled_out(&self) -> bool {
        self.attributes.iter().any(Attribute::is_compiled_out)
    }

    /// Among statements, fields and the like: how many of `tokens` this is, if that is beyond doubt.
    pub fn sure_length(&self, tokens: &[Token]) -> Option<usize> {
        let start = self.tokens.len() - self.body.len();
        let end = |marks: &[&str]| {
            Some(
                start
                    + 1
                    + tokens[start..]
                        .iter()
                        .position(|token| marks.contains(&&*token.text))?,
            )
        };
        match text_at(self.body, 0) {
            _ if self.keyword().is_some() => Some(self.tokens.len()),
            "let" => end(&[";"]),
            "{" => Some(start + 1).filter(|&length| !matches!(text_at(tokens, length), "," | ".")),
            _ => end(&[";", ",", "{"]).filter(|&length| tokens[length - 1].text == ";"),
        }
    }

    pub fn range(&self) -> Range<usize> {
        span(self.tokens)
    }
}

pub fn span(tokens: &[Token]) -> Range<usize> {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or(0..0, |(first, last)| first.range.start..last.range.end)
}
