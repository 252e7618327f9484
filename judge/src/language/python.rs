//! What the judge needs to know of a Python source.

use super::Family;
use super::tokens::tokens;

/// The standard library's top-level modules: `sys.stdlib_module_names` of 3.11, and a few of other versions.
const STANDARD: &str = include_str!("python-modules.txt");

/// The top-level modules that `source` imports from outside the standard library.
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

pub fn is_standard(module: &str) -> bool {
    STANDARD.split_whitespace().any(|known| known == module)
}

/// Whether `source` declares its encoding with a comment such as `# coding: cp949`.
pub fn declares_coding(source: &str) -> bool {
    // Python only looks at the second line if the first has no code.
    let has_no_code = |line: &&str| line.trim().is_empty() || is_comment(line);
    source
        .lines()
        .take(2)
        .take_while(has_no_code)
        .any(is_coding_line)
}

/// `source` with an empty line in place of a comment such as `# coding: cp949`.
pub fn without_coding_line(source: &str) -> String {
    let mut result = String::new();
    for (index, line) in source.split_inclusive('\n').enumerate() {
        let is_dropped = index < 2 && is_coding_line(line);
        result += if is_dropped { "\n" } else { line };
    }
    result
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Whether `line` is a comment with `coding:` or `coding=` and then a name, as PEP 263 defines it.
fn is_coding_line(line: &str) -> bool {
    let starts_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let names_coding = |rest: &str| {
        let name = rest.strip_prefix([':', '=']).unwrap_or_default();
        name.trim_start_matches([' ', '\t'])
            .starts_with(starts_name)
    };
    is_comment(line) && line.split("coding").skip(1).any(names_coding)
}
