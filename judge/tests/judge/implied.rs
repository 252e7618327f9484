//! Judging without naming the folder of cases.

use crate::{Desk, field, has, prints, stdout};
use predicates::str::contains;

#[test]
#[cfg_attr(windows, ignore)]
fn a_files_cases_are_in_its_namesake_or_else_in_its_own_folder() {
    let desk = Desk::with_case("", "own");
    desk.write("p/a.rs", prints("own"));
    desk.run(&["p/a.rs"]).success();
    let inside = |args| desk.command(args).current_dir(desk.path("p")).assert();
    inside(&["a.rs"]).success().stdout(contains("p (Rust"));
    inside(&["--", "echo", "own"]).success();

    desk.write("p/a/2.in", "").write("p/a/2.out", "namesake");
    let report = stdout(&desk.run(&["p/a.rs"]).code(1));
    assert_eq!(field(&report, "expected"), "p/a/2.out");
    assert_eq!(field(&report, "rerun"), "stars-judge p/a.rs --case 2");
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_search_that_wanders_asks_for_the_folder() {
    let asks = || contains("name the folder of cases");
    for other in ["b", "2447", "1000-sum"] {
        let desk = Desk::empty();
        desk.write("p/a.rs", prints("ok")).write("p/b.py", "");
        desk.write(&format!("p/{other}/1.in"), "")
            .write(&format!("p/{other}/1.out"), "ok");
        desk.run(&["p/a.rs"]).code(2).stderr(asks());
        desk.run(&["p", "p/a.rs"]).success();
    }

    let desk = Desk::with_case("", "ok");
    desk.write("p/a.rs", prints("ok"))
        .write("p/tests/2.in", "")
        .write("p/tests/2.out", "ok");
    desk.run(&["p/a.rs"]).success().stdout(contains("2 of 2"));
    desk.command(&["p/a.rs"])
        .env("HOME", desk.path("p"))
        .assert()
        .code(2)
        .stderr(asks());
    for number in 0..2001 {
        desk.write(&format!("p/photos/{number}.jpg"), "");
    }
    desk.run(&["p/a.rs"]).code(2).stderr(asks());
}

/// Whether `source` is judged without DIR, in a folder that also has `files`. Each `.in` gets its `.out`.
fn is_judged(source: &str, files: &str) -> bool {
    let desk = Desk::empty();
    desk.write(&format!("p/{source}"), "");
    for file in files.split(' ') {
        desk.write(&format!("p/{file}"), "");
        if let Some(name) = file.strip_suffix(".in") {
            desk.write(&format!("p/{name}.out"), "");
        }
    }
    let run = desk.run(&[&format!("p/{source}")]);
    if run.get_output().status.success() {
        return true;
    }
    run.code(2)
        .stderr(contains("may be a case of another problem"));
    false
}

#[test]
fn another_problems_cases_are_never_taken() {
    if !has("python3") {
        return;
    }
    for (source, files) in [
        ("b.py", "a/1.in"),
        ("b.py", "1.in hello/tests/1.in"),
        ("b.py", "cf4_a/1.in cf4_a/problem.toml"),
        ("b.py", "problem.toml 1.in cf4_a/1.in cf4_a/problem.toml"),
        ("b.py", "tests/a/1.in tests/b/1.in"),
        ("b.py", "1/1.in 1/main.py"),
        ("2.py", "1/1.in"),
        ("b.py", "a.cpp a.in b.in"),
        ("b.py", "a.cpp tests/A_1.in"),
        ("b.py", "a.cpp input_a.txt output_a.txt"),
        ("a.py", "a2.cpp a1.in a2.in"),
        ("1001.py", "1000.py 1000-1.in"),
    ] {
        assert!(!is_judged(source, files), "{source} took {files}");
    }
}

#[test]
fn a_problems_own_cases_are_found_beside_other_sources_and_in_subfolders() {
    if !has("python3") {
        return;
    }
    for (source, files) in [
        ("b.py", "a.py 1.in all.in b1.in"),
        ("b.py", "b.cpp b.in b_tests/1.in tests/b/1.in"),
        ("a2.py", "a.py a2.in"),
        ("b.py", "test.py gen.py test1.in gen1.in"),
        (
            "b.py",
            "Samples/1.in data/secret/subtask2/1.in 3/1.in edge/zero.in",
        ),
        ("b.py", "tests/problem.toml tests/1.in"),
        ("b.py", "problem.toml tricky/1.in"),
        ("b.py", "1.in notes/week1.txt"),
    ] {
        assert!(is_judged(source, files), "{source} refused {files}");
    }
}

#[test]
fn a_command_takes_the_cases_that_are_named_after_the_only_solution() {
    let desk = Desk::empty();
    for file in ["sum.in", "sum.out", "sum.cpp", "brute.py"] {
        desk.write(&format!("p/{file}"), "");
    }
    let judge = || {
        desk.command(&["--", "cat"])
            .current_dir(desk.path("p"))
            .assert()
    };
    judge().success();
    desk.write("p/max.cpp", "");
    judge().code(2).stderr(contains("name the folder of cases"));
}

#[test]
fn a_lone_word_that_is_no_file_is_explained() {
    let desk = Desk::with_case("", "");
    desk.run(&["p"]).code(2).stderr(contains("name the FILE"));
    desk.run(&["q"])
        .code(2)
        .stderr(contains("no file or folder q"));
}
