//! The programs that the manual gives as complete examples.

use crate::{Desk, assert_has, has, stdout};
use std::fs;

/// The first block of code in `language` on a page of the manual.
pub fn example(page: &str, language: &str) -> String {
    let text =
        fs::read_to_string(format!("{}/../docs/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (_, rest) = text.split_once(&format!("```{language}")).unwrap();
    rest.split("```").next().unwrap().into()
}

#[test]
fn the_checker_takes_any_right_split_and_no_other() {
    if has("python3") {
        let desk = Desk::with_case("5", "1 4");
        desk.write("check.py", example("checkers.md", "python"));
        for (output, verdict) in [
            ("3 2", "AC"),
            ("0 5", "WA"),
            ("2 2", "WA"),
            ("x 1", "WA"),
            ("5", "WA"),
        ] {
            assert_eq!(
                desk.noted(&["--checker=check.py", "--", "echo", output]),
                verdict
            );
        }
    }
}

#[test]
fn the_generator_finds_a_palindrome_that_fails() {
    if has("python3") {
        let desk = Desk::with_case("aa", "");
        desk.write("p/gen.py", example("stress.md", "python"))
            .write("p/brute.py", "")
            .write("a.py", "assert input() != 'bb'");
        let found = desk.run(&["stress", "p", "a.py"]).code(1);
        assert_has(&stdout(&found), &["AssertionError", "| bb\n"]);
    }
}

#[test]
fn the_interactor_accepts_a_binary_search() {
    if has("python3") {
        let desk = Desk::empty();
        desk.write("p/problem.toml", example("interactive.md", "toml"))
            .write("p/guess.py", example("interactive.md", "python"))
            .write("p/1.in", "37");
        for (source, verdict) in [(crate::interactive::BISECT, "AC"), ("print(1)", "WA")] {
            assert_eq!(desk.write("a.py", source).verdict(&["a.py"]), verdict);
        }
    }
}
