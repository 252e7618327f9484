//! What the judge needs to know of a Python source.

use super::Family;
use super::tokens::tokens;

/// The standard library's top modules: `sys.stdlib_module_names` of 3.11, and a few of other versions.
const STANDARD: &str = include_str!("python-modules.txt");

/// The top modules that `source` imports from outside the standard library.
pub fn outside_imports(source: &str) -> Vec<String> {
    let tokens = tokens(Family::Python, source);
    let mut modules = Vec::new();
    for statement in tokens.split(|token| ["\n", ";", ":"].contains(token)) {
        match statement {
            ["from", module, rest @ ..] if rest.contains(&"import") => modules.push(module),
            ["import", list @ ..] => {
                modules.extend(list.split(|token| *token == ",").filter_map(<[_]>::first))
            }
            _ => {}
        }
    }
    modules.retain(|module| !module.starts_with(['_', '.']) && !is_standard(module));
    modules.sort();
    modules.dedup();
    modules
        .into_iter()
        .map(|module| module.to_string())
        .collect()
}

fn is_standard(module: &str) -> bool {
    STANDARD.split_whitespace().any(|known| known == module)
}

/// Whether the program is ready for an import to fail.
pub fn catches_import_errors(source: &str) -> bool {
    let is_named = |token: &&str| ["ImportError", "ModuleNotFoundError"].contains(token);
    tokens(Family::Python, source).iter().any(is_named)
}

pub fn calls_system(source: &str) -> bool {
    let tokens = tokens(Family::Python, source);
    tokens
        .windows(4)
        .any(|four| four == ["os", ".", "system", "("])
}

/// Blanks a comment such as `# coding: cp949`, since the text is UTF-8 by now.
pub fn without_coding_line(text: &str) -> String {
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
