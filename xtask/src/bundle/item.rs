//! Splitting tokens into items, such as functions and modules, without parsing their insides.

use super::file::{RustToken, inner_at, text_at};
use std::ops::Range;

/// The keywords of items that end at their first block or `;`.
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
/// The keywords of items that end only at a `;`, as `const A: B = B { c: 1 };` does.
const WITHOUT_BLOCK: [&str; 4] = ["use", "const", "static", "type"];

pub struct Attribute<'a> {
    pub range: Range<usize>,
    /// The tokens between the square brackets.
    pub content: &'a [RustToken],
}

impl<'a> Attribute<'a> {
    /// Removes the attributes at the front of `tokens`, and returns them.
    /// `opening` is `#[` for outer attributes and `#![` for inner ones, as a list of tokens.
    pub fn take(tokens: &mut &'a [RustToken], opening: &[&str]) -> Vec<Self> {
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

    pub fn arguments(&self) -> &[RustToken] {
        inner_at(self.content, 1)
    }

    /// Whether the attribute keeps its item out of a submission, as `#[cfg(test)]` does.
    pub fn is_compiled_out(&self) -> bool {
        match self.name() {
            "test" => true,
            "cfg" => cfg_value(self.arguments()) == Some(false),
            _ => false,
        }
    }
}

/// The value of a `cfg` predicate in a submission, such as false for `all(test, unix)`.
/// It is `None` if it depends on the online judge's machine, as `unix` does.
fn cfg_value(predicate: &[RustToken]) -> Option<bool> {
    let operands = inner_at(predicate, 1)
        .split(|token| token.text == ",")
        .filter(|operand| !operand.is_empty());
    let values: Vec<_> = operands.map(cfg_value).collect();
    // One true operand decides `any`, and one false operand decides `all`.
    let decided_by = |value: bool| {
        if values.contains(&Some(value)) {
            Some(value)
        } else if values.contains(&None) {
            None
        } else {
            Some(!value)
        }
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
    /// Such as `pub` or `pub(crate)`. It is empty for a private item.
    pub visibility: &'a [RustToken],
    /// The tokens from the item's keyword, or from the path of a macro call, to the item's end.
    pub body: &'a [RustToken],
    /// All of the item's tokens, including its attributes.
    pub tokens: &'a [RustToken],
}

impl<'a> Item<'a> {
    /// The item that `tokens` start with. It has at least one token unless `tokens` is empty.
    pub fn first(tokens: &'a [RustToken]) -> Self {
        let mut rest = tokens;
        let attributes = Attribute::take(&mut rest, &["#", "["]);
        let visibility_length = match (text_at(rest, 0), text_at(rest, 1)) {
            ("pub", "(") => 2,
            ("pub", _) => 1,
            _ => 0,
        };
        let (visibility, rest) = rest.split_at(visibility_length);
        let rest = skip_qualifiers(rest);
        let (body, after) = rest.split_at(body_length(rest));
        let tokens = &tokens[..tokens.len() - after.len()];
        Self {
            attributes,
            visibility,
            body,
            tokens,
        }
    }

    /// All the items in `tokens`.
    pub fn all(mut tokens: &'a [RustToken]) -> Vec<Self> {
        let mut items = Vec::new();
        while !tokens.is_empty() {
            let item = Self::first(tokens);
            tokens = &tokens[item.tokens.len()..];
            items.push(item);
        }
        items
    }

    /// The item's keyword, such as `fn`. A macro call has none.
    pub fn keyword(&self) -> Option<&'a str> {
        Some(text_at(self.body, 0))
            .filter(|word| WITH_BLOCK.contains(word) || WITHOUT_BLOCK.contains(word))
    }

    /// The name that the item defines.
    pub fn name(&self) -> &'a str {
        match text_at(self.body, 1) {
            // `macro_rules! name` and `static mut NAME`
            "!" | "mut" => text_at(self.body, 2),
            name => name,
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name() == name)
    }

    pub fn is_compiled_out(&self) -> bool {
        self.attributes.iter().any(Attribute::is_compiled_out)
    }

    /// How many of `tokens`, which start with this item, belong to it when it may really be a
    /// statement, a field or a match arm. It is `None` where only a full parser could tell.
    pub fn statement_length(&self, tokens: &[RustToken]) -> Option<usize> {
        if self.keyword().is_some() {
            return Some(self.tokens.len());
        }
        let start = self.tokens.len() - self.body.len();
        let length_through = |marks: &[&str]| {
            let is_mark = |token: &RustToken| marks.contains(&token.text.as_str());
            let offset = tokens[start..].iter().position(is_mark)?;
            Some(start + offset + 1)
        };
        match text_at(self.body, 0) {
            "let" => length_through(&[";"]),
            // A block is a whole statement unless an expression goes on after it.
            "{" if matches!(text_at(tokens, start + 1), "," | ".") => None,
            "{" => Some(start + 1),
            _ => length_through(&[";", ",", "{"]).filter(|&length| tokens[length - 1].text == ";"),
        }
    }

    pub fn range(&self) -> Range<usize> {
        span(self.tokens)
    }
}

/// Skips the words before an item's keyword, such as `unsafe extern "C"` before `fn`.
fn skip_qualifiers(mut tokens: &[RustToken]) -> &[RustToken] {
    loop {
        let length = match [0, 1, 2].map(|at| text_at(tokens, at)) {
            ["unsafe" | "async", ..] => 1,
            ["const", "fn" | "unsafe" | "async" | "extern", _] => 1,
            ["extern", "fn", _] => 1,
            ["extern", _, "fn"] => 2,
            _ => return tokens,
        };
        tokens = &tokens[length..];
    }
}

/// How many of `tokens`, which start at an item's keyword, belong to that item.
fn body_length(tokens: &[RustToken]) -> usize {
    let may_end_in_block = !WITHOUT_BLOCK.contains(&text_at(tokens, 0));
    let mut open_angles = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token.text.as_str() {
            "<" => open_angles += 1,
            ">" => open_angles -= 1,
            ";" => return at + 1,
            // A block between angle brackets is a const argument, as in `Array<{ N + 1 }>`.
            "{" if may_end_in_block && open_angles <= 0 => return at + 1,
            _ => {}
        }
    }
    tokens.len()
}

/// The range of text from the first of `tokens` to the last.
pub fn span(tokens: &[RustToken]) -> Range<usize> {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.range.start..last.range.end,
        _ => 0..0,
    }
}
