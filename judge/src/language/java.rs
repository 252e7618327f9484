//! The names that a Java source forces on its file and on the command that runs it.

use super::Family;
use super::tokens::{is_word, tokens};

#[derive(Debug, PartialEq)]
pub struct Names {
    /// javac wants the file named after the public class.
    pub file_stem: String,
    /// The full name of the class that has `main`.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = tokens(Family::Java, source);
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    // For each open brace, the class that it opens, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..tokens.len() {
        let after_dot = at > 0 && tokens[at - 1] == ".";
        match &tokens[at..] {
            ["package", name @ ..] if open.is_empty() => {
                package = name
                    .iter()
                    .copied()
                    .take_while(|&token| token != ";")
                    .collect();
                package.push('.');
            }
            ["public", ..] if open.is_empty() => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if !after_dot =>
            {
                declared = Some(*name);
                public = public.or(declared.filter(|_| is_public && open.is_empty()));
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", ..] => {
                let classes: Option<Vec<_>> = open.iter().copied().collect();
                mains.extend(
                    classes
                        .filter(|path| !path.is_empty())
                        .map(|path| path.join("$")),
                );
            }
            _ => {}
        }
    }
    let file_stem = public
        .filter(|name| name.starts_with(is_word))
        .unwrap_or("Main");
    let named = |name| mains.iter().find(|class| *class == name);
    let main = named("Main").or(named(file_stem)).or(mains.first());
    Names {
        file_stem: file_stem.into(),
        main_class: package + main.map_or(file_stem, String::as_str),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_main_class_is_found_past_comments_strings_and_other_classes() {
        for (source, file_stem, main_class) in [
            (
                "class A {} class B { static void main(String[] a) {} }",
                "Main",
                "B",
            ),
            (
                "package a . b;\npublic final class 별 { void main() {} }",
                "별",
                "a.b.별",
            ),
            (
                "public class A { static class B { void main() {} } }",
                "A",
                "A$B",
            ),
            (
                "// public class X {\nclass A { char c = '{'; void main() {} }",
                "Main",
                "A",
            ),
            (
                r#"class A { String s = "\"}"; Object o = A.class; void main() {} }"#,
                "Main",
                "A",
            ),
            (
                "class A { void main() {} } class Main { void main() {} }",
                "Main",
                "Main",
            ),
            ("public class /* unfinished", "Main", "Main"),
        ] {
            let names = super::names(source);
            assert_eq!(
                (&*names.file_stem, &*names.main_class),
                (file_stem, main_class)
            );
        }
    }
}
