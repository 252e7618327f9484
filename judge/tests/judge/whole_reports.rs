//! What each verb prints, from its first line to its last, with what differs between runs masked.

use crate::masked::masked;
use crate::zips::zip;
use crate::{Desk, has};

const RIGHT: &str = "a, b = map(int, input().split())\nprint(a + b)\n";
const WRONG: &str = "a, b = map(int, input().split())\nprint(a * b)\n";
const CRASHING: &str = "a, b = map(int, input().split())\nassert a < 5\nprint(a + b)\n";

/// A desk with the problem of adding two numbers, and three solutions to it. `None` without Python.
fn sums() -> Option<Desk> {
    let desk = Desk::with_case("2 2\n", "4\n");
    desk.write("p/2.in", "7 1\n")
        .write("p/2.out", "8\n")
        .write("p/problem.toml", "title = 'A+B'\nshape = 'a,b=1..9'\n")
        .write("right.py", RIGHT)
        .write("wrong.py", WRONG)
        .write("crashing.py", CRASHING);
    has("python3").then_some(desk)
}

/// A terminal session in which each of `commands` is typed, with its exit status.
fn session(desk: &Desk, commands: &[&str]) -> String {
    let mut text = String::new();
    for command in commands {
        let run = desk.shell(&format!("stars-judge {command} 2>&1"));
        let status = run.get_output().status.code().unwrap();
        text += &format!(
            "$ stars-judge {command}\n{}[exit {status}]\n\n",
            crate::stdout(&run)
        );
    }
    masked(text)
}

#[test]
fn one_solution() {
    let Some(desk) = sums() else { return };
    insta::assert_snapshot!(session(
        &desk,
        &[
            "p right.py",
            "p wrong.py",
            "p crashing.py",
            "p right.py --case 9"
        ]
    ));
}

#[test]
fn a_class() {
    let Some(desk) = sums() else { return };
    desk.write("p/extra.dat", "5");
    insta::assert_snapshot!(session(&desk, &["p right.py wrong.py crashing.py"]));
}

#[test]
fn verify() {
    let Some(desk) = sums() else { return };
    desk.write("p/submissions/accepted/right.py", RIGHT)
        .write("p/submissions/wrong_answer/wrong.py", WRONG)
        .write("p/submissions/wrong_answer/crashing.py", CRASHING)
        .write("p/3.in", "10 1\n")
        .write("p/3.out", "11\n");
    insta::assert_snapshot!(session(&desk, &["verify p"]));
}

#[test]
fn stress() {
    let Some(desk) = sums() else { return };
    desk.write("p/brute.py", RIGHT)
        .write("p/checker.py", "exit(1)");
    insta::assert_snapshot!(session(
        &desk,
        &[
            "stress p right.py --runs 5",
            "stress p right.py --runs 5 --ignore checker.py",
            "stress p crashing.py --runs 20 --ignore checker.py"
        ]
    ));
}

#[test]
fn add_and_fill() {
    let Some(desk) = sums() else { return };
    desk.write("p/brute.py", RIGHT).write("p/big.in", "9 9\n");
    let commands = [
        "p right.py",
        "fill p",
        "add p --input '0 4'",
        "add p --input '0 4' --force",
        "generate p",
        "fill p",
    ];
    insta::assert_snapshot!(session(&desk, &commands));
}

#[test]
fn a_zip_takes_no_case_but_what_was_found_is_shown() {
    let Some(desk) = sums() else { return };
    let files = [
        ("problem.toml", "shape = 'a,b=1..9'"),
        ("brute.py", RIGHT),
        ("1.in", "2 2\n"),
    ];
    desk.write("p.zip", zip(&files));
    let commands = [
        "generate p.zip",
        "add p.zip --input '1 1'",
        "fill p.zip",
        "stress p.zip crashing.py --reference right.py --runs 20",
    ];
    insta::assert_snapshot!(session(&desk, &commands));
}

#[test]
fn bundle() {
    let Some(desk) = sums().filter(|_| has("gcc")) else {
        return;
    };
    let source = "#include <stdio.h>\n#include \"sum.h\"\nint main() { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", SUM); }\n";
    desk.write("a.c", source)
        .write("sum.h", "#define SUM a + b\n");
    let accepted = session(&desk, &["p a.c", "bundle p a.c", "bundle p a.c --no-judge"]);
    desk.write("sum.h", "#define SUM a * b\n");
    insta::assert_snapshot!(accepted + &session(&desk, &["bundle p a.c"]));
}

#[test]
fn each_verb_lists_the_flags_that_it_takes() {
    let verbs = [
        "",
        "run ",
        "add ",
        "fill ",
        "stress ",
        "generate ",
        "bundle ",
        "listen ",
        "verify ",
    ];
    let commands = verbs.map(|verb| format!("{verb}-h"));
    insta::assert_snapshot!(session(
        &Desk::empty(),
        &commands.each_ref().map(String::as_str)
    ));
}
