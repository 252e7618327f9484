//! Finding the functions that a source defines, and which of them call themselves. It goes by tokens and parses nothing, so it
//! only serves for hints.

use super::Family;
use super::tokens::{is_word, tokens};

/// In C these are followed by parentheses and a block, as a function's name is.
const KEYWORDS: [&str; 7] = [
    "if",
    "for",
    "while",
    "switch",
    "catch",
    "constexpr",
    "return",
];

#[derive(Debug, PartialEq)]
pub struct Function<'a> {
    pub name: &'a str,
    pub is_recursive: bool,
}

/// The functions of a source in Python, C, C++ or Rust. A lambda has the name of its variable.
pub fn functions(family: Family, source: &str) -> Vec<Function<'_>> {
    match family {
        Family::Python => by_indents(source),
        Family::C | Family::Rust => by_braces(family, &tokens(family, source)),
        _ => Vec::new(),
    }
}

fn is_called(name: &str, body: &[&str]) -> bool {
    body.windows(2).any(|pair| pair == [name, "("])
}

fn by_indents(source: &str) -> Vec<Function<'_>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let lines = source
        .lines()
        .map(|line| (indent(line), tokens(Family::Python, line)));
    let lines = Vec::from_iter(lines.filter(|(_, words)| !words.is_empty()));
    let mut found = Vec::new();
    for (number, (own_indent, words)) in lines.iter().enumerate() {
        if let ["def", name, rest @ ..] = &words[..] {
            let mut body = lines[number + 1..]
                .iter()
                .take_while(|(indent, _)| indent > own_indent);
            let is_recursive =
                is_called(name, rest) || body.any(|(_, words)| is_called(name, words));
            found.push(Function { name, is_recursive });
        }
    }
    found
}

fn by_braces<'a>(family: Family, words: &[&'a str]) -> Vec<Function<'a>> {
    let mut found = Vec::new();
    for (at, &name) in words.iter().enumerate().skip(1) {
        let is_definition = match (family, &words[at + 1..]) {
            (Family::Rust, _) => words[at - 1] == "fn",
            (_, ["(", ..] | ["=", "[", ..]) => {
                name.starts_with(is_word) && !KEYWORDS.contains(&name)
            }
            _ => false,
        };
        if let Some(body) = is_definition.then(|| body_in(&words[at..])).flatten() {
            // A lambda that is given itself calls that argument, as in `self(self, n)`.
            let passes_itself = body.windows(4).any(|four| four[1..] == ["(", four[0], ","]);
            let is_recursive = is_called(name, body) || words[at + 1] == "=" && passes_itself;
            found.push(Function { name, is_recursive });
        }
    }
    found
}

/// The words in the first block of `words`, unless the statement or the parentheses round it end before that.
fn body_in<'a, 'b>(words: &'b [&'a str]) -> Option<&'b [&'a str]> {
    let (mut depth, mut start) = (0, None);
    for (at, &word) in words.iter().enumerate() {
        match word {
            "{" if depth == 0 => (depth, start) = (1, Some(at)),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" | ";" if depth == 0 => return None,
            "}" if depth == 1 && start.is_some() => return Some(&words[start?..at]),
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names, with a star on each recursive one.
    fn names(family: Family, source: &str) -> String {
        let marked = |function: Function| {
            function.name.to_owned() + if function.is_recursive { "*" } else { "" }
        };
        Vec::from_iter(functions(family, source).into_iter().map(marked)).join(" ")
    }

    #[test]
    fn a_function_is_recursive_if_its_own_body_calls_it() {
        let python = "def f(n):\n\n    # g(1)\n    return f(n - 1)\ndef g(n):\n    return 'g()'\ng(f(2))\ndef h(): h()";
        assert_eq!(names(Family::Python, python), "f* g h*");
        let cpp = "int g(int); int f(int n) { if (g(n)) { g(1); } return f(n); }\n\
                   int main() { auto go = [&](auto me, int n) -> void { me(me, n); }; f(1); }";
        assert_eq!(names(Family::C, cpp), "f* main go*");
        let rust = "fn f(a: [u8; 2]) { f(a) } fn main() { if f(1) { f(2) } }";
        assert_eq!(names(Family::Rust, rust), "f* main");
    }
}
