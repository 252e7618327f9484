//! The names that a Java source forces on its file and on the command that runs it.

use super::Family;
use super::tokens::{is_word, tokens};

#[derive(Debug, PartialEq)]
pub struct JavaNames {
    /// The file's name without `.java`. javac wants it named after the public class.
    pub file_stem: String,
    /// The full name of the class that has `main`.
    pub main_class: String,
}

pub fn names(source: &str) -> JavaNames {
    let Declarations {
        package,
        public_class,
        main_classes,
    } = declarations(source);
    let file_stem = public_class
        .filter(|name| name.starts_with(is_word))
        .unwrap_or("Main");
    let named = |name| main_classes.iter().find(|class| *class == name);
    let main = named("Main").or(named(file_stem)).or(main_classes.first());
    JavaNames {
        file_stem: file_stem.into(),
        main_class: package + main.map_or(file_stem, String::as_str),
    }
}

#[derive(Default)]
struct Declarations<'a> {
    /// The package with a dot after it, or nothing.
    package: String,
    public_class: Option<&'a str>,
    /// The classes that have a `main`. A nested one is named like `Outer$Inner`.
    main_classes: Vec<String>,
}

fn declarations(source: &str) -> Declarations<'_> {
    let tokens = tokens(Family::Java, source);
    let mut found = Declarations::default();
    // For each open brace, the class that it opens, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    // The class whose brace comes next.
    let mut declared = None;
    let mut is_public = false;
    // Each class that extends another, with that one.
    let mut heirs = Vec::new();
    for at in 0..tokens.len() {
        let after_dot = at > 0 && tokens[at - 1] == ".";
        match &tokens[at..] {
            ["package", rest @ ..] if open.is_empty() => {
                let name = rest.iter().copied().take_while(|&token| token != ";");
                found.package = name.chain(["."]).collect();
            }
            ["public", ..] if open.is_empty() => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if !after_dot =>
            {
                declared = Some(*name);
                if let ["extends", parent, ..] = tokens[at + 2..] {
                    heirs.push((*name, parent));
                }
                if is_public && open.is_empty() && found.public_class.is_none() {
                    found.public_class = declared;
                }
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", ..] => {
                // A `main` inside a method or an anonymous class cannot be started.
                let classes: Option<Vec<&str>> = open.iter().copied().collect();
                match classes {
                    // Java 25 puts a source whose `main` is in no class into a class that is named after the file.
                    Some(classes) if classes.is_empty() => return Declarations::default(),
                    Some(classes) => found.main_classes.push(classes.join("$")),
                    None => {}
                }
            }
            _ => {}
        }
    }
    for (heir, parent) in heirs {
        if found.main_classes.iter().any(|class| class == parent) {
            found.main_classes.push(heir.into());
        }
    }
    found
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
            (
                "public static void main() {} record P(int x) {}",
                "Main",
                "Main",
            ),
            (
                "public record P(int x) { void main() {} } void main() {}",
                "Main",
                "Main",
            ),
            (
                "class Main extends A {} class A { void main() {} }",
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
