//! The `ignore` key: files, and cases by name, that are no part of a problem.

use glob::Pattern;
use stars_base::text::composed;

/// Patterns such as `old`, `*.zip` or `large/*`. In one, `*` also stands for a `/`.
pub struct Ignore(Vec<(String, Option<Pattern>)>);

impl Ignore {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a String>) -> Self {
        let read = |pattern: &String| {
            let pattern = composed(pattern).replace('\\', "/");
            let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
            (pattern.to_owned(), Pattern::new(pattern).ok())
        };
        Self(patterns.into_iter().map(read).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a pattern fits `name`, or a folder above it. A name such as `[old]` also fits itself.
    pub fn has(&self, name: &str) -> bool {
        let name = composed(name);
        let ends = name
            .match_indices('/')
            .map(|(at, _)| at)
            .chain([name.len()]);
        ends.map(|end| &name[..end]).any(|part| {
            self.0.iter().any(|(text, glob)| {
                text == part || glob.as_ref().is_some_and(|glob| glob.matches(part))
            })
        })
    }
}
