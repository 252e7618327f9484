//! `run`, `add`, `fill` and `stress` in a student's own folder.

use crate::{Desk, has, prints};
use predicates::prelude::*;
use predicates::str::contains;

const LARGEST: &str = r#"#include <cstdio>
int main() {
    int n, x, best = 0;
    std::scanf("%d", &n);
    while (n-- && std::scanf("%d", &x)) if (x > best) best = x;
    std::printf("%d\n", best);
}"#;

const GENERATOR: &str = "import random, sys
seed, size = map(int, sys.argv[1:])
random.seed(seed)
print(size)
print(*(random.randint(-9, 9) for _ in range(size)))";

#[test]
#[cfg_attr(windows, ignore)]
fn a_wrong_file_in_an_empty_folder_goes_through_add_and_stress_to_its_fix() {
    if !(has("g++") && has("python3")) {
        return;
    }
    let desk = Desk::empty();
    let typed = |line: &str| desk.shell(&format!("cd p && {line}"));
    desk.write("p/a.cpp", LARGEST);
    typed("stars-judge a.cpp")
        .code(2)
        .stderr(contains("has no cases"));
    typed("echo 5 | stars-judge add --input '3 1 5 2'")
        .success()
        .stdout("Added 1.in and 1.out. Next: stars-judge FILE\n");
    typed("stars-judge a.cpp").success();

    typed("stars-judge stress a.cpp")
        .code(2)
        .stderr(contains("such as brute.py"));
    desk.write("p/gen.py", GENERATOR).write(
        "p/brute.py",
        "print(max(map(int, open(0).read().split()[1:])))",
    );
    typed("stars-judge stress a.cpp")
        .code(1)
        .stderr("Using brute.py\nUsing gen.py\n")
        .stdout(contains(
            "size 1 fails. Its input of 5 bytes is saved as stress-",
        ));
    typed("stars-judge a.cpp")
        .code(1)
        .stdout(contains("1 of 2 cases accepted, 1 WA"));

    desk.write("p/a.cpp", LARGEST.replace("best = 0", "best = -99"));
    typed("stars-judge a.cpp")
        .success()
        .stdout(contains("2 of 2 cases accepted"));
    typed("stars-judge stress . a.cpp --runs 20")
        .success()
        .stdout(contains("no failure in 20 inputs").and(contains("answers were checked (")));
    typed("echo 2 -4 -7 | stars-judge run a.cpp")
        .success()
        .stdout("-4\n");
}

#[test]
fn add_numbers_its_cases_and_makes_their_folder_only_with_the_first() {
    let desk = Desk::empty();
    let add = |args: &[&str], expected| {
        let args = [&["add", "new/sum", "--input=1"], args].concat();
        desk.command(&args).write_stdin(expected).assert()
    };
    add(&[], "").code(2);
    assert!(!desk.path("new").exists());
    for args in [&[][..], &["--name=9"], &[], &["--name=big"]] {
        add(args, "2").success();
    }
    let inputs = desk.list("new/sum").into_iter().step_by(2);
    assert_eq!(Vec::from_iter(inputs), ["1.in", "10.in", "9.in", "big.in"]);
}

#[test]
#[cfg_attr(windows, ignore)]
fn fill_takes_the_named_reference_or_else_the_only_brute() {
    let desk = Desk::empty();
    desk.write("p/1.in", "")
        .write("p/Brute.rs", prints("found"));
    desk.run(&["fill", "p"])
        .success()
        .stderr("Using p/Brute.rs\n");
    desk.write("p/2.in", "").write("p/brute.py", "");
    desk.run(&["fill", "p"])
        .code(2)
        .stderr(contains("p/Brute.rs or p/brute.py"));
    desk.write("p/problem.toml", "reference = 'slow.rs'")
        .write("p/slow.rs", prints("named"));
    desk.run(&["fill", "p"]).success().stderr("");
    desk.write("p/3.inp", "")
        .run(&["fill", "p"])
        .stderr(contains("unjudged: p/3.inp"));
    assert_eq!(
        ["p/1.out", "p/2.out"].map(|file| desk.read(file)),
        ["found\n", "named\n"]
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn stress_takes_the_generator_of_problem_toml_and_no_solution_as_its_own_reference() {
    let desk = Desk::empty();
    desk.write("p/problem.toml", "generator = 'make.rs'");
    for file in ["p/make.rs", "p/brute.rs", "p/a.rs"] {
        desk.write(file, prints("1"));
    }
    desk.run(&["stress", "p/a.rs", "--runs=1"]).success();
    desk.run(&["stress", "p/brute.rs"])
        .code(2)
        .stderr(contains("is the solution under test"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn run_has_the_users_streams_and_the_judges_stack() {
    let desk = Desk::empty();
    let deep = r#"fn down(n: u32) -> u8 {
        let frame = std::hint::black_box([0; 1024]);
        if n == 0 { 0 } else { down(n - 1) + std::hint::black_box(&frame)[0] }
    }
    fn main() {
        let typed = std::io::read_to_string(std::io::stdin()).unwrap();
        println!("{typed} {}", down(40_000));
        std::process::exit(typed.parse().unwrap());
    }"#;
    let run = |typed| desk.command(&["run", "a.rs"]).write_stdin(typed).assert();
    desk.write("a.rs", deep);
    run("0").success().stdout("0 0\n").stderr("");
    run("7")
        .code(1)
        .stdout("7 0\n")
        .stderr(contains("exited with status 7"));
    desk.write("a.rs", "fn");
    run("")
        .code(1)
        .stdout("")
        .stderr(contains("CE, compile error").and(contains("a.rs:1")));
}

#[test]
fn a_folder_that_is_spelled_like_a_verb_is_still_a_folder() {
    for verb in ["run", "add", "fill", "stress", "help"] {
        let desk = Desk::empty();
        desk.write(&format!("{verb}/1.in"), "1")
            .write(&format!("{verb}/1.out"), "1");
        for args in [[verb, "--json", "--", "cat"], ["--json", verb, "--", "cat"]] {
            desk.run(&args)
                .success()
                .stdout(contains(format!(r#""id":"{verb}""#)));
        }
    }
}

#[test]
fn the_verbs_have_help_and_completions() {
    let desk = Desk::empty();
    for (verb, said) in [
        ("run", "run it once"),
        ("add", "--expected-file"),
        ("fill", "brute"),
        ("stress", "--max-size"),
    ] {
        desk.run(&[verb, "--help"]).success().stdout(contains(said));
        desk.run(&["--completions=fish"])
            .stdout(contains(format!("using_subcommand {verb}")));
    }
}
