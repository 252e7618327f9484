//! Reading the bounds that a testlib validator states, from its calls such as `inf.readInt(1, 1000, "N")`.

use super::Family;
use super::tokens::{is_word, tokens};
use std::collections::HashMap;

/// What one call says of a value. The texts are those of the source, with its constants worked in.
#[derive(Debug, PartialEq)]
pub struct StatedBound {
    pub name: String,
    pub rule: StatedRule,
}

#[derive(Debug, PartialEq)]
pub enum StatedRule {
    Between(String, String),
    Pattern(String),
}

/// The bounds in the validator `source`, in its order. A value that it reads without any is left out.
pub fn stated_bounds(source: &str) -> Vec<StatedBound> {
    let tokens = tokens(Family::C, source);
    // What stands for each constant, and for each variable that holds a value of the input.
    let mut meanings = constants(&tokens);
    let mut bounds = Vec::new();
    for at in 0..tokens.len() {
        let ["inf", ".", method, "(", rest @ ..] = &tokens[at..] else {
            continue;
        };
        let mut arguments = arguments(rest);
        if method.ends_with('s') && !arguments.is_empty() {
            // `readInts` and its like start with a count.
            arguments.remove(0);
        }
        let text = |argument: &[&str]| {
            let meaning = |token: &&str| {
                meanings
                    .get(*token)
                    .cloned()
                    .unwrap_or(without_suffix(token))
            };
            String::from_iter(argument.iter().map(meaning))
        };
        let (rule, more) = match arguments[..] {
            [[pattern], ref more @ ..] if pattern.starts_with('"') => {
                (StatedRule::Pattern(unquoted(pattern)), more)
            }
            [least, most, ref more @ ..] if !text(most).starts_with('"') => {
                (StatedRule::Between(text(least), text(most)), more)
            }
            _ => continue,
        };
        let variable = match &tokens[..at] {
            [.., variable, "="]
            | [.., variable, "[", _, "]", "="]
            | [.., variable, "[", _, "]", "[", _, "]", "="]
                if variable.starts_with(is_word) =>
            {
                Some(*variable)
            }
            _ => None,
        };
        let label = more
            .iter()
            .flat_map(|argument| *argument)
            .find(|token| token.starts_with('"'));
        let name = label
            .map(|label| unquoted(label).replace("%d", "i"))
            .or(variable.map(String::from));
        let bound = StatedBound {
            name: name.unwrap_or("a value".into()),
            rule,
        };
        meanings.extend(variable.map(|variable| (variable, bound.name.clone())));
        if !bounds.contains(&bound) {
            bounds.push(bound);
        }
    }
    bounds
}

/// The constants that are plain numbers, as in `const int MAX = 100;` or `#define MAX 100`.
fn constants<'a>(tokens: &[&'a str]) -> HashMap<&'a str, String> {
    let mut found = HashMap::new();
    let mut is_constant = false;
    for at in 0..tokens.len() {
        let (name, sign, number) = match tokens[at..] {
            ["const" | "constexpr" | ";" | "{" | ")", ..] => {
                is_constant = tokens[at].starts_with("const");
                continue;
            }
            [name, "=", number, ";" | ",", ..] if is_constant => (name, "", number),
            [name, "=", "-", number, ";" | ",", ..] if is_constant => (name, "-", number),
            ["define", name, number, next, ..] if next == "#" || next.starts_with(is_word) => {
                (name, "", number)
            }
            _ => continue,
        };
        if number.starts_with(|c: char| c.is_ascii_digit()) {
            found.insert(name, format!("{sign}{}", without_suffix(number)));
        }
    }
    found
}

/// The arguments of the call whose opening bracket comes just before `tokens`.
fn arguments<'a>(tokens: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let (mut all, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        match *token {
            "(" => depth += 1,
            ")" if depth > 0 => depth -= 1,
            "," | ")" if depth == 0 => {
                all.push(&tokens[start..at]);
                start = at + 1;
                if *token == ")" {
                    break;
                }
            }
            _ => {}
        }
    }
    all
}

/// A number such as `1'000LL` as `1000`. Any other token stays as it is.
fn without_suffix(token: &str) -> String {
    if token.starts_with(|c: char| c.is_ascii_digit()) {
        token
            .trim_end_matches(['L', 'l', 'U', 'u'])
            .replace('\'', "")
    } else {
        token.into()
    }
}

fn unquoted(string: &str) -> String {
    string.trim_matches('"').replace("\\\\", "\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_have_their_names_and_their_constants() {
        let source = r#"
            #define MOST 100'000
            const long long LOW = -5LL, HIGH = 2 * 7;
            int main() {
                int limit = 3; // inf.readInt(0, 9, "comment")
                int n = inf.readInt(1, MOST, "N");
                inf.readSpace();
                inf.readLongs(n, LOW, HIGH, "A_i");
                for (;;) b[i] = inf.readInt(limit, min(n - 1, 9));
                inf.readToken("[a-z]{1,50}", format("s[%d]", i));
                inf.readInt(1, MOST, "N");
                inf.readToken();
            }"#;
        let found = stated_bounds(source)
            .into_iter()
            .map(|bound| match bound.rule {
                StatedRule::Between(least, most) => format!("{least} {} {most}", bound.name),
                StatedRule::Pattern(pattern) => format!("{} {pattern}", bound.name),
            });
        assert_eq!(
            Vec::from_iter(found),
            [
                "1 N 100000",
                "-5 A_i HIGH",
                "limit b min(N-1,9)",
                "s[i] [a-z]{1,50}"
            ]
        );
    }
}
