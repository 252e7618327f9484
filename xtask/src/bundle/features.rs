//! Replacing each `feature = "name"` in a file with the value that cargo gave it.
//!
//! The online judge turns on no features. So a feature that is on becomes `all()`, which is
//! always true, and one that is off becomes `any()`, which is always false.

use super::file::{RustToken, SourceFile, text_at};
use super::item::Item;
use super::manifest::CargoPackage;
use anyhow::Result;
use std::ops::Range;

/// The words in a `cfg` that rustc itself defines, besides those that start with `target_`.
const BUILT_IN: &str =
    "all any not true false feature test doc doctest unix windows debug_assertions panic";

/// The problems that were found while a file's features were evaluated.
#[derive(Default)]
pub struct FeatureUses {
    /// Why the file cannot be bundled.
    pub errors: Vec<String>,
    /// The exported macros that test a feature which is on in only one of the two crates.
    pub macros_with_feature_conflict: Vec<String>,
}

struct Evaluator<'a> {
    file: &'a SourceFile,
    /// The package that the file is in.
    own: &'a CargoPackage,
    /// The solutions' package. An exported macro sees the features of the crate that calls it.
    caller: &'a CargoPackage,
    /// The name of the exported macro that is being scanned, if any.
    exported_macro: Option<&'a str>,
    edits: Vec<(Range<usize>, &'static str)>,
    findings: FeatureUses,
}

/// Replaces the features in `file`, and parses the new text. Every line keeps its number.
pub fn evaluate(
    file: &SourceFile,
    tokens: &[RustToken],
    own: &CargoPackage,
    caller: &CargoPackage,
) -> Result<(SourceFile, Vec<RustToken>, FeatureUses)> {
    let mut evaluator = Evaluator {
        file,
        own,
        caller,
        exported_macro: None,
        edits: Vec::new(),
        findings: FeatureUses::default(),
    };
    evaluator.scan(tokens);
    evaluator.edits.sort_by_key(|(range, _)| range.start);
    let mut text = file.text.clone();
    for (range, value) in evaluator.edits.into_iter().rev() {
        let line_ends = "\n".repeat(text[range.clone()].matches('\n').count());
        text.replace_range(range, &format!("{value}{line_ends}"));
    }
    let (file, tokens) = SourceFile::parse(&file.path, text)?;
    Ok((file, tokens, evaluator.findings))
}

impl<'a> Evaluator<'a> {
    /// Finds every `cfg` predicate in `tokens`.
    fn scan(&mut self, mut tokens: &'a [RustToken]) {
        while let [first, rest @ ..] = tokens {
            let mut length = 1;
            match [0, 1, 2].map(|at| text_at(tokens, at)) {
                ["#", "[", _] if text_at(&rest[0].inner, 0) == "macro_export" => {
                    let item = Item::first(tokens);
                    for attribute in &item.attributes {
                        self.scan(attribute.content);
                    }
                    let outer = self.exported_macro.replace(item.name());
                    self.scan(item.body);
                    self.exported_macro = outer;
                    length = item.tokens.len();
                }
                ["cfg", "(", _] => self.predicate(&rest[0].inner),
                ["cfg", "!", "(" | "[" | "{"] => self.predicate(&rest[1].inner),
                ["cfg_attr", "(", _] => {
                    let mut arguments = rest[0].inner.split(|token| token.text == ",");
                    self.predicate(arguments.next().unwrap_or_default());
                }
                ["cfg_select", "!", _] if !self.own.features.is_empty() => {
                    self.add_error(first, "write cfg_select! as #[cfg] attributes")
                }
                ["stringify", "!", _] => length = 3.min(tokens.len()),
                _ => self.scan(&first.inner),
            }
            tokens = &tokens[length..];
        }
    }

    /// Evaluates the features in a list of predicates, such as `unix, not(feature = "fast")`.
    fn predicate(&mut self, tokens: &[RustToken]) {
        for part in tokens.split(|token| token.text == ",") {
            match part {
                [word, _, name] if word.text == "feature" && name.string().is_some() => {
                    let is_on = self.is_on(&name.string().unwrap_or_default());
                    self.edits.push((
                        word.range.start..name.range.end,
                        if is_on { "all()" } else { "any()" },
                    ));
                }
                [word, ..] if word.text == "feature" => {
                    if !(self.own.features.is_empty() && self.caller.features.is_empty()) {
                        self.add_error(
                            word,
                            "only a feature that is named by a plain string can be settled",
                        );
                    }
                }
                [word, ..]
                    if word.is_word && self.own.has_build_script && !is_built_in(&word.text) =>
                {
                    self.add_error(word, "build.rs may set this, and the online judge does not run it: use a feature");
                }
                _ => part.iter().for_each(|token| self.predicate(&token.inner)),
            }
        }
    }

    /// Whether `feature` is on for the code being scanned. It records a macro on which the crates disagree.
    fn is_on(&mut self, feature: &str) -> bool {
        let is_on_here = self.own.has_feature(feature);
        let Some(name) = self.exported_macro else {
            return is_on_here;
        };
        let is_on_in_caller = self.caller.has_feature(feature);
        if is_on_here != is_on_in_caller {
            self.findings
                .macros_with_feature_conflict
                .push(name.to_owned());
        }
        is_on_in_caller
    }

    fn add_error(&mut self, at: &RustToken, why: &str) {
        let place = self.file.locate(at.range.start);
        self.findings.errors.push(format!("{place}: {why}"));
    }
}

fn is_built_in(name: &str) -> bool {
    name.starts_with("target_") || BUILT_IN.split(' ').any(|known| known == name)
}
